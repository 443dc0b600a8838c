packages:
  - codegen
  - packages/*
engineStrict: true
ignoredBuiltDependencies:
  - "@swc/core"
  - "@parcel/watcher"
  - esbuild
  - unrs-resolver
# Undoes .npmrc, which is meant for npm alone.
loglevel: info

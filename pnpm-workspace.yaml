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
overrides:
  # It asks for any TypeScript, but version 7 has no compiler API.
  dts-bundle-generator>typescript: 6.0.3

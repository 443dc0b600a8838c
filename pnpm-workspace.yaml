packages:
  - codegen
  - packages/*
engineStrict: true
ignoredBuiltDependencies:
  - "@swc/core"
  - "@parcel/watcher"
  - esbuild
  - unrs-resolver

packages:
  - packages/*
  - apps/*
  - bench
onlyBuiltDependencies:
  - esbuild

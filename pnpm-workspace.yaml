packages:
  - packages/*
  - apps/*
  - bench
onlyBuiltDependencies:
  - better-sqlite3
  - esbuild

packages:
  - packages/*
  - apps/*
  - bench
# Its script only prints an appeal.
ignoredBuiltDependencies:
  - core-js

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild

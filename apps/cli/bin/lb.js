#!/usr/bin/env node
// This folder is CommonJS, which Node starts sooner than a module.
const entry = require('node:path').join(__dirname, '../dist/cli.js');
if (require('node:fs').existsSync(entry)) require(entry);
else {
  console.error('lb: not built yet; run `npm run setup` in the checkout');
  process.exitCode = 1;
}

import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { runCommand } from '../run-command.js';
import { print } from '../terminal.js';

const HELP = `lb path prints the file to give a driver in place of Chrome's, as Playwright's and Puppeteer's executablePath.

Usage: lb path`;

runCommand(async () => {
  const { values } = parseArgs({ args: process.argv.slice(3), options: { help: { type: 'boolean', short: 'h' } } });
  print(values.help ? HELP : fileURLToPath(new URL('../bin/lb-chrome.js', import.meta.url)));
});

import { pathToFileURL } from 'node:url';
import { type Browser, LbError, launch } from '@lb/core';
import { readList, toUrl } from './addresses.js';
import { parseArguments, type Run } from './arguments.js';
import { runBatch } from './batch.js';
import { HELP } from './help.js';
import { runCommand } from './run-command.js';
import { print, tell } from './terminal.js';
import { visit } from './visit.js';

/** The bundler sets it. */
declare const LB_VERSION: string;

/** Exiting is quicker than closing, but a recording must be written. */
async function inBrowser({ launch: options }: Run, work: (browser: Browser) => Promise<void>): Promise<void> {
  const browser = await launch(options);
  try {
    await work(browser);
  } finally {
    if (options.network?.record) await browser.close();
  }
}

async function readPage(run: Run, browser: Browser): Promise<void> {
  const url = run.kind === 'file' ? pathToFileURL(run.input).href : toUrl(run.input);
  const page = await browser.newPage();
  try {
    await visit(page, url, run.task, print);
  } finally {
    if (!run.quiet && page.status() >= 400) tell(`warning: the server answered with status ${page.status()}`);
    if (!run.quiet) for (const { message } of page.warnings()) tell(`warning: ${message}`);
  }
}

async function readBatch(run: Run, browser: Browser): Promise<void> {
  const context = browser.newContext();
  const urls = await readList(run.input);
  const failed = await runBatch(context, urls, run);
  if (!run.quiet && urls.length === 0) tell(`warning: ${run.input} lists no URL`);
  if (failed > 0 && failed === urls.length) throw new LbError('BATCH_FAILED', 'no page could be read');
  if (!run.quiet && failed > 0) tell(`warning: ${failed} of ${urls.length} pages failed`);
}

runCommand(async () => {
  const run = parseArguments(process.argv.slice(2));
  if (run === 'help') process.stdout.write(HELP);
  else if (run === 'version') print(LB_VERSION);
  else await inBrowser(run, (browser) => (run.kind === 'batch' ? readBatch : readPage)(run, browser));
});

import { pathToFileURL } from 'node:url';
import { LbError, launch } from '@lb/core';
import { readList, toUrl } from './addresses.js';
import { parseArguments, type Run } from './arguments.js';
import { runBatch } from './batch.js';
import { HELP } from './help.js';
import { drained, print, tell } from './terminal.js';
import { visit } from './visit.js';

/** The bundler sets it. */
declare const LB_VERSION: string;

async function readPage(run: Run): Promise<void> {
  const url = run.kind === 'file' ? pathToFileURL(run.input).href : toUrl(run.input);
  const page = await (await launch(run.launch)).newPage();
  try {
    await visit(page, url, run.task, print);
  } finally {
    if (!run.quiet && page.status() >= 400) tell(`warning: the server answered with status ${page.status()}`);
    if (!run.quiet) for (const { message } of page.warnings()) tell(`warning: ${message}`);
  }
}

async function readBatch(run: Run): Promise<void> {
  const context = (await launch(run.launch)).newContext();
  const urls = await readList(run.input);
  const failed = await runBatch(context, urls, run);
  if (!run.quiet && urls.length === 0) tell(`warning: ${run.input} lists no URL`);
  if (failed > 0 && failed === urls.length) throw new LbError('BATCH_FAILED', 'no page could be read');
  if (!run.quiet && failed > 0) tell(`warning: ${failed} of ${urls.length} pages failed`);
}

async function main(args: readonly string[]): Promise<number> {
  try {
    const run = parseArguments(args);
    if (run === 'help') process.stdout.write(HELP);
    else if (run === 'version') print(LB_VERSION);
    else await (run.kind === 'batch' ? readBatch(run) : readPage(run));
    return 0;
  } catch (error) {
    tell(error instanceof LbError ? error.message : `internal error: ${error}`);
    return error instanceof LbError && /^(USAGE|BAD_(OPTION|SELECTOR|PROXY|PLUGIN|URL))$/.test(error.code) ? 2 : 1;
  }
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') tell(`cannot write the output: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? 0 : 1);
});
// With standard error gone there is nobody to tell, and the output may still be wanted.
process.stderr.on('error', () => undefined);

void main(process.argv.slice(2)).then(async (code) => {
  await Promise.all([drained(process.stdout), drained(process.stderr)]);
  // Exiting is quicker than closing each socket and thread in turn.
  setImmediate(() => process.exit(code));
});

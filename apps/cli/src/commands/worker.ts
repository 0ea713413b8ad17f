import { once } from 'node:events';
import { startWorker } from '@lb/crawl';
import { flag, help, integer, text, tokenize, usageError } from '@lb/flags';
import { jsonLog } from '@lb/monitor';
import { BROWSER_FLAGS, parseLaunch } from '../browser-flags.js';
import { visitForCrawl } from '../crawling.js';
import { endSignal } from '../ending.js';
import { runCommand } from '../run-command.js';

const HELP = `lb worker reads pages for each lb crawl on a Redis or Valkey server, and logs JSON on standard error.

Usage: lb worker --redis URL [options]

  --concurrency N      pages at once (default 8)
  --port N             answer /health and /metrics here (default: any free port, which is logged)
  --host ADDRESS       default 127.0.0.1
  --verbose            log each page, not just those that fail

A crawl says how its pages are read. These options of lb --help are the worker's own:
--allow-domain, --allow-private-network, --browser, --engine, --fallback, --heap, --plugin,
--proxy, --rules, --storage-state, --store and --workers.
`;

const FLAGS = {
  ...BROWSER_FLAGS,
  concurrency: text,
  help,
  host: text,
  port: text,
  redis: text,
  verbose: flag,
} as const;

runCommand(async () => {
  const { values, positionals } = tokenize(process.argv.slice(3), FLAGS);
  if (values.help) return void process.stdout.write(HELP);
  if (values.redis === undefined || positionals.length > 0) throw usageError('give --redis URL; see lb worker --help');
  const [log, signal] = [jsonLog(), endSignal()];
  const worker = await startWorker({
    redis: values.redis,
    concurrency: integer('concurrency', values.concurrency, 1, 1000),
    port: integer('port', values.port, 0, 65_535) ?? 0,
    host: values.host,
    browser: parseLaunch(values),
    visit: visitForCrawl,
    log: (level, event, fields) =>
      (values.verbose || level !== 'info' || event !== 'job_done') && log(level, event, fields),
  });
  log('info', 'worker_started', { url: worker.url });
  if (!signal.aborted) await once(signal, 'abort');
  await worker.close();
  log('info', 'worker_stopped');
});

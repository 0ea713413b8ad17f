import { LbError } from '@lb/core';
import { crawl, type Progress } from '@lb/crawl';
import { flag, integer, list, text, tokenize, usageError } from '@lb/flags';
import { readList, toUrl } from '../addresses.js';
import { parseTask, READ_FLAGS } from '../arguments.js';
import { parseLaunch } from '../browser-flags.js';
import { visitForCrawl } from '../crawling.js';
import { endSignal } from '../ending.js';
import { runCommand } from '../run-command.js';
import { showProgress, tell } from '../terminal.js';

const HELP = `lb crawl writes a JSON line for each page of a site. Run again, it carries on and retries what failed.

Usage: lb crawl URL... --out FILE [options]

  --out FILE           the lines, as lb --batch prints them
  --state FILE         the frontier (default: FILE.sqlite, beside the lines)
  --batch LIST         more URLs to start from, one a line
  --depth N            how many links from a starting URL to go
  --limit N            stop at this many lines
  --host HOST          follow links to this host too; repeatable; *.HOST covers subdomains
  --include PATTERN    follow only URLs that contain it; * is anything, $ the end; repeatable
  --exclude PATTERN    follow no URL that contains it; repeatable
  --sitemap URL        read this sitemap, and look for no other; repeatable
  --no-sitemaps        look for none, as with --depth
  --ignore-robots      disregard robots.txt and nofollow
  --rate N             pages a second from each host; 0 for any (default 5; any on loopback)
  --retries N          further tries after a passing failure (default 4)
  --concurrency N      pages at once in this process (default 8); 0 leaves all to workers
  --redis URL          share the work with each lb worker on this Redis or Valkey server

The options of lb --help that read a page apply too, such as --dump and --timeout.
`;

const { file: _file, trace: _trace, screenshot: _screenshot, pdf: _pdf, version: _version, ...PAGE_FLAGS } = READ_FLAGS;
const FLAGS = {
  ...PAGE_FLAGS,
  depth: text,
  exclude: list,
  host: list,
  'ignore-robots': flag,
  include: list,
  limit: text,
  'no-sitemaps': flag,
  out: text,
  rate: text,
  redis: text,
  retries: text,
  sitemap: list,
  state: text,
} as const;
const NOTICES: Record<string, (fields: Record<string, unknown>) => string> = {
  redis_lost: () => 'Redis has gone; waiting for it to come back',
  no_workers: () => 'waiting for a worker; start one with lb worker --redis URL',
  host_held: ({ host, cause, seconds }) => `${host} is failing with ${cause}; trying one page in ${seconds} s`,
  host_given_up: ({ host, cause, seconds }) =>
    `${host} ${seconds ? `asks for a wait of ${seconds} s` : `still fails with ${cause}`}; its pages are left to the next run`,
};
/** Where standard error is a log, it gets a line this often. */
const PROGRESS_MS = process.stderr.isTTY ? 100 : 10_000;

const total = (causes: Record<string, number>) => Object.values(causes).reduce((sum, count) => sum + count, 0);
const standing = ({ pages, left, failures }: Progress) => `${pages} pages, ${total(failures)} failed, ${left} left`;

function summarize(progress: Progress): void {
  showProgress('');
  tell(standing(progress));
  for (const [verb, causes] of [
    ['failed', progress.failures],
    ['skipped', progress.skipped],
  ] as const)
    for (const [cause, count] of Object.entries(causes).sort((a, b) => b[1] - a[1])) tell(`${count} ${verb}: ${cause}`);
}

runCommand(async () => {
  const { values, positionals } = tokenize(process.argv.slice(3), FLAGS);
  if (values.help) return void process.stdout.write(HELP);
  const urls = [...positionals, ...(values.batch === undefined ? [] : await readList(values.batch))].map(toUrl);
  if (urls.length === 0 || !values.out) throw usageError('give a URL and --out FILE; see lb crawl --help');
  if (values.rate !== undefined && !/^\d*\.?\d+$/.test(values.rate))
    throw usageError(`--rate takes a number of pages a second, not '${values.rate}'`);
  const launch = parseLaunch(values);
  const limit = integer('limit', values.limit, 1, 1e12);
  const signal = endSignal();
  let shownAt = performance.now();
  const progress = await crawl({
    urls,
    out: values.out,
    state: values.state,
    depth: integer('depth', values.depth, 0, 1e6),
    limit,
    hosts: values.host,
    include: values.include,
    exclude: values.exclude,
    sitemaps: values['no-sitemaps'] ? false : values.sitemap?.map(toUrl),
    robots: !values['ignore-robots'],
    rate: values.rate === undefined ? undefined : Number(values.rate),
    retries: integer('retries', values.retries, 0, 100),
    concurrency: integer('concurrency', values.concurrency, 0, 1000),
    redis: values.redis,
    task: parseTask(values),
    visit: visitForCrawl,
    browser: { ...launch, totalTimeout: launch.timeout },
    signal,
    log: (_level, event, fields = {}) =>
      !values.quiet && event in NOTICES && tell(`warning: ${NOTICES[event](fields)}`),
    onProgress(now) {
      if (values.quiet || performance.now() - shownAt < PROGRESS_MS) return;
      shownAt = performance.now();
      (process.stderr.isTTY ? showProgress : tell)(standing(now));
    },
  });
  if (!values.quiet) summarize(progress);
  if (signal.aborted) throw new LbError('STOPPED', 'stopped; the same command carries on');
  if (total(progress.failures) === progress.pages) throw new LbError('CRAWL_FAILED', 'no page could be read');
  const unread = progress.toRetry + (progress.pages < (limit ?? Number.POSITIVE_INFINITY) ? progress.left : 0);
  if (unread > 0)
    throw new LbError('CRAWL_INCOMPLETE', `${unread} could not be read for now; the same command tries them again`);
});

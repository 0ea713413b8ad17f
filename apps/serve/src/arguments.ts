import type { ServeOptions } from '@lb/cdp';
import {
  choice,
  flag,
  help,
  integer,
  list,
  NETWORK_FLAGS,
  NETWORK_HELP,
  PIPELINE_FLAGS,
  PIPELINE_HELP,
  parseNetwork,
  parsePipeline,
  text,
  tokenize,
  usageError,
} from '@lb/flags';
import { jsonLog } from '@lb/monitor';

export const HELP = `lb serve speaks the Chrome DevTools Protocol, for Playwright, Puppeteer and other drivers.

Usage: lb serve [options]

  --host ADDRESS       default 127.0.0.1; any but a loopback one needs a token
  --port N             default 9222; 0 takes a free one
  --token TEXT         clients must send it; default: LB_TOKEN
  --allow-origin ORIGIN
                       let web pages of this origin connect; repeatable
  --max-pages N        pages open at once (default 200)
  --verbose            log each client and page too, not just crashes and refusals

The page
  --timeout SEC        the longest that one task of a page may run (default 30)
  --engine NAME        run scripts in quickjs (the default) or v8
${PIPELINE_HELP}

The network
${NETWORK_HELP}
`;

export const SERVE_FLAGS = {
  ...NETWORK_FLAGS,
  ...PIPELINE_FLAGS,
  'allow-origin': list,
  engine: text,
  help,
  host: text,
  'max-pages': text,
  port: text,
  token: text,
  verbose: flag,
} as const;

export function parseArguments(args: string[]): ServeOptions | 'help' {
  const { values, positionals } = tokenize(args, SERVE_FLAGS, 'lb serve');
  if (values.help) return 'help';
  if (positionals.length > 0) throw usageError('lb serve takes only options; see lb serve --help');
  const log = jsonLog();
  return {
    ...parsePipeline(values),
    ...parseNetwork(values),
    host: values.host,
    port: integer('port', values.port, 0, 65_535),
    token: values.token ?? (process.env.LB_TOKEN || undefined),
    allowedOrigins: values['allow-origin'],
    maxPages: integer('max-pages', values['max-pages'], 1, 100_000),
    engine: choice('engine', values.engine, ['quickjs', 'v8']),
    log: (level, ...entry) => (values.verbose || level !== 'info') && log(level, ...entry),
  };
}

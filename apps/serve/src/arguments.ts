import { type ParseArgsConfig, parseArgs } from 'node:util';
import type { ServeOptions } from '@lb/cdp';
import { jsonLog } from '@lb/monitor';

export const HELP = `lb serve speaks the Chrome DevTools Protocol, for Playwright, Puppeteer and other drivers.

Usage: lb serve [options]

  --host ADDRESS         default 127.0.0.1; any but a loopback one needs a token
  --port N               default 9222; 0 takes a free one
  --token TEXT           clients must send it; default: LB_TOKEN
  --allow-origin ORIGIN  let web pages of this origin connect; repeatable
  --max-pages N          pages open at once (default 200)
  --verbose              log each client and page too, not just crashes and refusals
  --timeout SEC          the longest that one task of a page may run (default 30)
  --engine NAME          run scripts in quickjs (the default) or v8
  --heap MB              the limit on a page's script heap (default 256)
  --plugin MODULE        load a plugin; repeatable
  --parser NAME          parse5 (the default) or htmlparser2
  --no-layout            compute no boxes, so that nothing can be clicked by its place
`;

/** Options that other commands have too. */
export interface SharedFlags<Values> {
  readonly flags: ParseArgsConfig['options'];
  readonly help: string;
  parse(values: Values): ServeOptions;
}

const text = { type: 'string' } as const;
const list = { type: 'string', multiple: true } as const;
export const OPTIONS = {
  'allow-origin': list,
  engine: text,
  heap: text,
  help: { type: 'boolean', short: 'h' },
  host: text,
  'max-pages': text,
  'no-layout': { type: 'boolean' },
  parser: text,
  plugin: list,
  port: text,
  timeout: text,
  token: text,
  verbose: { type: 'boolean' },
} as const;

export const usageError = (message: string): Error => Object.assign(new Error(message), { code: 'USAGE' });

export function integer(name: string, given: string | undefined, least: number, most: number): number | undefined {
  if (given === undefined) return undefined;
  if (/^\d+$/.test(given) && Number(given) >= least && Number(given) <= most) return Number(given);
  throw usageError(`--${name} takes a whole number from ${least} to ${most}, not '${given}'`);
}

export function parseArguments<Values>(args: string[], shared: SharedFlags<Values>): ServeOptions | 'help' {
  const { values } = parseArgs({ args, options: { ...shared.flags, ...OPTIONS } });
  if (values.help) return 'help';
  const log = jsonLog();
  return {
    ...shared.parse(values as Values),
    host: values.host,
    port: integer('port', values.port, 0, 65_535),
    token: values.token ?? (process.env.LB_TOKEN || undefined),
    allowedOrigins: values['allow-origin'],
    maxPages: integer('max-pages', values['max-pages'], 1, 100_000),
    timeout: 1000 * (integer('timeout', values.timeout, 1, 86_400) ?? 30),
    heapMb: integer('heap', values.heap, 32, 2048),
    plugins: values.plugin,
    // Core refuses any other names.
    engine: values.engine as ServeOptions['engine'],
    parser: values.parser as ServeOptions['parser'],
    layout: !values['no-layout'],
    log: (level, ...entry) => (values.verbose || level !== 'info') && log(level, ...entry),
  };
}

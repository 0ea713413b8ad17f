import { parseArgs } from 'node:util';
import { type LaunchOptions, LbError, type ReadOptions, VIEWS, type View } from '@lb/core';

const text = { type: 'string' } as const;
const list = { type: 'string', multiple: true } as const;
const flag = { type: 'boolean' } as const;
const OPTIONS = {
  'allow-domain': list,
  batch: text,
  concurrency: text,
  connections: text,
  dump: text,
  explain: text,
  file: text,
  geometry: flag,
  header: list,
  heap: text,
  help: { ...flag, short: 'h' },
  'no-external': flag,
  'no-js': flag,
  'no-layout': flag,
  plugin: list,
  proxy: text,
  quiet: { ...flag, short: 'q' },
  record: text,
  replay: text,
  scroll: text,
  select: text,
  step: list,
  timeout: text,
  'user-agent': text,
  version: flag,
  viewport: text,
  'viewport-only': flag,
  'wait-for': text,
} as const;
const DEFAULT_SCREENS = 50;

/** What to do with each page. */
export interface Task {
  waitFor?: string;
  scroll?: number;
  steps: string[];
  explain?: string;
  dump?: View | 'json';
  read: ReadOptions;
}

export interface Run {
  kind: 'address' | 'file' | 'batch';
  input: string;
  launch: LaunchOptions;
  task: Task;
  concurrency: number;
  quiet: boolean;
}

export const usageError = (message: string): LbError => new LbError('USAGE', message);

/** Joins each option to its value, so that a value may start with a dash and `--scroll` may go without one. */
function joinValues(args: readonly string[]): string[] {
  const isOption = (arg: string) => arg.startsWith('--') && Object.hasOwn(OPTIONS, arg.slice(2));
  const joined: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const [arg, next] = [args[index], args[index + 1] as string | undefined];
    if (arg === '--') return [...joined, ...args.slice(index)];
    if (arg === '--scroll')
      joined.push(`${arg}=${/^-?\d+(\.\d+)?$/.test(next ?? '') ? args[++index] : DEFAULT_SCREENS}`);
    else if (isOption(arg) && OPTIONS[arg.slice(2) as keyof typeof OPTIONS].type === 'string') {
      if (next === undefined || isOption(next)) throw usageError(`${arg} needs a value`);
      joined.push(`${arg}=${args[++index]}`);
    } else if (/^-./.test(arg) && !isOption(arg.split('=')[0]) && arg !== '-h' && arg !== '-q') {
      throw usageError(`unknown option ${arg.split('=')[0]}; see lb --help`);
    } else joined.push(arg);
  }
  return joined;
}

function integer(name: string, given: string | undefined, least: number, most: number): number | undefined {
  if (given === undefined) return undefined;
  if (/^\d+$/.test(given) && Number(given) >= least && Number(given) <= most) return Number(given);
  throw usageError(`--${name} takes a whole number from ${least} to ${most}, not '${given}'`);
}

function parseViewport(given: string | undefined): LaunchOptions['viewport'] {
  if (given === undefined) return undefined;
  const match = /^([1-9]\d{0,4})[x×]([1-9]\d{0,4})$/i.exec(given);
  if (!match) throw usageError(`--viewport takes a size such as 1280x800, not '${given}'`);
  return { width: Number(match[1]), height: Number(match[2]) };
}

/** A header travels as bytes, so its text is taken as UTF-8. */
function headerValue(name: string, value: string): string {
  if (/[^\P{Cc}\t]/u.test(value)) throw usageError(`the value of ${name} holds a control character`);
  return Buffer.from(value.trim()).toString('latin1');
}

function parseHeaders(lines: readonly string[] = []): Record<string, string> {
  const headers = new Map<string, string>();
  for (const line of lines) {
    const match = /^([\w!#$%&'*+.^`|~-]+):(.*)$/s.exec(line);
    if (!match) throw usageError("--header takes the form 'Name: value'");
    const [name, value] = [match[1].toLowerCase(), headerValue(match[1], match[2])];
    headers.set(name, headers.has(name) ? `${headers.get(name)}${name === 'cookie' ? ';' : ','} ${value}` : value);
  }
  return Object.fromEntries(headers);
}

function tokenize(args: readonly string[]) {
  try {
    return parseArgs({ args: joinValues(args), options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw usageError((error as Error).message);
  }
}

type Values = ReturnType<typeof tokenize>['values'];

function parseTask(values: Values): Task {
  const { step: steps = [], explain, select, geometry, 'viewport-only': viewportOnly } = values;
  const views = [...VIEWS, 'json'] as const;
  const wantsView = (steps.length === 0 && explain === undefined) || select !== undefined || geometry || viewportOnly;
  const dump = views.find((view) => view === (values.dump ?? (wantsView && 'semantic')));
  if (values.dump !== undefined && !dump)
    throw usageError(`--dump takes one of ${views.join(', ')}, not '${values.dump}'`);
  if (geometry && dump !== 'semantic') throw usageError('--geometry goes only with --dump semantic');
  if (viewportOnly && dump === 'html') throw usageError('--viewport-only does not go with --dump html');
  const needsLayout =
    dump === 'svg' ? 'dump svg' : (['geometry', 'viewport-only', 'scroll'] as const).find((name) => values[name]);
  if (values['no-layout'] && needsLayout)
    throw usageError(`--${needsLayout} needs layout, which --no-layout turns off`);
  const scroll = integer('scroll', values.scroll, 0, 100_000);
  return { waitFor: values['wait-for'], scroll, steps, explain, dump, read: { select, geometry, viewportOnly } };
}

function parseLaunch(values: Values): LaunchOptions {
  const timeout = Number(values.timeout ?? 30) * 1000;
  if (!(timeout >= 1)) throw usageError(`--timeout takes a number of seconds above 0, not '${values.timeout}'`);
  return {
    viewport: parseViewport(values.viewport),
    scripts: !values['no-js'],
    external: !values['no-external'],
    layout: !values['no-layout'],
    heapMb: integer('heap', values.heap, 32, 2048),
    timeout,
    totalTimeout: timeout,
    userAgent: values['user-agent'] && headerValue('--user-agent', values['user-agent']),
    headers: parseHeaders(values.header),
    allowedDomains: values['allow-domain'],
    connections: integer('connections', values.connections, 1, 1000),
    proxy: values.proxy,
    plugins: values.plugin,
    network: { record: values.record, replay: values.replay },
  };
}

export function parseArguments(args: readonly string[]): Run | 'help' | 'version' {
  const { values, positionals } = tokenize(args);
  if (values.help) return 'help';
  if (values.version) return 'version';
  const inputs: Pick<Run, 'kind' | 'input'>[] = positionals.map((input) => ({ kind: 'address', input }));
  for (const kind of ['file', 'batch'] as const)
    if (values[kind] !== undefined) inputs.push({ kind, input: values[kind] });
  if (inputs.length === 0) throw usageError('give a URL, a file or --batch LIST; see lb --help');
  if (inputs.length > 1) throw usageError('give one URL or file; --batch LIST reads many');
  const concurrency = integer('concurrency', values.concurrency, 1, 1000) ?? 8;
  return { ...inputs[0], launch: parseLaunch(values), task: parseTask(values), concurrency, quiet: !!values.quiet };
}

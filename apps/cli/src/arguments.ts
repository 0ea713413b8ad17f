import path from 'node:path';
import { type LaunchOptions, LINK_STYLES, type ReadOptions, VIEWS, type View } from '@lb/core';
import { flag, help, integer, list, text, tokenize, usageError, type ValuesOf } from '@lb/flags';
import { BROWSER_FLAGS, parseLaunch } from './browser-flags.js';

export const READ_FLAGS = {
  ...BROWSER_FLAGS,
  'allow-blocked': flag,
  annotate: flag,
  article: flag,
  batch: text,
  concurrency: text,
  dump: text,
  explain: text,
  file: text,
  'full-page': flag,
  geometry: flag,
  help,
  links: text,
  pdf: text,
  trace: text,
  quiet: { ...flag, short: 'q' },
  screenshot: text,
  scroll: text,
  select: text,
  step: list,
  version: flag,
  'viewport-only': flag,
  'wait-for': text,
} as const;

type Values = ValuesOf<typeof READ_FLAGS>;

/** What to do with each page. */
export interface Task {
  waitFor?: string;
  scroll?: number;
  steps: string[];
  explain?: string;
  dump?: View | 'json';
  read: ReadOptions;
  /** Files to write. */
  screenshot?: string;
  pdf?: string;
  trace?: string;
  fullPage?: boolean;
  annotate?: boolean;
  /** Reads a block or CAPTCHA page like any other. */
  allowBlocked?: boolean;
}

export interface Run {
  kind: 'address' | 'file' | 'batch';
  input: string;
  launch: LaunchOptions;
  task: Task;
  concurrency: number;
  quiet: boolean;
}

export function parseTask(values: Values): Task {
  const { step: steps = [], explain, screenshot, pdf, select, geometry, 'viewport-only': viewportOnly } = values;
  const views = [...VIEWS, 'json'] as const;
  const wantsView =
    (steps.length === 0 && [explain, screenshot, pdf].every((each) => each === undefined)) ||
    select !== undefined ||
    geometry ||
    viewportOnly;
  const { article } = values;
  const wantsProse = article || values.links !== undefined;
  const dump = views.find((view) => view === (values.dump ?? (wantsProse ? 'markdown' : wantsView && 'semantic')));
  if (values.dump !== undefined && !dump)
    throw usageError(`--dump takes one of ${views.join(', ')}, not '${values.dump}'`);
  const links = LINK_STYLES.find((style) => style === values.links);
  if (values.links !== undefined && !links)
    throw usageError(`--links takes one of ${LINK_STYLES.join(', ')}, not '${values.links}'`);
  if (links && dump !== 'markdown') throw usageError('--links goes only with --dump markdown');
  if (article && (dump === 'html' || dump === 'json')) throw usageError(`--article does not go with --dump ${dump}`);
  if (article && select !== undefined) throw usageError('--article does not go with --select');
  if (geometry && dump !== 'semantic') throw usageError('--geometry goes only with --dump semantic');
  if (viewportOnly && dump === 'html') throw usageError('--viewport-only does not go with --dump html');
  const needsLayout =
    dump === 'svg' ? 'dump svg' : (['geometry', 'viewport-only', 'scroll'] as const).find((name) => values[name]);
  if (values['no-layout'] && needsLayout)
    throw usageError(`--${needsLayout} needs layout, which --no-layout turns off`);
  const scroll = integer('scroll', values.scroll, 0, 100_000);
  const pictures = {
    screenshot: screenshot && path.resolve(screenshot),
    trace: values.trace && path.resolve(values.trace),
    pdf: pdf && path.resolve(pdf),
    fullPage: values['full-page'],
    annotate: values.annotate,
  };
  if ((pictures.fullPage || pictures.annotate) && !screenshot)
    throw usageError('--full-page and --annotate go only with --screenshot');
  return {
    waitFor: values['wait-for'],
    scroll,
    steps,
    explain,
    dump,
    read: { select, geometry, viewportOnly, article, links },
    ...pictures,
    allowBlocked: values['allow-blocked'],
  };
}

export function parseRun({ values, positionals }: { values: Values; positionals: string[] }): Run | 'help' | 'version' {
  if (values.help) return 'help';
  if (values.version) return 'version';
  const inputs: Pick<Run, 'kind' | 'input'>[] = positionals.map((input) => ({ kind: 'address', input }));
  for (const kind of ['file', 'batch'] as const)
    if (values[kind] !== undefined) inputs.push({ kind, input: values[kind] });
  if (inputs.length === 0) throw usageError('give a URL, a file or --batch LIST; see lb --help');
  if (inputs.length > 1) throw usageError('give one URL or file; --batch LIST reads many');
  const concurrency = integer('concurrency', values.concurrency, 1, 1000) ?? 8;
  const needsPixels = values.screenshot !== undefined || values.pdf !== undefined;
  if (values.trace !== undefined && inputs[0].kind === 'batch') throw usageError('--trace does not go with --batch');
  if (needsPixels && inputs[0].kind === 'batch') throw usageError('--screenshot and --pdf do not go with --batch');
  const launch = parseLaunch(values);
  return {
    ...inputs[0],
    launch: { ...launch, totalTimeout: launch.timeout },
    task: parseTask(values),
    concurrency,
    quiet: !!values.quiet,
  };
}

export const parseArguments = (args: readonly string[]) => parseRun(tokenize(args, READ_FLAGS));

// The options of every command that starts a browser.
import fs from 'node:fs';
import { decodeTextFile, type LaunchOptions, type Rule, rulesPlugin } from '@lb/core';
import {
  choice,
  flag,
  integer,
  NETWORK_FLAGS,
  PIPELINE_FLAGS,
  parseNetwork,
  parsePipeline,
  text,
  usageError,
  type ValuesOf,
} from '@lb/flags';

export const BROWSER_FLAGS = {
  ...NETWORK_FLAGS,
  ...PIPELINE_FLAGS,
  browser: text,
  cdp: text,
  clock: text,
  device: text,
  engine: text,
  fallback: text,
  headed: flag,
  'header-profile': text,
  headless: flag,
  locale: text,
  'no-external': flag,
  'no-js': flag,
  'load-assets': flag,
  record: text,
  replay: text,
  rules: text,
  'storage-state': text,
  store: text,
  'time-zone': text,
  viewport: text,
  workers: text,
} as const;

type Values = ValuesOf<typeof BROWSER_FLAGS>;

function parseViewport(given: string | undefined): LaunchOptions['viewport'] {
  if (given === undefined) return undefined;
  const match = /^([1-9]\d{0,4})[x×]([1-9]\d{0,4})$/i.exec(given);
  if (!match) throw usageError(`--viewport takes a size such as 1280x800, not '${given}'`);
  return { width: Number(match[1]), height: Number(match[2]) };
}

export function readJson(file: string): unknown {
  try {
    return JSON.parse(decodeTextFile(fs.readFileSync(file)));
  } catch (error) {
    throw usageError(`cannot read ${file}: ${(error as Error).message}`);
  }
}

function realBrowser(name: string, { cdp, headed, headless }: Values): LaunchOptions['fallback'] {
  const browser = (['chromium', 'chrome', 'lightpanda'] as const).find((each) => each === name);
  if (!browser) throw usageError(`there is no browser '${name}', only chromium, chrome and lightpanda`);
  return async (options) =>
    (await import('@lb/chromium')).chromium({ browser, cdp, headless: headless || !headed })(options);
}

export function parseLaunch(values: Values): LaunchOptions {
  const { browser = 'lb', cdp, fallback } = values;
  if (fallback !== undefined && (browser !== 'lb' || cdp !== undefined))
    throw usageError('--fallback does not go with --browser or --cdp');
  const scriptEngine = choice('engine', values.engine, ['quickjs', 'v8', 'quickjs-emscripten']);
  if (scriptEngine && (browser !== 'lb' || cdp !== undefined))
    throw usageError('--engine does not go with a real browser');
  const clock = choice('clock', values.clock, ['real', 'virtual']);
  if (clock === 'virtual' && (browser !== 'lb' || cdp !== undefined))
    throw usageError('--clock virtual does not go with a real browser');
  const isPlugged = scriptEngine === 'quickjs-emscripten';
  const plugins = [
    ...(isPlugged ? [new URL('./quickjs-emscripten.mjs', import.meta.url).href] : []),
    ...(values.plugin ?? []),
    ...(values.rules === undefined ? [] : [rulesPlugin(readJson(values.rules) as Rule[])]),
  ];
  return {
    viewport: parseViewport(values.viewport),
    scripts: !values['no-js'],
    external: !values['no-external'],
    loadAssets: values['load-assets'],
    workers: integer('workers', values.workers, 1, 1000),
    clock,
    ...parsePipeline(values),
    ...parseNetwork(values),
    plugins: plugins.length > 0 ? plugins : undefined,
    persistence: values.store === undefined ? undefined : { path: values.store },
    network: { record: values.record, replay: values.replay },
    storageState: values['storage-state'],
    device: values.device,
    headerProfile: values['header-profile'],
    locale: values.locale,
    timeZone: values['time-zone'],
    engine:
      cdp !== undefined || browser !== 'lb'
        ? realBrowser(browser === 'lb' ? 'chromium' : browser, values)
        : isPlugged
          ? undefined
          : scriptEngine,
    fallback: fallback === undefined ? undefined : realBrowser(fallback, values),
  };
}

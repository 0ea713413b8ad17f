// The options of every command that starts a browser.
import fs from 'node:fs';
import { decodeTextFile, type LaunchOptions, type Rule, rulesPlugin } from '@lb/core';
import { flag, integer, list, text, usageError, type ValuesOf } from './flags.js';
import { NETWORK_FLAGS, parseNetwork } from './network-flags.js';

export const BROWSER_FLAGS = {
  ...NETWORK_FLAGS,
  browser: text,
  cdp: text,
  clock: text,
  device: text,
  engine: text,
  fallback: text,
  headed: flag,
  'header-profile': text,
  headless: flag,
  heap: text,
  locale: text,
  'no-external': flag,
  'no-js': flag,
  'no-layout': flag,
  'load-assets': flag,
  plugin: list,
  record: text,
  replay: text,
  rules: text,
  'storage-state': text,
  store: text,
  'time-zone': text,
  timeout: text,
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
  const scriptEngine = (['quickjs', 'v8', 'quickjs-emscripten'] as const).find((name) => name === values.engine);
  if (values.engine !== scriptEngine)
    throw usageError(`--engine takes quickjs, v8 or quickjs-emscripten, not '${values.engine}'`);
  if (scriptEngine && (browser !== 'lb' || cdp !== undefined))
    throw usageError('--engine does not go with a real browser');
  const clock = (['real', 'virtual'] as const).find((name) => name === values.clock);
  if (values.clock !== clock) throw usageError(`--clock takes real or virtual, not '${values.clock}'`);
  if (clock === 'virtual' && (browser !== 'lb' || cdp !== undefined))
    throw usageError('--clock virtual does not go with a real browser');
  const timeout = Number(values.timeout ?? 30) * 1000;
  if (!(timeout >= 1)) throw usageError(`--timeout takes a number of seconds above 0, not '${values.timeout}'`);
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
    layout: !values['no-layout'],
    loadAssets: values['load-assets'],
    workers: integer('workers', values.workers, 1, 1000),
    heapMb: integer('heap', values.heap, 32, 2048),
    timeout,
    clock,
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

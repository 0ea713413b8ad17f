import { createRequire } from 'node:module';
import { decodeIntlValues } from '../../bridge/intl-values.js';
import { fail, oneOf, op, string } from '../bridge/op.js';
import { type Emulation, localeOf } from '../emulation/emulation.js';
import type { Page } from '../page.js';

// Node has `DurationFormat` only from version 23.
const requireLazily = createRequire(import.meta.url);

const SERVICES = [
  'Collator',
  'DateTimeFormat',
  'DisplayNames',
  'DurationFormat',
  'ListFormat',
  'NumberFormat',
  'PluralRules',
  'RelativeTimeFormat',
  'Segmenter',
];
const METHODS = [
  'resolvedOptions',
  'format',
  'formatToParts',
  'formatRange',
  'formatRangeToParts',
  'of',
  'select',
  'selectRange',
  'segment',
];
const LOCALE_FIELDS = [
  'baseName',
  'calendar',
  'caseFirst',
  'collation',
  'hourCycle',
  'language',
  'numberingSystem',
  'numeric',
  'region',
  'script',
];
const LOCALE_INFO = ['Calendars', 'Collations', 'HourCycles', 'NumberingSystems', 'TextInfo', 'TimeZones', 'WeekInfo'];
const MAX_CACHED = 200;

type Service = Record<string, (...args: unknown[]) => unknown>;
type ServiceClass = (new (...args: unknown[]) => Service) & Service;

/** Making a formatter costs far more than using it. They have no state, so all pages share them. */
const cache = new Map<string, Service>();

function classOf(name: string): ServiceClass {
  if (name === 'DurationFormat' && !(name in Intl))
    return requireLazily('@formatjs/intl-durationformat').DurationFormat;
  return SERVICES.includes(name) ? Reflect.get(Intl, name) : fail('TypeError', `Intl has no ${name}.`);
}

/** `key` is the JSON of a class's name, its locales and its options. */
function serviceOf({ tab }: Page, key: string): Service {
  const [locale, { timeZone }] = [localeOf(tab.options), tab.options];
  const cacheKey = `${locale} ${timeZone} ${key}`;
  let service = cache.get(cacheKey);
  if (!service) {
    const [name, locales, options] = JSON.parse(key);
    service = new (classOf(name))([...locales, locale], { timeZone, ...options });
    if (cache.size >= MAX_CACHED) cache.clear();
    cache.set(cacheKey, service);
  }
  return service;
}

function describeLocale(tag: string, options: object): object {
  const locale = new Intl.Locale(tag, options);
  // Later versions of V8 turned these getters into methods.
  const info = (name: string) =>
    Reflect.get(locale, `get${name}`)?.call(locale) ?? Reflect.get(locale, name[0].toLowerCase() + name.slice(1));
  return {
    tag: `${locale}`,
    maximize: `${locale.maximize()}`,
    minimize: `${locale.minimize()}`,
    fields: Object.fromEntries(LOCALE_FIELDS.map((name) => [name, Reflect.get(locale, name)])),
    info: Object.fromEntries(LOCALE_INFO.map((name) => [`get${name}`, info(name)])),
  };
}

const FUNCTIONS = {
  describeLocale,
  getCanonicalLocales: (locales: string[]) => Intl.getCanonicalLocales(locales),
  supportedValuesOf: (key: 'unit') => Intl.supportedValuesOf(key),
  supportedLocalesOf: (name: string, locales: string[]) => classOf(name).supportedLocalesOf(locales),
  toLocaleLowerCase(this: Emulation, text: string, locales: string[]) {
    return text.toLocaleLowerCase([...locales, localeOf(this)]);
  },
  toLocaleUpperCase(this: Emulation, text: string, locales: string[]) {
    return text.toLocaleUpperCase([...locales, localeOf(this)]);
  },
};

export type IntlFunction = keyof typeof FUNCTIONS;

function rethrowing<T>(run: () => T): T {
  try {
    return run();
  } catch (error) {
    if (error instanceof RangeError || error instanceof TypeError) fail(error.name, error.message);
    throw error;
  }
}

/** Results are JSON, in an array so that undefined has a form. */
export const intlOps = {
  intlMethod: op([string, oneOf(...METHODS), string], (page, key, method, args) =>
    rethrowing(() => {
      const result = serviceOf(page, key)[method](...decodeIntlValues(args));
      if (method !== 'segment') return JSON.stringify(result === undefined ? [] : [result]);
      return JSON.stringify([
        Array.from(result as Intl.Segments, ({ segment, index, isWordLike }) => ({ segment, index, isWordLike })),
      ]);
    }),
  ),
  intlFunction: op([oneOf(...(Object.keys(FUNCTIONS) as IntlFunction[])), string], (page, name, args) =>
    rethrowing(() => JSON.stringify([Reflect.apply(FUNCTIONS[name], page.tab.options, JSON.parse(args))])),
  ),
  /** Apart from the rest because sorting calls it so often. */
  collate: op([string, string, string], (page, key, a, b) =>
    rethrowing(() => serviceOf(page, key).compare(a, b) as number),
  ),
};

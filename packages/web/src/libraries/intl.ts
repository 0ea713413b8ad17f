// ECMA-402, which QuickJS lacks. Objects hold only their settings, and the host's `Intl` does the work.
import { encodeIntlValues } from '../bridge/intl-values.js';
import type { IntlFunction } from '../host/intl/intl-ops.js';

export interface IntlHost {
  intlMethod(key: string, method: string, args: string): string;
  intlFunction(name: IntlFunction, args: string): string;
  collate(key: string, a: string, b: string): number;
}

type Options = Record<string, unknown>;
type Method = (key: string, ...args: never[]) => unknown;
type LocaleRecord = Record<'tag' | 'maximize' | 'minimize', string> & Record<'fields' | 'info', Options>;

const { parse, stringify } = JSON;
const DATE_FIELDS = ['year', 'month', 'day'];
const TIME_FIELDS = ['hour', 'minute', 'second'];
const LOCALE_FIELDS =
  'baseName calendar caseFirst collation hourCycle language numberingSystem numeric region script'.split(' ');

let host: IntlHost;
const states = new WeakMap<object, { name: string; key: string; bound?: unknown }>();
const locales = new WeakMap<object, LocaleRecord>();

const ask = (name: IntlFunction, ...args: unknown[]) => parse(host.intlFunction(name, stringify(args)))[0];
const call = (key: string, method: string, ...args: unknown[]) =>
  parse(host.intlMethod(key, method, encodeIntlValues(args)))[0];

function define(holder: object, members: object): void {
  for (const key of Reflect.ownKeys(members)) {
    Object.defineProperty(holder, key, { ...Object.getOwnPropertyDescriptor(members, key), enumerable: false });
  }
}

function tag(holder: object, value: string): void {
  Object.defineProperty(holder, Symbol.toStringTag, { value, configurable: true });
}

function incompatible(name: string): never {
  throw new TypeError(`The receiver is not an Intl.${name}.`);
}

function localeList(given: unknown): string[] {
  if (given === undefined) return [];
  return typeof given === 'string' || locales.has(given as object)
    ? [`${given}`]
    : Array.from(given as unknown[], String);
}

function plainOptions(given: unknown): Options {
  if (given === null) throw new TypeError('The options cannot be null.');
  const options: Options = {};
  for (const name in given as Options) {
    const value = (given as Options)[name];
    if (value !== undefined) options[name] = typeof value === 'boolean' || value === null ? value : `${value}`;
    if (value === 0 && /^(hour12|useGrouping|numeric)$/.test(name)) options[name] = false;
  }
  return options;
}

const keyOf = (name: string, list: unknown, options: unknown) =>
  stringify([name, localeList(list), plainOptions(options)]);

const toTime = (value: unknown) => (value === undefined ? Date.now() : Number(value));
const toNumeric = (value: unknown) => (typeof value === 'bigint' || typeof value === 'string' ? value : Number(value));

const DURATION_UNITS = 'years months weeks days hours minutes seconds milliseconds microseconds nanoseconds'.split(' ');
const toDuration = (given: Options) =>
  Object.fromEntries(
    DURATION_UNITS.flatMap((unit) => (given[unit] === undefined ? [] : [[unit, Number(given[unit])]])),
  );

/** Methods that convert their arguments and leave the rest to the host. */
function forwarded(names: string, ...converters: ((value: never) => unknown)[]): Record<string, Method> {
  const forward =
    (name: string): Method =>
    (key, ...args) =>
      call(key, name, ...converters.map((convert, i) => convert(args[i])));
  return Object.fromEntries(names.split(' ').map((name) => [name, forward(name)]));
}

function segment(key: string, text: unknown): object {
  const input = `${text}`;
  const parts: { index: number }[] = call(key, 'segment', input).map((part: object) => ({ ...part, input }));
  return {
    containing: (at = 0) => (at < input.length ? parts.findLast(({ index }) => index <= at) : undefined),
    [Symbol.iterator]: () => parts.values(),
  };
}

const SERVICES: Record<string, Record<string, Method>> = {
  Collator: { compare: (key, a, b) => host.collate(key, `${a}`, `${b}`) },
  DateTimeFormat: {
    ...forwarded('format formatToParts', toTime),
    ...forwarded('formatRange formatRangeToParts', Number, Number),
  },
  DisplayNames: forwarded('of', String),
  DurationFormat: forwarded('format formatToParts', toDuration),
  ListFormat: forwarded('format formatToParts', (list: Iterable<string> = []) => [...list]),
  NumberFormat: forwarded('format formatToParts formatRange formatRangeToParts', toNumeric, toNumeric),
  PluralRules: forwarded('select selectRange', Number, Number),
  RelativeTimeFormat: forwarded('format formatToParts', Number, String),
  Segmenter: { segment },
};

function createService(name: string): object {
  // The three oldest classes work without `new`, and give their main method already bound.
  const bound = { Collator: 'compare', DateTimeFormat: 'format', NumberFormat: 'format' }[name];
  function Service(this: object, ...[list, options]: unknown[]) {
    if (!new.target && !bound) throw new TypeError(`Constructor Intl.${name} requires 'new'`);
    const self = new.target ? this : Object.create(Service.prototype);
    const key = keyOf(name, list, options);
    call(key, 'resolvedOptions');
    states.set(self, { name, key });
    return self;
  }
  const stateOf = (self: object) => {
    const state = states.get(self);
    return state?.name === name ? state : incompatible(name);
  };
  for (const [method, run] of Object.entries({ ...SERVICES[name], ...forwarded('resolvedOptions') })) {
    const asGetter = {
      get [method]() {
        const state = stateOf(this);
        state.bound ??= (...args: never[]) => run(state.key, ...args);
        return state.bound;
      },
    };
    const asMethod = {
      [method](...args: never[]) {
        return run(stateOf(this).key, ...args);
      },
    };
    define(Service.prototype, method === bound ? asGetter : asMethod);
  }
  define(Service, { supportedLocalesOf: (list: unknown) => ask('supportedLocalesOf', name, localeList(list)) });
  tag(Service.prototype, `Intl.${name}`);
  return Object.defineProperty(Service, 'name', { value: name });
}

const recordOf = (locale: object) => locales.get(locale) ?? incompatible('Locale');

class Locale {
  constructor(name: unknown, options?: unknown) {
    if (typeof name !== 'string' && typeof name !== 'object')
      throw new TypeError('A locale must be a string or an object.');
    locales.set(this, ask('describeLocale', `${name}`, plainOptions(options)));
  }

  maximize(): Locale {
    return new Locale(recordOf(this).maximize);
  }

  minimize(): Locale {
    return new Locale(recordOf(this).minimize);
  }

  toString(): string {
    return recordOf(this).tag;
  }
}

tag(Locale.prototype, 'Intl.Locale');
for (const name of LOCALE_FIELDS) {
  define(Locale.prototype, {
    get [name]() {
      return recordOf(this).fields[name];
    },
  });
}
for (const name of 'Calendars Collations HourCycles NumberingSystems TextInfo TimeZones WeekInfo'.split(' ')) {
  define(Locale.prototype, {
    [`get${name}`]() {
      return recordOf(this).info[`get${name}`];
    },
  });
}

/** https://tc39.es/ecma402/#sec-createdatetimeformat, with `fields` as both what is required and the default. */
function formatDate(fields: string[], others: string[]) {
  return (date: Date, list: unknown, given: unknown) => {
    const time = Date.prototype.getTime.call(date);
    if (Number.isNaN(time)) return 'Invalid Date';
    const options = plainOptions(given);
    if (![...fields, ...others, 'dateStyle', 'timeStyle'].some((name) => name in options)) {
      for (const name of fields) options[name] = 'numeric';
    }
    return call(keyOf('DateTimeFormat', list, options), 'format', time);
  };
}

const DEFAULT_COLLATOR = keyOf('Collator', undefined, undefined);
const formatNumber = (value: number, list: unknown, options: unknown) =>
  call(keyOf('NumberFormat', list, options), 'format', value.valueOf());

/** Each takes its receiver first. */
const methods = {
  'Array.toLocaleString': (items: unknown[], ...args: []) =>
    Array.from(items, (item) => (item as object)?.toLocaleString(...args) ?? '').join(),
  'BigInt.toLocaleString': formatNumber,
  'Number.toLocaleString': formatNumber,
  'Date.toLocaleString': formatDate(
    [...DATE_FIELDS, ...TIME_FIELDS],
    ['weekday', 'dayPeriod', 'fractionalSecondDigits'],
  ),
  'Date.toLocaleDateString': formatDate(DATE_FIELDS, ['weekday']),
  'Date.toLocaleTimeString': formatDate(TIME_FIELDS, ['dayPeriod', 'fractionalSecondDigits']),
  'String.toLocaleLowerCase': (text: string, list: unknown) => ask('toLocaleLowerCase', `${text}`, localeList(list)),
  'String.toLocaleUpperCase': (text: string, list: unknown) => ask('toLocaleUpperCase', `${text}`, localeList(list)),
  'String.localeCompare': (a: string, b: unknown, list: unknown, options: unknown) =>
    host.collate(
      list === undefined && options === undefined ? DEFAULT_COLLATOR : keyOf('Collator', list, options),
      `${a}`,
      `${b}`,
    ),
};

export interface IntlLibrary {
  Intl: object;
  methods: typeof methods;
}

export default (given: IntlHost): IntlLibrary => {
  host = given;
  const namespace = {};
  tag(namespace, 'Intl');
  define(namespace, {
    ...Object.fromEntries(Object.keys(SERVICES).map((name) => [name, createService(name)])),
    Locale,
    getCanonicalLocales: (list: unknown) => ask('getCanonicalLocales', localeList(list)),
    supportedValuesOf: (key: unknown) => ask('supportedValuesOf', `${key}`),
  });
  return { Intl: namespace, methods };
};

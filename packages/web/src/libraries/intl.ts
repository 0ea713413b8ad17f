// ECMA-402, which QuickJS lacks. Objects hold only their settings, and the host's `Intl` does the work. Unlike
// the other libraries, this runs in the guest's own context, where no page's changes to the built-ins reach it.
import { encodeIntlValues } from '../bridge/intl-values.js';
import type { World } from '../guest/bindings/world.js';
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

/** Gives the page the methods and getters of an object of the guest's. */
function define(world: World, holder: object, members: object): void {
  for (const key of Reflect.ownKeys(members)) {
    const { value, get } = Object.getOwnPropertyDescriptor(members, key) as PropertyDescriptor;
    const own = get ?? value;
    const method = world.method(own.name, own.length, (self, ...args) => Reflect.apply(own, self, args));
    if (get) Object.defineProperty(holder, key, { get: method, configurable: true });
    else world.define(holder, key, method);
  }
}

/** The three oldest classes work without `new`. */
function createClass(
  world: World,
  name: string,
  isCallable: boolean,
  start: (self: object, ...args: unknown[]) => void,
) {
  function Class(this: object, ...args: unknown[]): object {
    try {
      if (!new.target && !isCallable) throw new TypeError(`Constructor Intl.${name} requires 'new'`);
      const self = new.target ? this : Object.create(Class.prototype);
      start(self, ...args);
      return self;
    } catch (error) {
      throw world.expose(error);
    }
  }
  tag(Object.setPrototypeOf(Class.prototype, world.builtIns.Object.prototype), `Intl.${name}`);
  Object.defineProperty(Class, 'prototype', { writable: false });
  return world.adopt(Class, name, 0) as unknown as { new (...args: unknown[]): object; prototype: object };
}

/** Reads a page's list by index, since its iterator may have been replaced. */
const itemsOf = (list: unknown): unknown[] => [...Array.prototype.values.call(list)];

function tag(holder: object, value: string): void {
  Object.defineProperty(holder, Symbol.toStringTag, { value, configurable: true });
}

function incompatible(name: string): never {
  throw new TypeError(`The receiver is not an Intl.${name}.`);
}

function localeList(given: unknown): string[] {
  if (given === undefined) return [];
  return typeof given === 'string' || locales.has(given as object) ? [`${given}`] : itemsOf(given).map(String);
}

function plainOptions(given: unknown): Options {
  if (given === null) throw new TypeError('The options cannot be null.');
  const options: Options = Object.create(null);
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

/** Temporal's library puts its own class in `Intl`. A format that was made before then hands its objects to that. */
function takingTemporal(world: World, methods: Record<string, Method>): Record<string, Method> {
  const widen =
    (name: string): Method =>
    (key, ...args) => {
      if (!Object.prototype.toString.call(args[0]).startsWith('[object Temporal.')) return methods[name](key, ...args);
      const [, list, options] = world.builtIns.JSON.parse(key);
      const format = new (world.global.Intl as typeof Intl).DateTimeFormat(list, options);
      return Reflect.apply(Reflect.get(format, name), format, args);
    };
  return Object.fromEntries(Object.keys(methods).map((name) => [name, widen(name)]));
}

function segment(world: World, key: string, text: unknown): object {
  const input = `${text}`;
  const parts: { index: number }[] = call(key, 'segment', input).map((part: object) => ({ ...part, input }));
  const segments = new world.builtIns.Object();
  define(world, segments, {
    containing: (at = 0) => (at < input.length ? parts.findLast(({ index }) => index <= at) : undefined),
    [Symbol.iterator]: () => Reflect.apply(world.arrayMethods.values as () => unknown, world.expose(parts), []),
  });
  return segments;
}

const servicesIn = (world: World): Record<string, Record<string, Method>> => ({
  Collator: { compare: (key, a, b) => host.collate(key, `${a}`, `${b}`) },
  DateTimeFormat: takingTemporal(world, {
    ...forwarded('format formatToParts', toTime),
    ...forwarded('formatRange formatRangeToParts', Number, Number),
  }),
  DisplayNames: forwarded('of', String),
  DurationFormat: forwarded('format formatToParts', toDuration),
  ListFormat: forwarded('format formatToParts', (list: Iterable<string> = []) => [...list]),
  NumberFormat: forwarded('format formatToParts formatRange formatRangeToParts', toNumeric, toNumeric),
  PluralRules: forwarded('select selectRange', Number, Number),
  RelativeTimeFormat: forwarded('format formatToParts', Number, String),
  Segmenter: { segment: (key, text) => segment(world, key, text) },
});

function createService(world: World, name: string): object {
  // The three oldest classes give their main method already bound.
  const bound = { Collator: 'compare', DateTimeFormat: 'format', NumberFormat: 'format' }[name];
  const Service = createClass(world, name, bound !== undefined, (self, list, options) => {
    const key = keyOf(name, list, options);
    call(key, 'resolvedOptions');
    states.set(self, { name, key });
  });
  const stateOf = (self: object) => {
    const state = states.get(self);
    return state?.name === name ? state : incompatible(name);
  };
  for (const [method, run] of Object.entries({ ...servicesIn(world)[name], ...forwarded('resolvedOptions') })) {
    const asGetter = {
      get [method]() {
        const state = stateOf(this);
        state.bound ??= world.method('', method === 'compare' ? 2 : 1, (_self, ...args) =>
          run(state.key, ...(args as never[])),
        );
        return state.bound;
      },
    };
    const asMethod = {
      [method](...args: never[]) {
        return run(stateOf(this).key, ...args);
      },
    };
    define(world, Service.prototype, method === bound ? asGetter : asMethod);
  }
  define(world, Service, { supportedLocalesOf: (list: unknown) => ask('supportedLocalesOf', name, localeList(list)) });
  return Service;
}

const recordOf = (locale: object) => locales.get(locale) ?? incompatible('Locale');

function createLocale(world: World): object {
  const Locale = createClass(world, 'Locale', false, (self, name, options) => {
    if (typeof name !== 'string' && typeof name !== 'object')
      throw new TypeError('A locale must be a string or an object.');
    locales.set(self, ask('describeLocale', `${name}`, plainOptions(options)));
  });
  define(world, Locale.prototype, {
    maximize() {
      return new Locale(recordOf(this).maximize);
    },
    minimize() {
      return new Locale(recordOf(this).minimize);
    },
    toString() {
      return recordOf(this).tag;
    },
  });
  for (const name of LOCALE_FIELDS) {
    define(world, Locale.prototype, {
      get [name]() {
        return recordOf(this).fields[name];
      },
    });
  }
  for (const name of 'Calendars Collations HourCycles NumberingSystems TextInfo TimeZones WeekInfo'.split(' ')) {
    define(world, Locale.prototype, {
      [`get${name}`]() {
        return recordOf(this).info[`get${name}`];
      },
    });
  }
  return Locale;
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

/** Each takes its receiver first, and is called on the world. */
const methods = {
  'Array.toLocaleString'(this: World, items: unknown[], ...args: []) {
    // A number of the guest's context would not have the page's method.
    const textOf = (item: unknown) => Reflect.apply(this.builtIns.Object(item).toLocaleString, item, args);
    return itemsOf(items)
      .map((item) => (item === undefined || item === null ? '' : `${textOf(item)}`))
      .join();
  },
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

function createIntl(world: World): object {
  const namespace = new world.builtIns.Object();
  tag(namespace, 'Intl');
  for (const name of Object.keys(servicesIn(world))) world.define(namespace, name, createService(world, name));
  world.define(namespace, 'Locale', createLocale(world));
  define(world, namespace, {
    getCanonicalLocales: (list: unknown) => ask('getCanonicalLocales', localeList(list)),
    supportedValuesOf: (key: unknown) => ask('supportedValuesOf', `${key}`),
  });
  return namespace;
}

const library = { createIntl, createService, methods };

export type IntlLibrary = typeof library;

export default (given: IntlHost): IntlLibrary => {
  host = given;
  return library;
};

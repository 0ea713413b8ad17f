import { current, Impl, isObject } from '../bindings/impl.js';
import { host } from '../host.js';
import { reportConsole } from '../inspector/reports.js';
import { describeThrown } from '../script/errors.js';
import { currentScope } from '../script/scopes.js';

type Type = Parameters<typeof reportConsole>[1];

const counts = new Map<string, number>();
const timers = new Map<string, number>();

function show(value: unknown): string {
  try {
    const isData =
      Array.isArray(value) || (isObject(value) && Object.prototype.toString.call(value) === '[object Object]');
    return isData ? JSON.stringify(value) : describeThrown(value).message;
  } catch {
    return '[object Object]';
  }
}

/** https://console.spec.whatwg.org/#logger */
function log(level: string, data: unknown[], type = level as Type): void {
  if (host.isInspected()) reportConsole(current.world, type, data);
  if (!host.hasConsole()) return;
  const [first, ...rest] = data;
  const fill = (specifier: string) =>
    rest.length === 0 ? specifier : specifier === '%c' ? rest.shift() && '' : show(rest.shift());
  const head = typeof first === 'string' ? first.replace(/%[sdifoOc]/g, fill as (text: string) => string) : show(first);
  host.console(currentScope().id, level, [head, ...rest.map(show)].join(' '));
}

const logger =
  (level: string, type?: Type) =>
  (...data: unknown[]) =>
    log(level, data, type);

export class consoleImpl extends Impl {
  static readonly log = logger('log');
  static readonly info = logger('info');
  static readonly debug = logger('debug');
  static readonly warn = logger('warn', 'warning');
  static readonly error = logger('error');
  static readonly trace = logger('trace');
  static readonly dir = (item: unknown) => log('dir', [item]);
  static readonly dirxml = logger('dirxml');
  static readonly table = logger('table');
  static readonly group = logger('group', 'startGroup');
  static readonly groupCollapsed = logger('group', 'startGroupCollapsed');
  static readonly groupEnd = () => log('groupEnd', [''], 'endGroup');
  static readonly clear = () => log('clear', ['']);

  /** These only mark a profile, and none is ever being taken. */
  static readonly timeStamp = (): void => undefined;
  static readonly profile = (): void => undefined;
  static readonly profileEnd = (): void => undefined;

  static assert(condition: boolean, ...data: unknown[]): void {
    if (!condition) log('error', ['Assertion failed:', ...data], 'assert');
  }

  static count(label: string): void {
    counts.set(label, (counts.get(label) ?? 0) + 1);
    log('log', [`${label}: ${counts.get(label)}`], 'count');
  }

  static countReset(label: string): void {
    counts.delete(label);
  }

  static time(label: string): void {
    if (!timers.has(label)) timers.set(label, host.now());
  }

  static timeLog(label: string, ...data: unknown[]): void {
    consoleImpl.logTime(label, data, 'log');
  }

  private static logTime(label: string, data: unknown[], type: Type): void {
    const started = timers.get(label);
    if (started === undefined) log('warn', [`Timer '${label}' does not exist`], 'warning');
    else log('log', [`${label}: ${(host.now() - started).toFixed(3)} ms`, ...data], type);
  }

  static timeEnd(label: string): void {
    consoleImpl.logTime(label, [], 'timeEnd');
    timers.delete(label);
  }
}

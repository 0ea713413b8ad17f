// What kind of thing a value is, in the words of the DevTools Protocol.

import type { Protocol } from 'devtools-protocol';
import { bufferKind } from '../bindings/convert.js';
import { hasInterface } from '../bindings/registry.js';
import { unwrap } from '../bindings/slot.js';
import type { World } from '../bindings/world.js';
import type { ElementImpl } from '../dom/element.js';
import type { NodeImpl } from '../dom/node.js';
import { engine } from '../host.js';
import { describeThrown } from '../script/errors.js';

export type Description = Pick<
  Protocol.Runtime.RemoteObject,
  'type' | 'subtype' | 'className' | 'description' | 'value' | 'unserializableValue'
>;

const SUBTYPES_BY_TAG = new Map(
  Object.entries<Description['subtype']>({
    Arguments: 'array',
    Date: 'date',
    Error: 'error',
    Generator: 'generator',
    Map: 'map',
    'Map Iterator': 'iterator',
    Promise: 'promise',
    RegExp: 'regexp',
    Set: 'set',
    'Set Iterator': 'iterator',
    WeakMap: 'weakmap',
    WeakSet: 'weakset',
  }),
);
const LISTS = ['NodeList', 'HTMLCollection', 'DOMTokenList'];

function classNameOf(value: object): string {
  for (let holder: object | null = value; holder; holder = Object.getPrototypeOf(holder)) {
    const type = Object.getOwnPropertyDescriptor(holder, 'constructor')?.value;
    const name = typeof type === 'function' && Object.getOwnPropertyDescriptor(type, 'name')?.value;
    if (typeof name === 'string' && name) return name;
  }
  return 'Object';
}

function subtypeOf(value: object): Description['subtype'] {
  const impl = unwrap(value);
  if (impl?.definition) {
    if (hasInterface(impl, 'Node')) return 'node';
    if (hasInterface(impl, 'DOMException')) return 'error';
    return LISTS.some((name) => hasInterface(impl, name)) ? 'array' : undefined;
  }
  if (!impl && engine.isProxy?.(value)) return 'proxy';
  if (Array.isArray(value)) return 'array';
  const buffer = bufferKind(value);
  if (buffer) return buffer === 'ArrayBuffer' ? 'arraybuffer' : buffer === 'DataView' ? 'dataview' : 'typedarray';
  return SUBTYPES_BY_TAG.get(Object.prototype.toString.call(value).slice(8, -1));
}

function describeNode(node: NodeImpl): string {
  if (node.nodeType !== 1) return node.nodeName;
  const element = node as ElementImpl;
  const id = element.attribute('id');
  const classes = element.attribute('class')?.match(/\S+/g) ?? [];
  return [element.nodeName.toLowerCase() + (id ? `#${id}` : ''), ...classes].join('.');
}

function summaryOf(value: object, subtype: Description['subtype'], className: string): string {
  const read = (key: string) => Reflect.get(value, key);
  switch (subtype) {
    case 'node':
      return describeNode(unwrap(value) as NodeImpl);
    case 'array':
    case 'typedarray':
      return `${className}(${read('length')})`;
    case 'arraybuffer':
    case 'dataview':
      return `${className}(${read('byteLength')})`;
    case 'map':
    case 'set':
      return `${className}(${read('size')})`;
    case 'proxy':
      return `Proxy(${className})`;
    case 'date':
      return Date.prototype.toString.call(value);
    case 'regexp':
      return RegExp.prototype.toString.call(value);
    case 'error': {
      const { message, stack } = describeThrown(value);
      return message.replace(/: $/, '') + (/\n {4}at .*/s.exec(stack)?.[0] ?? '');
    }
    default:
      return className;
  }
}

export function describe(value: unknown, world: World): Description {
  switch (typeof value) {
    case 'undefined':
      return { type: 'undefined' };
    case 'string':
    case 'boolean':
      return { type: typeof value, value };
    case 'number': {
      const description = Object.is(value, -0) ? '-0' : `${value}`;
      const isPlain = Number.isFinite(value) && description !== '-0';
      return { type: 'number', ...(isPlain ? { value } : { unserializableValue: description }), description };
    }
    case 'bigint':
      return { type: 'bigint', unserializableValue: `${value}n`, description: `${value}n` };
    case 'symbol':
      return { type: 'symbol', description: value.toString() };
    case 'function':
      return { type: 'function', className: classNameOf(value), description: world.sourceOf(value) };
  }
  if (value === null) return { type: 'object', subtype: 'null', value: null };
  try {
    const [subtype, className] = [subtypeOf(value as object), classNameOf(value as object)];
    return { type: 'object', subtype, className, description: summaryOf(value as object, subtype, className) };
  } catch {
    // A window of another origin, or a proxy of the page's, refuses to be looked at.
    return { type: 'object', className: 'Object', description: 'Object' };
  }
}

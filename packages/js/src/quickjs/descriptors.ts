// A proxy's trap leaves out the flag by which QuickJS knows an accessor, but the getter and setter are there to read.
import { EXCEPTION, FALSE, type JSValue, type Pointer, Property, TRUE, UNDEFINED } from './api.js';
import type { Machine } from './machine.js';
import type { Values } from './values.js';

/** `JSPropertyDescriptor` has its flags, then the value, the getter and the setter. */
const DESCRIPTOR_BYTES = 32;

/** https://tc39.es/ecma262/#sec-frompropertydescriptor, given an object and a key. */
export function describeProperty(machine: Machine, values: Values, context: Pointer, argv: Pointer): JSValue {
  const { api } = machine;
  const [object, key] = machine.values.slice(argv >> 3, (argv >> 3) + 2);
  const struct = values.allocate(DESCRIPTOR_BYTES);
  const atom = api.JS_ValueToAtom(context, key);
  const found = api.JS_GetOwnProperty(context, struct, object, atom);
  const flags = machine.words[struct >> 2];
  const [value, getter, setter] = machine.values.slice((struct >> 3) + 1, (struct >> 3) + 4);
  api.JS_FreeAtom(context, atom);
  machine.heap.free(struct);
  if (found <= 0) return found < 0 ? EXCEPTION : UNDEFINED;

  const has = (flag: number) => (flags & flag ? TRUE : FALSE);
  const own = flags & Property.Accessor ? { get: getter, set: setter } : { value, writable: has(Property.Writable) };
  const fields = { ...own, enumerable: has(Property.Enumerable), configurable: has(Property.Configurable) };
  const descriptor = api.JS_NewObject(context);
  for (const [name, field] of Object.entries(fields)) values.set(descriptor, name, field);
  return descriptor;
}

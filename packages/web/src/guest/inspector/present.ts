import type { Protocol } from 'devtools-protocol';
import type { Presentation } from '../../bridge/inspection.js';
import { isObject } from '../bindings/impl.js';
import type { World } from '../bindings/world.js';
import { describeThrown, framesOf } from '../script/errors.js';
import { serializeDeeply } from './deep.js';
import { type Description, describe } from './describe.js';
import { hold, Refusal } from './handles.js';

type Preview = Protocol.Runtime.ObjectPreview;

const DEEPEST = 1000;
/** How many properties, and how many elements, a preview shows. */
const [PREVIEW_NAMES, PREVIEW_INDICES] = [5, 100];
const PREVIEW_TEXT = 100;

/** A value's own enumerable data, as V8 gives it: `toJSON` is not asked, and a function is an empty object. */
function copyOf(value: unknown, depth: number): unknown {
  if (typeof value === 'symbol' || typeof value === 'bigint') throw new Refusal("Object couldn't be returned by value");
  if (!isObject(value)) return value;
  if (depth > DEEPEST) throw new Refusal('Object reference chain is too long');
  if (Array.isArray(value)) {
    const items: unknown[] = [];
    for (let i = 0; i < value.length; i++) items[i] = copyOf(value[i], depth + 1);
    return items;
  }
  const copy = Object.create(null);
  for (const key of Object.keys(value)) copy[key] = copyOf(Reflect.get(value, key), depth + 1);
  return copy;
}

function briefly(value: unknown, world: World): Pick<Description, 'type' | 'subtype'> & { value: string } {
  const { type, subtype, description = `${value as string}` } = describe(value, world);
  return { type, subtype, value: type === 'function' ? '' : description.slice(0, PREVIEW_TEXT) };
}

function previewOf(value: object, { type, subtype, description }: Description, world: World): Preview {
  const limit = subtype === 'array' || subtype === 'typedarray' ? PREVIEW_INDICES : PREVIEW_NAMES;
  const keys = Object.keys(value);
  const properties = keys.slice(0, limit).map((name): Protocol.Runtime.PropertyPreview => {
    const descriptor = Object.getOwnPropertyDescriptor(value, name);
    return descriptor?.get ? { name, type: 'accessor' } : { name, ...briefly(descriptor?.value, world) };
  });
  const preview: Preview = { type, subtype, description, overflow: keys.length > limit, properties };
  if (subtype !== 'map' && subtype !== 'set') return preview;
  const entry = (item: unknown): Preview => {
    const { value: text, ...kind } = briefly(item, world);
    return { ...kind, description: text, overflow: false, properties: [] };
  };
  const pairs = [...(value as Map<unknown, unknown>).entries()];
  preview.overflow ||= pairs.length > limit;
  preview.entries = pairs
    .slice(0, limit)
    .map(([key, item]) => ({ key: subtype === 'map' ? entry(key) : undefined, value: entry(item) }));
  return preview;
}

export function present(value: unknown, world: World, how: Presentation): Protocol.Runtime.RemoteObject {
  const isHeld = isObject(value) || typeof value === 'symbol';
  if (isHeld && how.byValue) return { type: typeof value, value: copyOf(value, 0) };
  const remote: Protocol.Runtime.RemoteObject = describe(value, world);
  if (how.deep) remote.deepSerializedValue = serializeDeeply(value, world, how.deep.maxDepth ?? DEEPEST);
  if (!isHeld) return remote;
  remote.objectId = hold(value, world, how);
  try {
    if (how.preview && remote.type === 'object') remote.preview = previewOf(value as object, remote, world);
  } catch {
    remote.preview = { type: 'object', description: remote.description, overflow: true, properties: [] };
  }
  return remote;
}

export function stackTraceOf(stack: string): Protocol.Runtime.StackTrace {
  const callFrames = framesOf(stack).map(({ name, filename, lineno, colno }) => ({
    functionName: name,
    scriptId: '0',
    url: filename,
    lineNumber: lineno - 1,
    columnNumber: colno - 1,
  }));
  return { callFrames };
}

let lastException = 0;

export function presentThrown(thrown: unknown, text: string, world: World, { owner, group }: Presentation) {
  const stackTrace = stackTraceOf(describeThrown(thrown).stack);
  const { lineNumber = 0, columnNumber = 0, url } = stackTrace.callFrames[0] ?? {};
  const exception = present(thrown, world, { owner, group, preview: true });
  return { exceptionId: ++lastException, text, lineNumber, columnNumber, url, stackTrace, exception };
}

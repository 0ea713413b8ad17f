// https://w3c.github.io/webdriver-bidi/#serialize-as-a-remote-value
import type { Protocol } from 'devtools-protocol';
import { isObject } from '../bindings/impl.js';
import { unwrap } from '../bindings/slot.js';
import type { World } from '../bindings/world.js';
import type { NodeImpl } from '../dom/node.js';
import { describe } from './describe.js';

type Serialized = Protocol.Runtime.DeepSerializedValue;

/** A node's value is its id and a window's is its frame's, for the inspector to put in its own terms. */
export function serializeDeeply(root: unknown, world: World, maxDepth: number): Serialized {
  const seen = new Map<object, Serialized>();
  let references = 0;

  function contentOf(value: object, type: string, depth: number): unknown {
    const below = (item: unknown) => serialize(item, depth + 1);
    const pair = ([key, item]: [unknown, unknown]) => [typeof key === 'string' ? key : below(key), below(item)];
    if (type === 'node') return (unwrap(value) as NodeImpl).nodeId;
    if (type === 'window') return Reflect.get(unwrap(value) as object, 'frameId');
    if (type === 'date') return Date.prototype.toISOString.call(value);
    if (type === 'regexp') return { pattern: (value as RegExp).source, flags: (value as RegExp).flags };
    if (depth >= maxDepth) return undefined;
    if (type === 'array' || type === 'set') return Array.from(value as Iterable<unknown>, below);
    if (type === 'map') return Array.from(value as Map<unknown, unknown>, pair);
    return type === 'object' ? Object.entries(value).map(pair) : undefined;
  }

  function serialize(value: unknown, depth: number): Serialized {
    const described = describe(value, world);
    const isWindow = 'frameId' in (unwrap(value) ?? {});
    const type = (isWindow ? 'window' : (described.subtype ?? described.type)) as Serialized['type'];
    if (!isObject(value)) {
      const text = described.unserializableValue?.replace(/n$/, '');
      return { type, value: text ?? described.value ?? undefined };
    }
    const earlier = seen.get(value);
    if (earlier) {
      earlier.weakLocalObjectReference ??= ++references;
      return { type, weakLocalObjectReference: earlier.weakLocalObjectReference };
    }
    const serialized: Serialized = { type };
    seen.set(value, serialized);
    serialized.value = contentOf(value, type, depth);
    return serialized;
  }

  return serialize(root, 0);
}

import type { NodeId } from '@lb/dom';
import type { InspectionAnswer, InspectionRequest } from '../../bridge/inspection.js';
import { isObject } from '../bindings/impl.js';
import { indexOfKey } from '../bindings/legacy-object.js';
import { unwrap } from '../bindings/slot.js';
import { EventTargetImpl } from '../dom/event-target.js';
import type { NodeImpl } from '../dom/node.js';
import { existingNode } from '../dom/node-table.js';
import { heldUnder, Refusal } from './handles.js';
import { present } from './present.js';

type Request<Kind> = InspectionRequest & { kind: Kind };

export function propertiesOf(request: Request<'properties'>): InspectionAnswer {
  const { value: object, world, group } = heldUnder(request.handle);
  if (!isObject(object)) throw new Refusal('Value with given id is not an object');
  const show = (value: unknown) => present(value, world, { ...request, group });
  const properties: InspectionAnswer['properties'] = [];
  const seen = new Set<string | symbol>();
  for (let holder = object; holder; holder = !request.own && Object.getPrototypeOf(holder)) {
    for (const key of Reflect.ownKeys(holder)) {
      const descriptor = Reflect.getOwnPropertyDescriptor(holder, key);
      if (!descriptor || seen.has(key) || (request.skipsIndices && indexOfKey(key) >= 0)) continue;
      seen.add(key);
      const { value, writable, get, set, configurable = false, enumerable = false } = descriptor;
      const isData = writable !== undefined;
      if (isData && request.accessors) continue;
      properties.push({
        name: key.toString(),
        ...(isData ? { value: show(value), writable } : { get: show(get), set: show(set) }),
        configurable,
        enumerable,
        isOwn: holder === object,
        symbol: typeof key === 'symbol' ? show(key) : undefined,
      });
    }
  }
  const prototype = request.accessors ? null : Object.getPrototypeOf(object);
  return {
    properties,
    internalProperties: prototype ? [{ name: '[[Prototype]]', value: show(prototype) }] : undefined,
  };
}

export function listenersOf(request: Request<'listeners'>): InspectionAnswer {
  const { value, world, group } = heldUnder(request.handle);
  const targets = [unwrap(value), ...request.below.map((id: NodeId) => existingNode(id))];
  const listeners: InspectionAnswer['listeners'] = [];
  for (const target of targets) {
    if (!(target instanceof EventTargetImpl)) continue;
    for (const [type, list = []] of Object.entries(target.listeners ?? {})) {
      for (const { callback, capture, once = false, passive = false, run } of list) {
        const own = run ? target.getHandler(type) : callback;
        if (!own) continue;
        const handler = group === undefined ? undefined : present(own, world, { ...request, group });
        const place = { scriptId: '0', lineNumber: 0, columnNumber: 0, node: (target as NodeImpl).nodeId };
        listeners.push({ type, useCapture: capture, passive, once, ...place, handler, originalHandler: handler });
      }
    }
  }
  return { listeners };
}

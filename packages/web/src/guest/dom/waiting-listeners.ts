// Pages give listeners to many elements that never get an event. Making such an element's `Impl` costs more than all
// the rest of `addEventListener`, so a plain listener waits beside the handle until something needs the `Impl`.

import type { NodeId } from '@lb/dom';
import { NODE_BITS } from '../../bridge/handles.js';
import { shortcuts } from '../bindings/members.js';
import { behind } from '../bindings/slot.js';
import { engine, host } from '../host.js';
import { CLICK_TYPES, onDemand, SCROLL_BLOCKING } from './event-target.js';
import { waitingListeners } from './node-table.js';

export function letListenersWait(): void {
  const { handleOf } = engine.handles ?? {};
  if (!handleOf) return;
  const { nodes } = behind;
  /** Whether a type makes an element clickable; null for one that may not wait. */
  const kinds: Record<string, boolean | null | undefined> = Object.create(null);
  for (const type of CLICK_TYPES) kinds[type] = true;
  for (const type of [...SCROLL_BLOCKING, ...onDemand.keys()]) kinds[type] = null;
  shortcuts.set('addEventListener', (world, operation) => {
    return {
      operation(this: object, ...args: unknown[]) {
        const type = args[0];
        const callback = args[1];
        const id = typeof type === 'string' && typeof callback === 'function' && !args[2] ? handleOf(this) : 0;
        const isClick = id > 0 && id <= NODE_BITS && !nodes[id] ? kinds[type as string] : null;
        if (isClick === null || !host.admitListener(id as NodeId, isClick === true))
          return Reflect.apply(operation, this, args);
        waitingListeners[id] = {
          type: type as string,
          callback: callback as object,
          scope: world.scope,
          earlier: waitingListeners[id],
        };
        return undefined;
      },
    }.operation;
  });
}

// The guest program. All of this file runs once, at build time, and pages start from the memory that it leaves.
import type { GuestHooks } from '@lb/js';
import { ENTRY_NAMES } from '../bridge/entries.js';
import { detectStyleEventsOnDemand } from './animations/css-animations.js';
import { current } from './bindings/impl.js';
import { lateLoading } from './bindings/late.js';
import { register, registerFolder } from './bindings/registry.js';
import { watchViewport } from './cssom-view/window-view.js';
import { indexElementInterfaces } from './dom/element-interfaces.js';
import { onDemand } from './dom/event-target.js';
import { implOfHandle } from './dom/node-table.js';
import { letListenersWait } from './dom/waiting-listeners.js';
import { entries } from './entries.js';
import { INTERFACES } from './generated/interfaces.js';
import { earlyModules } from './generated/late-modules.js';
import { reportThrown } from './inspector/reports.js';
import { formatOwnStacks } from './language/stacks.js';
import { lockOwnBuiltIns } from './script/built-ins.js';
import { trackRejection, uncaught } from './script/errors.js';
import { scopes } from './script/scopes.js';
import { checkpoint } from './script/stack.js';
import { prepareFirstWindow } from './script/worlds.js';
import { domException } from './webidl/dom-exception.js';

formatOwnStacks();
Object.assign(lateLoading, { earlyModules, loaded: registerFolder });
register(INTERFACES);
indexElementInterfaces();
detectStyleEventsOnDemand();
onDemand.set('resize', watchViewport);
letListenersWait();
uncaught.report = reportThrown;
prepareFirstWindow();
lockOwnBuiltIns();

const entryList = ENTRY_NAMES.map((name) => entries[name] as (...args: unknown[]) => unknown);

export const hooks: GuestHooks = {
  entry(index, ...args) {
    const { world } = current;
    try {
      return entryList[index](...args);
    } finally {
      checkpoint();
      current.world = world ?? current.world;
    }
  },
  createError: (name, message) =>
    name === 'TypeError' || name === 'RangeError'
      ? new current.world.builtIns[name](message)
      : domException(name, message),
  wrap(handle, context) {
    const world = [...scopes.values()].find(({ world }) => world.context === context)?.world ?? current.world;
    return world.expose(implOfHandle(handle));
  },
  rejected: trackRejection,
};

import type { LifecycleStep } from '../../bridge/entries.js';
import { isolatedWorlds } from '../bindings/world.js';
import { dispatch } from '../dom/dispatch.js';
import { createEvent, EventImpl } from '../dom/event.js';
import { engine } from '../host.js';
import { activationOf } from '../input/activation.js';
import { releaseAll } from '../inspector/handles.js';
import { releaseCallbacksOf } from '../script/callbacks.js';
import { scopes } from '../script/scopes.js';
import { autofocus } from './focus.js';
import type { GlobalScope } from './global-scope.js';
import { historyOf } from './history.js';
import type { WindowImpl } from './window.js';

export class BeforeUnloadEventImpl extends EventImpl {
  private message = '';

  override get returnValue(): string {
    return this.message;
  }

  override set returnValue(message: string) {
    this.message = message;
  }
}

/** When each step of a window's loading came, on its own clock. */
export const milestonesOf = (scope: GlobalScope) => scope.sameObject('milestones', (): Record<string, number> => ({}));

function timed(window: WindowImpl, name: string, step: () => void): void {
  milestonesOf(window)[`${name}Start`] = window.now();
  step();
  milestonesOf(window)[`${name}End`] = window.now();
}

/** These events go to the window, yet name the document as their target. */
function fireForDocument(window: WindowImpl, type: string, interfaceName = 'Event'): void {
  dispatch(createEvent(interfaceName, type), window, window.document);
}

/** Lets go of a window or worker, which then lasts only as long as scripts hold something of it. */
function discard(scope: GlobalScope): void {
  scope.isDiscarded = true;
  scopes.delete(scope.id);
  releaseAll(({ world }) => world.scope === scope);
  releaseCallbacksOf(scope.id);
  for (const cleanUp of scope.cleanUps) cleanUp();
  const worlds = [scope.world];
  for (const world of isolatedWorlds.splice(0)) (world.scope === scope ? worlds : isolatedWorlds).push(world);
  for (const { context } of worlds) engine.releaseContext?.(context);
}

export function runLifecycleStep(scope: GlobalScope, step: LifecycleStep): void {
  const window = scope as WindowImpl;
  switch (step) {
    case 'parsed':
      timed(window, 'domContentLoadedEvent', () => window.document.fire('DOMContentLoaded', { bubbles: true }));
      break;
    case 'load':
      autofocus(window);
      timed(window, 'loadEvent', () => fireForDocument(window, 'load'));
      fireForDocument(window, 'pageshow', 'PageTransitionEvent');
      break;
    case 'unload':
      fireForDocument(window, 'pagehide', 'PageTransitionEvent');
      fireForDocument(window, 'unload');
      break;
    case 'newDocument':
      window.takeDocument();
      break;
    case 'reopen':
      for (const target of [window, window.document]) target.removeAllListeners();
      break;
    case 'discard':
      discard(scope);
  }
}

/** As in Chromium, only a page that the user has touched may object. */
export function objectsToUnload(window: WindowImpl): boolean {
  const event = createEvent('BeforeUnloadEvent', 'beforeunload', { cancelable: true }) as BeforeUnloadEventImpl;
  return (!window.dispatch(event) || event.returnValue !== '') && activationOf(window).hasBeenActive;
}

export function historyMoved(window: WindowImpl, oldURL: string, newURL: string): void {
  window.fire('popstate', { state: historyOf(window).state }, 'PopStateEvent');
  if (oldURL === newURL || oldURL.split('#')[0] !== newURL.split('#')[0]) return;
  window.queueTask(() => window.fire('hashchange', { oldURL, newURL }, 'HashChangeEvent'));
}

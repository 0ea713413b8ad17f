import type { Begun } from '../../host/cssom/animation-ops.js';
import { PREFIXED_TYPES } from '../bindings/members.js';
import { onDemand } from '../dom/event-target.js';
import { nodeOf } from '../dom/node-table.js';
import { host } from '../host.js';
import type { GlobalScope } from '../html/global-scope.js';
import { addRenderingStep } from '../html/rendering.js';
import { WindowImpl } from '../html/window.js';

function announce(window: WindowImpl, [kind, id, name, delay, duration]: Begun): void {
  const element = nodeOf(id);
  const isAnimation = kind === 'animation';
  const fire = (phase: string, elapsedTime: number) => {
    const init = { bubbles: true, elapsedTime, [isAnimation ? 'animationName' : 'propertyName']: name };
    const isStillOn = !isAnimation || host.resolvedValue(id, 'animation-name', null).split(', ').includes(name);
    if (isStillOn && host.hasBox(id))
      element.fire(kind + phase, init, isAnimation ? 'AnimationEvent' : 'TransitionEvent');
  };
  if (!isAnimation) fire('run', 0);
  window.runAfter(delay * 1000, () => fire('start', 0));
  if (duration !== null) window.runAfter((delay + duration) * 1000, () => fire('end', duration));
}

function startDetecting(window: GlobalScope): void {
  if (!(window instanceof WindowImpl) || !host.isActive(window.id)) return;
  const update = () => {
    for (const begun of JSON.parse(host.begunAnimations(window.id))) announce(window, begun);
  };
  addRenderingStep(
    window,
    window.sameObject('style events', () => ({ order: 3, update })),
  );
}

export function detectStyleEventsOnDemand(): void {
  for (const type of ['transitionrun', 'transitionstart', ...[...PREFIXED_TYPES].flat()]) {
    onDemand.set(type, startDetecting);
  }
}

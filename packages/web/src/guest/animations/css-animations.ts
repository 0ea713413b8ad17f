// The objects and events of the transitions and animations that style begins. None is made until a script could tell.
import { activeDurationOf, type Played } from '../../bridge/animations.js';
import { PREFIXED_TYPES } from '../bindings/members.js';
import type { ElementImpl } from '../dom/element.js';
import { onDemand } from '../dom/event-target.js';
import { NodeImpl } from '../dom/node.js';
import { nodeOf } from '../dom/node-table.js';
import { host } from '../host.js';
import type { GlobalScope } from '../html/global-scope.js';
import { addRenderingStep } from '../html/rendering.js';
import { WindowImpl } from '../html/window.js';
import { AnimationImpl, relevant } from './animation.js';
import { KeyframeEffectImpl } from './effects.js';

abstract class StyleAnimation extends AnimationImpl {
  private hasStarted = false;
  private stopDelay: (() => void) | undefined;

  constructor(
    window: WindowImpl,
    { id, kind, name, element }: Played,
    private readonly owner = nodeOf<ElementImpl>(element),
  ) {
    super(new KeyframeEffectImpl(owner));
    this.window = window;
    this.origin = { id, kind, name };
  }

  get serial(): number {
    return this.origin.id;
  }

  follow({ keyframes, timing, state, time }: Played): void {
    Object.assign(this.effect ?? {}, { keyframes, timing });
    this.enter(state, state === 'idle' ? null : time, true);
  }

  protected override stateChanged(before: Played['state']): void {
    super.stateChanged(before);
    const { playState, effect } = this;
    if (!effect) return;
    this.stopDelay?.();
    const { timing } = effect;
    const start = () => {
      if (!this.hasStarted) this.dispatchPhase('start', Math.max(0, -timing.delay));
      this.hasStarted = true;
    };
    if (before === 'idle' && this.origin.kind === 'transition') this.dispatchPhase('run', 0);
    const delay = timing.delay - (this.currentTime ?? 0);
    if (playState !== 'idle' && delay <= 0) start();
    else if (playState === 'running') this.stopDelay = this.window.runAfter(delay, start);
    if (playState === 'finished') this.dispatchPhase('end', activeDurationOf(timing));
    else if (playState === 'idle' && before !== 'finished') this.dispatchPhase('cancel', 0);
  }

  private dispatchPhase(phase: string, elapsed: number): void {
    const { kind, name } = this.origin;
    const isAnimation = kind === 'animation';
    const init = { bubbles: true, elapsedTime: elapsed / 1000, [isAnimation ? 'animationName' : 'propertyName']: name };
    this.window.queueTask(() =>
      this.owner.fire(kind + phase, init, isAnimation ? 'AnimationEvent' : 'TransitionEvent'),
    );
  }
}

export class CSSAnimationImpl extends StyleAnimation {
  get animationName(): string {
    return this.origin.name;
  }
}

export class CSSTransitionImpl extends StyleAnimation {
  get transitionProperty(): string {
    return this.origin.name;
  }
}

function takeNews(window: WindowImpl): void {
  for (const played of JSON.parse(host.animationNews(window.id)) as Played[]) {
    const watchers = [...(nodeOf(played.element).watchers ?? [])];
    const known = watchers.find(
      (each): each is StyleAnimation => each instanceof StyleAnimation && each.serial === played.id,
    );
    const isOver = played.state === 'idle' || played.time > played.timing.delay + activeDurationOf(played.timing) + 100;
    if (known || !isOver)
      (known ?? new (played.kind === 'animation' ? CSSAnimationImpl : CSSTransitionImpl)(window, played)).follow(
        played,
      );
  }
}

function follow(window: GlobalScope | null): void {
  if (!(window instanceof WindowImpl) || !host.isActive(window.id)) return;
  addRenderingStep(
    window,
    window.sameObject('style events', () => ({ order: 3, update: () => takeNews(window) })),
  );
}

export function detectStyleEventsOnDemand(): void {
  for (const type of [
    'transitionrun',
    'transitionstart',
    'transitioncancel',
    'animationcancel',
    ...[...PREFIXED_TYPES].flat(),
  ])
    onDemand.set(type, follow);
}

/** @idl Element Document ShadowRoot */
export abstract class AnimationLookup extends NodeImpl {
  getAnimations({ subtree } = { subtree: true }): AnimationImpl[] {
    const window = this.nodeDocument.defaultView;
    follow(window);
    if (window && host.isActive(window.id)) takeNews(window);
    const all = [...relevant].filter(({ effect }) =>
      subtree ? this.contains(effect?.target ?? null) : effect?.target === (this as NodeImpl) && !effect.pseudoElement,
    );
    const rank = (each: AnimationImpl) =>
      each instanceof CSSTransitionImpl ? 0 : each instanceof CSSAnimationImpl ? 1 : 2;
    return all.sort((a, b) => rank(a) - rank(b));
  }
}

// https://drafts.csswg.org/web-animations-1/ without the frames in between: an animation takes its time, fires its
// events, and leaves its last keyframe in force if it fills forwards.
import { Impl, isObject } from '../bindings/impl.js';
import { propertyOfAttribute } from '../cssom/declarations.js';
import { ElementImpl } from '../dom/element.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { NodeImpl, type NodeWatcher } from '../dom/node.js';
import { host } from '../host.js';
import { currentWindow } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';

type Keyframe = Record<string, unknown>;
type Timing = {
  delay: number;
  endDelay: number;
  fill: string;
  iterations: number;
  duration: number | string;
  direction: string;
  easing: string;
};
type Options = number | (Partial<Timing> & { id?: string });

const DEFAULT_TIMING: Timing = {
  delay: 0,
  endDelay: 0,
  fill: 'auto',
  iterations: 1,
  duration: 'auto',
  direction: 'normal',
  easing: 'linear',
};
/** Those that are running or filling, oldest first. */
const relevant = new Set<AnimationImpl>();

function toKeyframes(given: object | null): Keyframe[] {
  if (!given || Symbol.iterator in given)
    return [...((given ?? []) as Iterable<Keyframe>)].map((frame) => ({ ...frame }));
  const lists = Object.entries(given).map(
    ([name, value]) => [name, isObject(value) ? [...(value as unknown[])] : [value]] as const,
  );
  const frameAt = (index: number) => Object.fromEntries(lists.map(([name, values]) => [name, values.at(index)]));
  return lists.some(([, values]) => values.length > 1) ? [frameAt(0), frameAt(-1)] : [frameAt(-1)];
}

export class AnimationEffectImpl extends Impl {
  protected timing = DEFAULT_TIMING;

  getTiming(): Timing {
    return { ...this.timing };
  }

  getComputedTiming(): Timing & { activeDuration: number; endTime: number } {
    const { delay, endDelay, iterations, fill } = this.timing;
    const duration = Number(this.timing.duration) || 0;
    const activeDuration = duration * iterations || 0;
    return {
      ...this.timing,
      duration,
      fill: fill === 'auto' ? 'none' : fill,
      activeDuration,
      endTime: Math.max(0, delay + activeDuration + endDelay),
    };
  }

  updateTiming(changes: Partial<Timing>): void {
    const known = Object.entries(changes).filter(([name]) => name in DEFAULT_TIMING);
    this.timing = { ...this.timing, ...Object.fromEntries(known) };
  }
}

export class KeyframeEffectImpl extends AnimationEffectImpl {
  private keyframes: Keyframe[];

  constructor(
    public target: ElementImpl | null,
    keyframes: object | null,
    options: Options,
  ) {
    super();
    this.keyframes = toKeyframes(keyframes);
    this.updateTiming(typeof options === 'number' ? { duration: options } : options);
  }

  getKeyframes(): Keyframe[] {
    return this.keyframes;
  }

  setKeyframes(keyframes: object | null): void {
    this.keyframes = toKeyframes(keyframes);
  }

  /** The properties and values that playing in a direction ends at. */
  finalValues(isBackward: boolean): [string, string][] {
    const { direction, iterations } = this.timing;
    const alternates = direction.startsWith('alternate') && iterations % 2 === 0;
    const endsAtStart = isBackward !== (direction.endsWith('reverse') !== alternates);
    return Object.entries(this.keyframes.at(endsAtStart ? 0 : -1) ?? {}).flatMap(
      ([name, value]): [string, string][] => {
        const property = name.startsWith('--') ? name : name !== 'offset' && propertyOfAttribute(name);
        return property && host.supportsDeclaration(property, `${value}`) ? [[property, `${value}`]] : [];
      },
    );
  }
}

function applyFills(target: ElementImpl | null | undefined): void {
  const values = [...relevant].flatMap((animation) =>
    animation.effect?.target === target ? animation.filledValues() : [],
  );
  if (target) host.setAnimatedStyle(target.nodeId, values.map((pair) => pair.join(':')).join(';') || null);
}

export class AnimationImpl extends EventTargetImpl implements NodeWatcher {
  id = '';
  playState = 'idle';
  playbackRate = 1;
  startTime: number | null = null;
  readonly pending = false;
  readonly ready = Promise.resolve(this);
  private readonly window = currentWindow();
  private outcome = Promise.withResolvers<AnimationImpl>();
  private heldTime: number | null = null;
  private stopTimer: (() => void) | undefined;

  constructor(public effect: KeyframeEffectImpl | null) {
    super();
  }

  get finished(): Promise<AnimationImpl> {
    return this.outcome.promise;
  }

  get currentTime(): number | null {
    if (this.playState !== 'running') return this.heldTime;
    return (this.heldTime ?? 0) + (this.window.now() - (this.startTime ?? 0)) * this.playbackRate;
  }

  set currentTime(time: number | null) {
    if (this.playState === 'running') this.runFrom(time ?? 0);
    else this.heldTime = time;
  }

  play(): void {
    if (this.playState === 'running') return;
    if (this.playState === 'finished') this.outcome = Promise.withResolvers();
    this.runFrom(this.playState === 'paused' ? (this.heldTime ?? 0) : this.playbackRate < 0 ? this.endTime : 0);
  }

  pause(): void {
    this.enter('paused', this.currentTime ?? 0);
  }

  reverse(): void {
    this.updatePlaybackRate(-this.playbackRate);
    this.play();
  }

  updatePlaybackRate(rate: number): void {
    const { currentTime } = this;
    this.playbackRate = rate;
    this.currentTime = currentTime;
  }

  finish(): void {
    if (this.endTime === Number.POSITIVE_INFINITY) throw domException('InvalidStateError', 'The animation has no end.');
    if (this.playState === 'finished') return;
    this.enter('finished', this.playbackRate < 0 ? 0 : this.endTime);
    this.outcome.resolve(this);
    this.announce('finish');
  }

  cancel(): void {
    if (this.playState === 'idle') return;
    if (this.playState !== 'finished') {
      // The standard marks this rejection as handled.
      Promise.prototype.then.call(this.window.world.expose(this.finished), undefined, () => undefined);
      this.outcome.reject(domException('AbortError', 'The animation was cancelled.'));
    }
    this.outcome = Promise.withResolvers();
    this.enter('idle', null);
    this.announce('cancel');
  }

  commitStyles(): void {
    const target = this.effect?.target;
    if (!target || !relevant.has(this)) return;
    for (const [name, value] of this.effect?.finalValues(this.playbackRate < 0) ?? [])
      host.declare(target.nodeId, name, value, false);
  }

  filledValues(): [string, string][] {
    const isBackward = this.playbackRate < 0;
    const fills = ['both', isBackward ? 'backwards' : 'forwards'].includes(this.effect?.getTiming().fill ?? '');
    return fills && this.playState !== 'paused' ? (this.effect?.finalValues(isBackward) ?? []) : [];
  }

  suspend(): () => void {
    const wasRelevant = relevant.delete(this);
    return () => wasRelevant && relevant.add(this);
  }

  private get endTime(): number {
    return this.effect?.getComputedTiming().endTime ?? 0;
  }

  private runFrom(time: number): void {
    this.enter('running', time);
    this.startTime = this.window.now();
    const remaining = ((this.playbackRate < 0 ? 0 : this.endTime) - time) / this.playbackRate;
    if (Number.isFinite(remaining)) this.stopTimer = this.window.runAfter(remaining, () => this.finish());
  }

  private enter(state: string, time: number | null): void {
    this.stopTimer?.();
    this.playState = state;
    this.heldTime = time;
    if (state === 'idle' || (state === 'finished' && this.filledValues().length === 0)) relevant.delete(this);
    else relevant.add(this);
    if (relevant.has(this)) this.effect?.target?.watchedBy(this);
    else this.effect?.target?.watchers?.delete(this);
    applyFills(this.effect?.target);
  }

  private announce(type: string): void {
    const init = { currentTime: this.currentTime, timelineTime: this.window.now() };
    this.window.queueTask(() => this.fire(type, init, 'AnimationPlaybackEvent'));
  }
}

/** @idl Element */
export class Animatable extends ElementImpl {
  animate(keyframes: object | null, options: Options): AnimationImpl {
    const animation = new AnimationImpl(new KeyframeEffectImpl(this, keyframes, options));
    animation.id = (typeof options === 'object' && options.id) || '';
    animation.play();
    return animation;
  }
}

/** @idl Element Document ShadowRoot */
export abstract class AnimationLookup extends NodeImpl {
  getAnimations({ subtree } = { subtree: true }): AnimationImpl[] {
    return [...relevant].filter(({ effect }) =>
      subtree ? this.contains(effect?.target ?? null) : effect?.target === (this as NodeImpl),
    );
  }
}

// https://drafts.csswg.org/web-animations-1/#the-animation-interface. It keeps time and fires events; the host has its values.
import { endTimeOf, type Played } from '../../bridge/animations.js';
import { Impl } from '../bindings/impl.js';
import { DocumentImpl } from '../dom/document.js';
import { ElementImpl } from '../dom/element.js';
import { EventTargetImpl } from '../dom/event-target.js';
import type { NodeWatcher } from '../dom/node.js';
import { host } from '../host.js';
import type { WindowImpl } from '../html/window.js';
import { currentWindow } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';
import { KeyframeEffectImpl, type Options } from './effects.js';

/** Those that are running, paused or filling, oldest first. */
export const relevant = new Set<AnimationImpl>();
let lastSerial = 0;

export class AnimationTimelineImpl extends Impl {
  protected originTime = 0;
  private readonly window = currentWindow();

  get currentTime(): number {
    return this.window.now() - this.originTime;
  }
}

export class DocumentTimelineImpl extends AnimationTimelineImpl {
  constructor({ originTime } = { originTime: 0 }) {
    super();
    this.originTime = originTime;
  }
}

const timelineOf = (document: DocumentImpl) => document.sameObject('timeline', () => new DocumentTimelineImpl());

export class AnimationImpl extends EventTargetImpl implements NodeWatcher {
  id = '';
  playState: Played['state'] = 'idle';
  replaceState = 'active';
  readonly pending = false;
  protected window: WindowImpl = currentWindow();
  protected origin: Pick<Played, 'id' | 'kind' | 'name'> = { id: ++lastSerial, kind: 'script', name: '' };
  private ownEffect: KeyframeEffectImpl | null = null;
  private rate = 1;
  /** Its current time at `since`. */
  private time: number | null = null;
  private since = 0;
  private readiness: Promise<AnimationImpl> | undefined;
  private outcome: PromiseWithResolvers<AnimationImpl> | undefined;
  private stopTimer: (() => void) | undefined;
  /** What the host was last told. */
  private told: Played | undefined;

  constructor(effect: KeyframeEffectImpl | null) {
    super();
    this.effect = effect;
  }

  get effect(): KeyframeEffectImpl | null {
    return this.ownEffect;
  }

  set effect(effect: KeyframeEffectImpl | null) {
    if (this.ownEffect) this.ownEffect.animation = null;
    if (effect?.animation) effect.animation.effect = null;
    if (effect) effect.animation = this;
    this.ownEffect = effect;
    this.effectChanged();
  }

  get timeline(): AnimationTimelineImpl {
    return timelineOf(this.window.document);
  }

  get ready(): Promise<AnimationImpl> {
    this.readiness ??= Promise.resolve(this);
    return this.readiness;
  }

  get finished(): Promise<AnimationImpl> {
    this.outcome ??= Promise.withResolvers();
    if (this.playState === 'finished') this.outcome.resolve(this);
    return this.outcome.promise;
  }

  get currentTime(): number | null {
    if (this.playState !== 'running') return this.time;
    const time = (this.time ?? 0) + Math.floor(this.window.now() - this.since) * this.rate;
    return this.rate < 0 ? Math.max(0, time) : Math.min(time, this.endTime);
  }

  set currentTime(time: number | null) {
    if (time !== null) this.seek(time, this.playState === 'idle' || this.playState === 'paused');
    else if (this.time !== null) throw new TypeError('The current time cannot be made unresolved.');
  }

  get startTime(): number | null {
    return this.time === null || this.playState === 'paused' ? null : this.since - (this.time / this.rate || 0);
  }

  set startTime(start: number | null) {
    if (start !== null) this.seek((this.window.now() - start) * this.rate, false);
    else if (this.time !== null) this.pause();
  }

  get playbackRate(): number {
    return this.rate;
  }

  set playbackRate(rate: number) {
    const { currentTime } = this;
    this.rate = rate;
    this.currentTime = currentTime;
  }

  play(): void {
    const { currentTime, rate, endTime } = this;
    const isWithin =
      currentTime !== null &&
      (rate < 0 ? currentTime > 0 && currentTime <= endTime : currentTime >= 0 && currentTime < endTime);
    if (!isWithin && rate < 0 && endTime === Infinity)
      throw domException('InvalidStateError', 'The animation has no end.');
    this.enter('running', isWithin ? currentTime : rate < 0 ? endTime : 0);
  }

  pause(): void {
    this.enter('paused', this.currentTime ?? (this.rate < 0 ? this.endTime : 0));
  }

  reverse(): void {
    this.playbackRate = -this.rate;
    this.play();
  }

  updatePlaybackRate(rate: number): void {
    this.playbackRate = rate;
  }

  finish(): void {
    if (this.rate === 0 || (this.rate > 0 && this.endTime === Infinity))
      throw domException('InvalidStateError', 'The animation has no end.');
    this.enter('finished', this.rate < 0 ? 0 : this.endTime);
  }

  cancel(): void {
    this.enter('idle', null);
  }

  persist(): void {
    this.replaceState = 'persisted';
    this.effectChanged();
  }

  commitStyles(): void {
    const played = this.describe();
    if (!played) return;
    const values = JSON.parse(
      host.animatedValues(JSON.stringify({ ...played, timing: { ...played.timing, fill: 'both' } })),
    );
    for (const [name, value] of values) host.declare(played.element, name, value, false);
  }

  effectChanged(): void {
    if (this.time !== null) this.seek(this.currentTime ?? 0, this.playState === 'paused');
  }

  suspend(): () => void {
    const wasRelevant = relevant.delete(this);
    return () => wasRelevant && relevant.add(this);
  }

  /** `isKnown` says that the news comes from the host. */
  protected enter(state: Played['state'], time: number | null, isKnown = false): void {
    const { playState: before, rate, effect } = this;
    this.stopTimer?.();
    Object.assign(this, { playState: state, time, since: this.window.now() });
    const left = ((rate < 0 ? 0 : this.endTime) - (time ?? 0)) / rate;
    if (state === 'running' && Number.isFinite(left))
      this.stopTimer = this.window.runAfter(Math.max(0, left), () => this.finish());
    const fills =
      this.replaceState !== 'removed' &&
      ['both', rate < 0 ? 'backwards' : 'forwards'].includes(effect?.timing.fill ?? '');
    if (state === 'idle' || (state === 'finished' && !fills)) relevant.delete(this);
    else relevant.add(this);
    if (relevant.has(this)) effect?.target?.watchedBy(this);
    else effect?.target?.watchers?.delete(this);
    this.tellHost(isKnown);
    if (state !== before) this.stateChanged(before);
  }

  protected stateChanged(before: Played['state']): void {
    const { playState, outcome } = this;
    if (playState === 'idle' || before === 'finished') this.outcome = undefined;
    if (playState === 'finished') {
      outcome?.resolve(this);
      this.announce('finish');
      this.replaceOlder();
    } else if (playState === 'idle') {
      if (outcome && before !== 'finished') {
        // The standard marks this rejection as handled.
        Promise.prototype.then.call(this.window.world.expose(outcome.promise), undefined, () => undefined);
        outcome.reject(domException('AbortError', 'The animation was cancelled.'));
      }
      this.announce('cancel');
    }
  }

  private get endTime(): number {
    return this.effect ? endTimeOf(this.effect.timing) : 0;
  }

  private seek(time: number, isPaused: boolean): void {
    const hasEnded = this.rate > 0 ? time >= this.endTime : this.rate < 0 && time <= 0;
    this.enter(isPaused ? 'paused' : hasEnded ? 'finished' : 'running', time);
  }

  /** Pseudo-elements take no values. */
  private describe(): Played | undefined {
    const { effect, playState: state, rate } = this;
    if (!effect?.target || effect.pseudoElement) return undefined;
    const { keyframes, timing, target } = effect;
    return { ...this.origin, element: target.nodeId, keyframes, timing, state, time: this.currentTime ?? 0, rate };
  }

  private tellHost(isKnown: boolean): void {
    const { told } = this;
    // A CSS animation that has ended stays known, or it would begin again.
    const isKept = relevant.has(this) || (this.origin.kind === 'animation' && this.playState !== 'idle');
    this.told = isKept ? this.describe() : undefined;
    if (isKnown) return;
    if (told && told.element !== this.told?.element) host.putAnimation(JSON.stringify({ ...told, state: 'idle' }));
    if (this.told) host.putAnimation(JSON.stringify(this.told));
  }

  /** https://drafts.csswg.org/web-animations-1/#removing-replaced-animations */
  private replaceOlder(): void {
    const propertiesOf = ({ effect }: AnimationImpl) =>
      effect?.keyframes.flatMap(({ declarations }) => declarations.match(/[\w-]+(?=:)/g) ?? []) ?? [];
    if (!relevant.has(this) || this.origin.id < 0) return;
    const own = propertiesOf(this);
    for (const other of this.effect?.target?.watchers ?? []) {
      if (!(other instanceof AnimationImpl) || other.playState !== 'finished' || other.replaceState !== 'active')
        continue;
      if (
        other.origin.id < 0 ||
        other.origin.id >= this.origin.id ||
        !propertiesOf(other).every((name) => own.includes(name))
      )
        continue;
      other.replaceState = 'removed';
      other.effectChanged();
      other.announce('remove');
    }
  }

  private announce(type: string): void {
    if (!this.wrapper) return;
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

/** @idl Document */
export class DocumentAnimations extends DocumentImpl {
  get timeline(): DocumentTimelineImpl {
    return timelineOf(this);
  }
}

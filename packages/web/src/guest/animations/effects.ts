// https://drafts.csswg.org/web-animations-1/#the-animationeffect-interface
import type { Keyframe } from '@lb/css';
import { activeDurationOf, endTimeOf, type Timing } from '../../bridge/animations.js';
import { Impl, isObject } from '../bindings/impl.js';
import { propertyOfAttribute } from '../cssom/declarations.js';
import type { ElementImpl } from '../dom/element.js';
import { host } from '../host.js';
import type { AnimationImpl } from './animation.js';

type GivenTiming = Omit<Timing, 'duration' | 'iterations'> & { duration: number | string; iterations: number };
export type Options = number | (Partial<GivenTiming> & { id?: string; pseudoElement?: string | null });
type GivenKeyframe = Record<string, unknown> & { offset?: number | null; easing?: string };

const DEFAULT_TIMING: GivenTiming = {
  delay: 0,
  direction: 'normal',
  duration: 'auto',
  easing: 'linear',
  endDelay: 0,
  fill: 'auto',
  iterationStart: 0,
  iterations: 1,
};

function checkEasing(easing: string): string {
  if (easing === 'linear' || host.supportsDeclaration('animation-timing-function', easing)) return easing;
  throw new TypeError(`'${easing}' is not a valid easing.`);
}

function propertyOf(member: string): string | undefined {
  if (member.startsWith('--')) return member;
  return /^(offset|float)$|-/.test(member)
    ? undefined
    : propertyOfAttribute(member.replace(/^css(Float|Offset)$/, (_, name) => name.toLowerCase()));
}

/** https://drafts.csswg.org/web-animations-1/#processing-a-keyframes-argument */
function listOf(given: object | null): GivenKeyframe[] {
  if (!given || Symbol.iterator in given)
    return [...((given ?? []) as Iterable<GivenKeyframe>)].map((frame) => ({ ...frame }));
  const toList = (value: unknown) =>
    isObject(value) && Symbol.iterator in value ? [...(value as unknown[])] : [value];
  const { offset = [], easing = 'linear', ...properties } = given as Record<string, unknown>;
  const frames = new Map<number, GivenKeyframe>();
  for (const [name, value] of Object.entries(properties)) {
    for (const [index, each, { length }] of propertyOf(name)
      ? toList(value).map((...args) => [args[1], args[0], args[2]] as const)
      : []) {
      const computedOffset = length > 1 ? index / (length - 1) : 1;
      frames.set(computedOffset, { ...frames.get(computedOffset), [name]: each, computedOffset });
    }
  }
  const [offsets, easings] = [toList(offset) as number[], toList(easing) as string[]];
  const sorted = [...frames].sort(([a], [b]) => a - b);
  return sorted.map(([, frame], index) => ({
    ...frame,
    offset: offsets[index],
    easing: easings[index % easings.length],
  }));
}

function processed(given: object | null): GivenKeyframe[] {
  const frames = listOf(given);
  const known = frames.flatMap(({ offset }) => offset ?? []);
  if (known.some((offset, index) => !(offset >= (known[index - 1] ?? 0) && offset <= 1)))
    throw new TypeError('Offsets must rise from 0 to 1.');
  const places = frames.map(
    ({ offset, computedOffset }, index) =>
      offset ??
      (known.length === 0 ? computedOffset : undefined) ??
      (index === frames.length - 1 ? 1 : index === 0 ? 0 : Number.NaN),
  );
  const offsets = host.spreadOffsets(places.join()).split(',');
  return frames.map((frame, index) => {
    const values = Object.entries(frame).filter(([name, value]) =>
      host.supportsDeclaration(propertyOf(name) ?? '', `${value}`),
    );
    return {
      offset: frame.offset ?? null,
      easing: checkEasing(`${frame.easing ?? 'linear'}`),
      composite: 'auto',
      ...Object.fromEntries(values.map(([name, value]) => [name, `${value}`])),
      computedOffset: Number(offsets[index]),
    };
  });
}

export class AnimationEffectImpl extends Impl {
  animation: AnimationImpl | null = null;
  private given = DEFAULT_TIMING;

  get timing(): Timing {
    const { duration, iterations, fill } = this.given;
    return {
      ...this.given,
      duration: Number(duration) || 0,
      iterations: iterations < Infinity ? iterations : null,
      fill: fill === 'auto' ? 'none' : fill,
    };
  }

  set timing(timing: Timing) {
    this.given = { ...timing, iterations: timing.iterations ?? Infinity };
  }

  getTiming(): object {
    return { ...this.given };
  }

  getComputedTiming(): object {
    const { timing, animation } = this;
    const localTime = animation?.currentTime ?? null;
    const progress =
      localTime === null
        ? { progress: null, currentIteration: null }
        : JSON.parse(host.animationProgress(JSON.stringify(timing), localTime, (animation?.playbackRate ?? 1) < 0));
    const { iterations } = this.given;
    return {
      ...timing,
      iterations,
      activeDuration: activeDurationOf(timing),
      endTime: endTimeOf(timing),
      localTime,
      ...progress,
    };
  }

  updateTiming(changes: Partial<GivenTiming>): void {
    const given = {
      ...this.given,
      ...Object.fromEntries(Object.entries(changes).filter(([name]) => name in DEFAULT_TIMING)),
    };
    const { duration, iterations, iterationStart, easing } = given;
    const isDuration = duration === 'auto' || (typeof duration === 'number' && duration >= 0);
    if (!isDuration || !(iterations >= 0) || iterationStart < 0)
      throw new TypeError('A duration or a count must not be negative.');
    checkEasing(easing);
    this.given = given;
    this.animation?.effectChanged();
  }
}

export class KeyframeEffectImpl extends AnimationEffectImpl {
  pseudoElement: string | null = null;
  /** As the host takes them. */
  keyframes: readonly Keyframe[] = [];
  private frames: GivenKeyframe[] | undefined;
  private element: ElementImpl | null;

  constructor(target: ElementImpl | KeyframeEffectImpl | null, keyframes: object | null = null, options: Options = {}) {
    super();
    if (target instanceof KeyframeEffectImpl) {
      this.element = target.element;
      Object.assign(this, {
        timing: target.timing,
        frames: target.frames,
        keyframes: target.keyframes,
        pseudoElement: target.pseudoElement,
      });
      return;
    }
    this.element = target;
    this.updateTiming(typeof options === 'number' ? { duration: options } : options);
    if (typeof options === 'object') this.pseudoElement = options.pseudoElement ?? null;
    if (keyframes) this.setKeyframes(keyframes);
  }

  get target(): ElementImpl | null {
    return this.element;
  }

  set target(element: ElementImpl | null) {
    this.element = element;
    this.animation?.effectChanged();
  }

  getKeyframes(): object[] {
    const fromSheet = ({ offset, easing, declarations }: Keyframe) => {
      const values = [...declarations.matchAll(/([\w-]+)\s*:([^;]+)/g)].filter(
        ([, name]) => !name.startsWith('animation'),
      );
      const entries = values.map(([, name, value]) => [
        name.replace(/(?<=\w)-(\w)/g, (_, letter) => letter.toUpperCase()),
        value.trim(),
      ]);
      return { offset, easing, composite: 'auto', ...Object.fromEntries(entries), computedOffset: offset };
    };
    return this.frames ?? this.keyframes.filter(({ declarations }) => declarations !== '').map(fromSheet);
  }

  setKeyframes(keyframes: object | null): void {
    this.frames = processed(keyframes);
    this.keyframes = this.frames.map(({ computedOffset, easing = 'linear', ...values }) => ({
      offset: computedOffset as number,
      easing,
      declarations: Object.entries(values)
        .flatMap(([name, value]) => (propertyOf(name) ? `${propertyOf(name)}:${value}` : []))
        .join(';'),
    }));
    this.animation?.effectChanged();
  }
}

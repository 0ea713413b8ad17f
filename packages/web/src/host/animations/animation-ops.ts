import { type Keyframe, spreadEvenly } from '@lb/css';
import type { Played, Timing } from '../../bridge/animations.js';
import { activeWindow, boolean, element, fail, number, op, type Parameter, string } from '../bridge/op.js';
import { followStyles } from './style-changes.js';
import { progressOf } from './timing.js';

const STATES = ['running', 'paused', 'finished', 'idle'] as const;

function fieldsOf(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return fail('TypeError', 'an animation was expected');
  }
}

const finite = (value: unknown) => (Number.isFinite(value) ? (value as number) : 0);

function timingOf(given: unknown): Timing {
  const { delay, endDelay, duration, iterations, iterationStart, direction, fill, easing } = Object(given);
  return {
    delay: finite(delay),
    endDelay: finite(endDelay),
    duration: duration === null ? Number.MAX_SAFE_INTEGER : finite(duration),
    iterations: iterations === null ? null : finite(iterations),
    iterationStart: finite(iterationStart),
    direction: `${direction}`,
    fill: `${fill}`,
    easing: `${easing}`,
  };
}

const timing: Parameter<string, Timing> = (value, page) => timingOf(fieldsOf(string(value, page)));

const played: Parameter<string, Played> = (value, page) => {
  const given = fieldsOf(string(value, page));
  const keyframes: Keyframe[] = [given.keyframes].flat().map((each) => {
    const { offset, easing, declarations } = Object(each);
    return { offset: finite(offset), easing: `${easing}`, declarations: `${declarations}` };
  });
  return {
    id: finite(given.id),
    element: element(finite(given.element), page),
    kind: given.kind === 'animation' || given.kind === 'transition' ? given.kind : 'script',
    name: `${given.name}`,
    keyframes,
    timing: timingOf(given.timing),
    state: STATES.find((state) => state === given.state) ?? 'idle',
    time: finite(given.time),
    rate: finite(given.rate),
  };
};

export const animationOps = {
  putAnimation: op([played], ({ timeline }, animation) => timeline.put(animation)),
  animationProgress: op([timing, number, boolean], (_page, ...args) => JSON.stringify(progressOf(...args))),
  /** The present values of an animation's longhands, as pairs. */
  animatedValues: op([played], ({ timeline }, animation) =>
    JSON.stringify([...timeline.valuesOf({ ...animation, state: 'paused', since: 0, movesOthers: false })]),
  ),
  /** Takes and gives offsets with commas between them. */
  spreadOffsets: op([string], (_page, offsets) => spreadEvenly(offsets.split(',').map(Number)).join()),
  /** What style has begun, changed or cancelled since the last call. The first call gives all that it has begun. */
  animationNews: op([activeWindow], (page, window) => {
    const { timeline } = page;
    followStyles(page, window);
    const all = () =>
      [...timeline.byElement.values()].flat().filter((each) => each.id < 0 && page.windowOf(each.element) === window);
    const news = window.animationNews ?? all();
    window.animationNews = [];
    const present = (told: Played) => timeline.byElement.get(told.element)?.find(({ id }) => id === told.id);
    const timeOf = (told: Played, now = present(told)) => (now ? timeline.timeOf(now) : told.time);
    return JSON.stringify(news.map((told) => ({ ...told, time: timeOf(told) })));
  }),
  holdAnimations: op([boolean], ({ timeline }, isHeld) => {
    timeline.rest();
    timeline.isHeld = isHeld;
  }),
};

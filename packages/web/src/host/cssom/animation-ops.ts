// Styles are always at the end of their animations and transitions. This finds those that have just begun, so that
// their events can be fired when they would have been.
import { type ComputedStyle, serializeComputed } from '@lb/css';
import { firstFlatChild, type NodeId, nextFlatSibling } from '@lb/dom';
import { activeWindow, element, nullable, op, string } from '../bridge/op.js';
import type { Page } from '../page.js';
import type { WindowRecord } from '../scope.js';

/** An animation's duration is null if it never ends. Times are in seconds. */
export type Begun = [
  kind: 'animation' | 'transition',
  element: NodeId,
  name: string,
  delay: number,
  duration: number | null,
];

interface Timed {
  readonly name: string;
  readonly delay: number;
  readonly duration: number;
}

/** What `transition: all` is watched for. */
const COMMONLY_ANIMATED =
  `opacity transform translate scale rotate visibility width height max-width max-height top right
  bottom left margin-top margin-left padding-top padding-left color background-color border-top-color box-shadow filter
  clip-path font-size grid-template-rows`.split(/\s+/);

const timings = new WeakMap<ComputedStyle, { animation: Timed[]; transition: Timed[] } | null>();

function timedList(style: ComputedStyle, kind: string, nameProperty: string): Timed[] {
  const list = (part: string) => serializeComputed(style, `${kind}-${part}`).split(', ');
  if (kind === 'animation' && style.animationName.length === 0) return [];
  const [durations, delays] = [list('duration'), list('delay')];
  const counts = kind === 'animation' ? list('iteration-count') : ['1'];
  if (kind === 'transition' && `${durations} ${delays}` === '0s 0s') return [];
  return list(nameProperty).flatMap((name, index) => {
    const [each, delay, count] = [durations, delays, counts].map((all) => Number.parseFloat(all[index % all.length]));
    const duration = (each || 0) * (Number.isNaN(count) ? Number.POSITIVE_INFINITY : count);
    if (name === 'none' || (kind === 'transition' && duration + delay <= 0)) return [];
    return (name === 'all' ? COMMONLY_ANIMATED : [name]).map((property) => ({ name: property, delay, duration }));
  });
}

function timingOf(style: ComputedStyle) {
  if (!timings.has(style)) {
    const [animation, transition] = [timedList(style, 'animation', 'name'), timedList(style, 'transition', 'property')];
    timings.set(style, animation.length + transition.length > 0 ? { animation, transition } : null);
  }
  return timings.get(style);
}

function compare(
  id: NodeId,
  before: ComputedStyle | undefined,
  measured: ComputedStyle | undefined,
  now: ComputedStyle,
  begun: Begun[],
): void {
  const start = before ?? measured;
  const timing = timingOf(now);
  if (!timing) return;
  const wasRunning = (name: string) => before && timingOf(before)?.animation.some((each) => each.name === name);
  for (const { name, delay, duration } of timing.animation) {
    if (!wasRunning(name)) begun.push(['animation', id, name, delay, duration]);
  }
  for (const { name, delay, duration } of timing.transition) {
    const hasChanged = start && serializeComputed(start, name) !== serializeComputed(now, name);
    if (hasChanged) begun.push(['transition', id, name, delay, duration]);
  }
}

/** A script that measures a new element before changing it does so to give a transition its starting style. */
export function noteMeasured(page: Page, id: NodeId): void {
  const window = page.dom.isElement(id) ? page.windowOf(id) : undefined;
  if (!window || window.seenStyles?.has(id) || !page.layoutOf(window).hasBox(id)) return;
  const measured = window.startingStyles ?? new Map<NodeId, ComputedStyle>();
  window.startingStyles = measured.set(id, page.layoutOf(window).style(id));
}

/** Gives what has begun since the last call. */
export function noteStyles(page: Page, window: WindowRecord): Begun[] {
  const { dom } = page;
  const layout = page.layoutOf(window);
  const [before, now] = [window.seenStyles, new Map<NodeId, ComputedStyle>()];
  const begun: Begun[] = [];
  const parents = [window.document];
  for (const parent of parents) {
    for (let id = firstFlatChild(dom, parent); id; id = nextFlatSibling(dom, id)) {
      const style = dom.isElement(id) && layout.style(id);
      if (!style || style.display === 'none') continue;
      now.set(id, style);
      parents.push(id);
      if (before?.get(id) !== style) compare(id, before?.get(id), window.startingStyles?.get(id), style, begun);
    }
  }
  window.seenStyles = now;
  window.startingStyles = null;
  return begun;
}

export const animationOps = {
  /** A JSON list of what has `Begun` since the last call. */
  begunAnimations: op([activeWindow], (page, window) => JSON.stringify(noteStyles(page, window))),
  /** Gives an element the declarations that its scripted animations leave it with. */
  setAnimatedStyle: op([element, nullable(string)], ({ dom }, id, text) => dom.setAnimatedStyle(id, text)),
};

// https://drafts.csswg.org/css-transitions/#starting and https://drafts.csswg.org/css-animations/#animations
import { type ComputedStyle, isTransitionable, keyframesNamed, serializeComputed, unanimatedStyle } from '@lb/css';
import { firstFlatChild, flatParent, NONE, type NodeId, nextFlatSibling } from '@lb/dom';
import { endTimeOf, type Played } from '../../bridge/animations.js';
import type { Page } from '../page.js';
import type { WindowRecord } from '../scope.js';
import { declaredIn, transitionsBetween } from './declared.js';

/** A script that has one of these words may ask for a value long after its animation began. */
const ASKS_FOR_VALUES = /getComputedStyle|getAnimations/;

export function noteScript(window: WindowRecord, source: string): void {
  window.followsStyles ||= ASKS_FOR_VALUES.test(source);
}

/** Starts and ends a window's CSS transitions and animations. It is a cache: a copy of a page makes its own. */
export class StyleChanges {
  /** Of each displayed element, as of the last update. */
  private readonly seen = new Map<NodeId, ComputedStyle>();
  /** The value says whether all below it is new. */
  private stale = new Map<NodeId, boolean>();
  private version = -1;
  private isAtRest = false;

  constructor(
    private readonly page: Page,
    private readonly window: WindowRecord,
  ) {
    this.stale.set(window.document, true);
    page.stylesOf(window).observe({
      restyled: (element) => this.stale.has(element) || this.stale.set(element, false),
      dropped: (node) => this.stale.set(node, true),
      freed: (nodes) => {
        for (const node of nodes) for (const map of [this.seen, this.stale]) map.delete(node);
      },
    });
  }

  /** With `isAtRest`, the animations that it finds have already run to their end, if they have one. */
  update(isAtRest = false): void {
    const { page, window, seen } = this;
    this.isAtRest = isAtRest;
    const { dom, timeline } = page;
    const layout = page.layoutOf(window);
    if (this.version === timeline.version && this.stale.size === 0) return;
    timeline.rest();
    void layout.styles.version;
    const { stale } = this;
    this.stale = new Map();
    for (const [root, isNew] of stale) if (isNew && root !== window.document) this.forget(root);
    for (const [node, isNew] of stale) {
      const parent = flatParent(dom, node);
      const isReached =
        parent === window.document || (seen.has(parent) && dom.isConnected(node) && dom.isElement(node));
      if (node !== window.document && !isReached) continue;
      const [style, before] = [node === window.document ? undefined : layout.style(node), seen.get(node)];
      if (style?.display === 'none') {
        this.forget(node);
        continue;
      }
      if (style && style !== before) this.restyled(node, before, style);
      for (
        let child = isNew || !before ? firstFlatChild(dom, node) : NONE;
        child;
        child = nextFlatSibling(dom, child)
      ) {
        if (!dom.isElement(child)) continue;
        stale.delete(child);
        stale.set(child, true);
      }
    }
    for (const [element, all] of timeline.byElement) {
      if (page.windowOf(element) !== window) continue;
      const isGone = !seen.has(element) || !dom.isConnected(element);
      for (const each of all.filter(({ kind }) => kind !== 'script')) {
        if (isGone) this.tell({ ...each, state: 'idle' });
        else if (each.kind === 'transition' && timeline.timeOf(each) >= endTimeOf(each.timing))
          timeline.put({ ...each, state: 'idle' });
      }
    }
    this.version = timeline.version;
  }

  private forget(root: NodeId): void {
    const { dom, timeline } = this.page;
    const nodes = [root];
    for (const node of nodes) {
      if (!this.seen.delete(node)) continue;
      for (const each of timeline.byElement.get(node)?.filter(({ kind }) => kind !== 'script') ?? [])
        this.tell({ ...each, state: 'idle' });
      for (let child = firstFlatChild(dom, node); child; child = nextFlatSibling(dom, child)) nodes.push(child);
    }
  }

  private restyled(element: NodeId, before: ComputedStyle | undefined, style: ComputedStyle): void {
    this.seen.set(element, style);
    if (before) this.updateTransitions(element, before, style);
    if (style.animationName.length > 0 || before?.animationName.length) this.updateAnimations(element, before, style);
  }

  private updateTransitions(element: NodeId, beforeChange: ComputedStyle, afterChange: ComputedStyle): void {
    const { timeline } = this.page;
    const current = timeline.byElement.get(element)?.filter(({ kind }) => kind === 'transition') ?? [];
    if (current.length === 0 && declaredIn(afterChange, 'transition').length === 0) return;
    const [before, after] = [beforeChange, afterChange].map((style) => unanimatedStyle(style));
    const declared = transitionsBetween(before, after);
    const animated = timeline.byElement.get(element)?.filter(({ kind }) => kind === 'script') ?? [];
    for (const name of new Set([...declared.keys(), ...current.map((each) => each.name)])) {
      const [old, to] = [before, after].map((style) => serializeComputed(style, name));
      // What an animation sets hides the change.
      if (old === to || animated.some((each) => timeline.valuesOf(each).has(name))) continue;
      const running = current.find((each) => each.name === name);
      const from = (running && timeline.valuesOf(running).get(name)) ?? old;
      if (running) this.tell({ ...running, state: 'idle' });
      const wanted = declared.get(name);
      if (!wanted || from === to || !(wanted.allowsDiscrete || isTransitionable(name, from, to))) continue;
      const keyframes = [from, to].map((value, offset) => ({
        offset,
        easing: 'linear',
        declarations: `${name}:${value}`,
      }));
      this.tell({
        id: timeline.nextId(),
        element,
        kind: 'transition',
        name,
        keyframes,
        timing: wanted.timing,
        state: 'running',
        time: 0,
        rate: 1,
      });
    }
  }

  private updateAnimations(element: NodeId, before: ComputedStyle | undefined, style: ComputedStyle): void {
    const { timeline } = this.page;
    const current = timeline.byElement.get(element)?.filter(({ kind }) => kind === 'animation') ?? [];
    for (const each of current) if (!style.animationName.includes(each.name)) this.tell({ ...each, state: 'idle' });
    for (const { name, timing, isPaused } of declaredIn(style, 'animation')) {
      const start = this.isAtRest && !isPaused && endTimeOf(timing) < Infinity ? endTimeOf(timing) : 0;
      const was = before && declaredIn(before, 'animation').find((each) => each.name === name);
      const known = current.find((each) => each.name === name);
      // One that was declared and is not known has been cancelled by a script.
      if (was ? !known || JSON.stringify([was.timing, was.isPaused]) === JSON.stringify([timing, isPaused]) : known)
        continue;
      const keyframes = keyframesNamed(style, name, timing.easing);
      if (!keyframes) continue;
      const [id, time] = known ? [known.id, timeline.timeOf(known)] : [timeline.nextId(), start];
      const state = isPaused ? 'paused' : 'running';
      this.tell({
        id,
        element,
        kind: 'animation',
        name,
        keyframes,
        timing: { ...timing, easing: 'linear' },
        state,
        time,
        rate: 1,
      });
    }
  }

  private tell(played: Played): void {
    this.page.timeline.put(played);
    this.window.animationNews?.push(played);
  }
}

/** From its first call on, styles are looked at in each frame that follows a change. */
export function followStyles(page: Page, window: WindowRecord): void {
  // What the user's script is the first to look at came with the page, and views have taken it to be at rest.
  const isAtRest = !window.followsStyles && [...page.tab.evaluations.values()].some(({ outcome }) => !outcome);
  window.followsStyles = true;
  window.styleChanges ??= new StyleChanges(page, window);
  window.styleChanges.update(isAtRest);
}

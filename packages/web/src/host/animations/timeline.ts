// Between tasks, styles are at rest: each running animation counts as ended, so an agent reads and clicks the page that
// is coming. Only while a script measures do the animations that it could notice have their values of the moment.
import { animatedProperties, valuesAt } from '@lb/css';
import { flatParent, type NodeId } from '@lb/dom';
import { endTimeOf, type Played } from '../../bridge/animations.js';
import type { Page } from '../page.js';
import { progressOf } from './timing.js';

export interface Running extends Played {
  /** When, on the page's clock, its time was `time`. */
  readonly since: number;
  readonly movesOthers: boolean;
}

const KINDS = ['transition', 'animation', 'script'];
const DRAWN_ONLY =
  /^(opacity|transform|translate|rotate|scale|visibility|.*(color|shadow|filter|radius)|(background|stroke|fill|mask|clip)\b.*)$/;
/** A person waits this long for things to come to rest before pointing at them. */
const PATIENCE_MS = 1000;

/** The animations of a page. */
export class Timeline {
  readonly byElement = new Map<NodeId, Running[]>();
  /** How often sampling has moved the tree's version, which is no change to the page. */
  versions = 0;
  /** While it is set, measurements are of the page at rest. */
  isHeld = false;
  /** During input: animations from before this time that are about to end count as ended. */
  inputAt = Number.NEGATIVE_INFINITY;
  private lastId = 0;
  private readonly sampled = new Set<NodeId>();

  constructor(private readonly page: Page) {}

  get version(): number {
    return this.page.dom.version - this.versions;
  }

  nextId(): number {
    return --this.lastId;
  }

  timeOf({ state, time, since, rate }: Running): number {
    // Whole milliseconds, so that what is read in the task that starts an animation is its first value.
    return state === 'running' ? time + Math.floor(this.page.tab.loop.now - since + 1e-6) * rate : time;
  }

  /** Adds, replaces or, if it is idle, removes an animation. */
  put(played: Played): void {
    const { id, element, keyframes, state } = played;
    const all = this.byElement.get(element) ?? [];
    const at = all.findIndex((each) => each.id === id);
    const movesOthers =
      state === 'running' && keyframes.flatMap(animatedProperties).some((name) => !DRAWN_ONLY.test(name));
    const added = state === 'idle' ? [] : [{ ...played, since: this.page.tab.loop.now, movesOthers }];
    all.splice(at < 0 ? all.length : at, 1, ...added);
    all.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
    if (all.length > 0) this.byElement.set(element, all);
    else this.byElement.delete(element);
    this.rest();
    this.page.dom.setAnimatedStyle(element, this.declarationsOf(element, false));
  }

  valuesOf(animation: Running, time = this.timeOf(animation)): Map<string, string> {
    const { element, keyframes, timing, rate, kind } = animation;
    const window = this.page.windowOf(element);
    const { progress } = progressOf(timing, time, rate < 0);
    // The cascade gives a CSS animation its last keyframe, which must be undone until that is due.
    if (!window || (progress === null && kind !== 'animation')) return new Map();
    return valuesAt(this.page.stylesOf(window).computed(element), keyframes, progress);
  }

  /** Gives their present values to the animations that could move an element or change its style. */
  sample(subject: NodeId): void {
    if (this.byElement.size === 0 || this.isHeld) return;
    const line = new Set<NodeId>();
    for (let node = subject; node; node = flatParent(this.page.dom, node)) line.add(node);
    const wanted = [...this.byElement].filter(
      ([element, all]) =>
        !this.sampled.has(element) &&
        all.some(
          (each) =>
            this.isUnderWay(each) && (line.has(element) || (each.movesOthers && each.timing.iterations !== null)),
        ),
    );
    const texts = wanted.map(([element]) => this.declarationsOf(element, true));
    wanted.forEach(([element], index) => {
      this.sampled.add(element);
      this.setUnnoticed(element, texts[index]);
    });
  }

  rest(): void {
    for (const element of this.sampled) this.setUnnoticed(element, this.declarationsOf(element, false));
    this.sampled.clear();
  }

  endTask(): void {
    if (this.sampled.size > 0) this.rest();
    this.isHeld = false;
    this.inputAt = Number.NEGATIVE_INFINITY;
  }

  freed(node: NodeId): void {
    this.byElement.delete(node);
    this.sampled.delete(node);
  }

  private isUnderWay(animation: Running): boolean {
    const { state, rate, timing, since } = animation;
    const left = ((rate < 0 ? 0 : endTimeOf(timing)) - this.timeOf(animation)) / rate;
    return state === 'running' && !(left <= (since < this.inputAt ? PATIENCE_MS : 0));
  }

  private setUnnoticed(element: NodeId, declarations: string | null): void {
    const { dom } = this.page;
    const { version } = dom;
    dom.setAnimatedStyle(element, declarations);
    this.versions += dom.version - version;
  }

  private declarationsOf(element: NodeId, isSample: boolean): string | null {
    const written = (values: Map<string, string>) => [...values].map((pair) => pair.join(':')).join(';');
    const texts = this.byElement.get(element)?.map((animation) => {
      const { state, kind, timing, rate, keyframes } = animation;
      if (isSample && this.isUnderWay(animation)) return written(this.valuesOf(animation));
      if (state === 'running' && (kind !== 'script' || timing.iterations === null)) return '';
      const time = state === 'running' ? (rate < 0 ? 0 : endTimeOf(timing)) : animation.time;
      const { progress } = progressOf(timing, time, rate < 0);
      // A keyframe as it was written needs no style, and follows variables and font sizes.
      const exact = keyframes.filter(({ offset }) => offset === progress);
      if (kind === 'script' && (progress === 0 || progress === 1))
        return exact.map(({ declarations }) => declarations).join(';');
      return written(this.valuesOf(animation, time));
    });
    return texts?.filter(Boolean).join(';') || null;
  }
}

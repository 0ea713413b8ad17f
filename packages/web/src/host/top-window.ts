import type { Dom, NodeId } from '@lb/dom';
import type { Rect } from '@lb/layout';
import type { ResponseHead } from '@lb/net';
import type { Input } from '../bridge/input.js';
import type { Warning } from './embedder.js';
import { type Aim, aim, boxInTop } from './input/hit-testing.js';
import { reveal } from './input/scrolling.js';
import { usedSteps } from './navigation/history.js';
import type { Frame } from './scope.js';
import type { Tab } from './tab.js';
import type { Action } from './time/task.js';
import { asTask } from './time/tasks.js';

/**
 * The tab itself or one of its popups. It holds nothing but an id, which lasts across navigations. What it is asked to
 * do is queued, and happens when the group runs.
 */
export class TopWindow {
  /** Use `WindowGroup.top` or `WindowGroup.window`. */
  constructor(
    private readonly tab: Tab,
    readonly id: number,
  ) {}

  get isClosed(): boolean {
    return !this.tab.page.frames.has(this.id);
  }

  get dom(): Dom {
    return this.tab.page.dom;
  }

  get document(): NodeId {
    return this.frame.window.document;
  }

  /** The response that the current document came from. */
  get response(): ResponseHead | null {
    return this.frame.window.response;
  }

  /** Why the last navigation that the user asked for gave no page. */
  get failure(): Warning | null {
    return this.frame.failure;
  }

  /** How many elements an IntersectionObserver still waits to see. */
  get unseenObserved(): number {
    return this.frame.window.unseenObserved;
  }

  /** The URL at each step of the history, and where it stands. */
  history(): { urls: string[]; index: number } {
    const { frame } = this;
    const steps = usedSteps(this.tab.page, frame);
    const urlAt = (step: number) => (frame.entries.findLast((entry) => entry.step <= step) ?? frame.entries[0]).url;
    return { urls: steps.map(urlAt), index: steps.findLastIndex((step) => step <= frame.historyStep) };
  }

  navigate(url: string): void {
    this.frame.failure = null;
    this.act({ kind: 'navigate', url });
  }

  reload(): void {
    this.frame.failure = null;
    this.act({ kind: 'reload' });
  }

  /** Goes back or forward; false if the history does not reach that far. */
  traverse(delta: number): boolean {
    const { urls, index } = this.history();
    if (urls[index + delta] === undefined) return false;
    this.frame.failure = null;
    this.act({ kind: 'traverse', delta });
    return true;
  }

  /** Replaces the document's content as `document.write` would, keeping its URL. */
  setContent(html: string): void {
    this.act({ kind: 'setContent', html });
  }

  /** Queues a script. Run, patiently, until `WindowGroup.takeEvaluation` has its awaited value. */
  evaluate(source: string): number {
    const id = this.tab.nextId();
    this.tab.evaluations.set(id, { frame: this.id, outcome: null });
    this.act({ kind: 'evaluate', id, source });
    return id;
  }

  /** Gives input, now or after a delay on the page's clock. What is still delayed when the tab navigates is dropped. */
  input(input: Input, delayMs = 0): void {
    const action = { kind: 'input', input } as const;
    if (delayMs === 0) this.act(action);
    else this.tab.loop.setTimer(delayMs, { kind: 'action', frame: this.id, action });
  }

  /** An element's border box in this window's viewport. */
  boxOf(element: NodeId): Rect | null {
    return boxInTop(this.tab.page, element);
  }

  /** Where to point at an element, and what is hit there; null if no part of it is in the viewport. */
  aim(element: NodeId): Aim | null {
    return aim(this.tab.page, element);
  }

  /** Scrolls an element to the middle, unless it can be pointed at where it is. Gives whether it did. */
  reveal(element: NodeId): boolean {
    const { tab } = this;
    if (aim(tab.page, element)?.isOnTarget) return false;
    tab.beginAction();
    asTask(tab, () => reveal(tab.page, element, 'center'));
    return true;
  }

  /** Scrolls down by one screen; false if it is at the end already. */
  scrollDown(): boolean {
    const { page, options } = this.tab;
    const { top, height } = page.layoutOf(this.frame.window).scrollMetrics(this.document);
    if (top + options.viewport.height >= height) return false;
    this.act({ kind: 'scroll', top: top + options.viewport.height });
    return true;
  }

  /** Closes this window alone. When it is the last, close the group instead. */
  close(): void {
    this.act({ kind: 'close' });
  }

  private get frame(): Frame {
    const frame = this.tab.page.frames.get(this.id);
    if (!frame) throw Object.assign(new Error('the page is closed'), { code: 'CLOSED' });
    return frame;
  }

  private act(action: Action): void {
    this.tab.beginAction();
    this.tab.loop.queue({ kind: 'action', frame: this.id, action });
  }
}

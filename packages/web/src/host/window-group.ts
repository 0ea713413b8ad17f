import type { Dom, NodeId } from '@lb/dom';
import type { Layout } from '@lb/layout';
import type { ResponseHead } from '@lb/net';
import { askAgain, usesWebLocks } from './context/questions.js';
import type { Embedder, GroupOptions, NetworkEvent, Warning } from './embedder.js';
import { configure } from './emulation/emulation-ops.js';
import { type Inheritance, inherit, inheritanceOf } from './image/inheritance.js';
import { restoreTab, saveTab, type TabImage } from './image/tab-image.js';
import { advanceDatabases, databasesOf, retakeLocks, usesLocks } from './indexeddb/database.js';
import { releaseLock } from './indexeddb/tab-lock.js';
import { Inspector } from './inspector/inspector.js';
import { Assets } from './loading/assets.js';
import { abortLoading } from './loading/document-loader.js';
import { cancelNavigation } from './navigation/navigate.js';
import type { InFlight } from './network/requests.js';
import { topOf } from './scope.js';
import { receiveStorageChange, type StorageChange } from './storage/areas.js';
import { type Evaluation, Tab } from './tab.js';
import { Agenda } from './time/agenda.js';
import { type RunLimits, Runner, type RunState } from './time/runner.js';
import { TopWindow } from './top-window.js';
import type { NumberedWarning } from './warning-log.js';

export type { Evaluation, RunLimits, RunState };

/**
 * A tab: its page, the page's frames and popups, and their event loop. It does nothing by itself. The embedder feeds
 * it network events and calls `run` until it has settled.
 */
export class WindowGroup {
  readonly agenda: Agenda;
  private readonly tab: Tab;
  private readonly runner: Runner;

  /** A tab that starts out blank. */
  constructor(embedder: Embedder, options: GroupOptions);
  /** @internal */
  constructor(tab: Tab);
  constructor(from: Embedder | Tab, options?: GroupOptions) {
    this.tab = from instanceof Tab ? from : new Tab(from, options as GroupOptions);
    this.agenda = new Agenda(this.tab);
    this.runner = new Runner(this.tab);
  }

  /** A copy of the group that made the image, with what was saved beside it. Its requests in flight get no answer. */
  static restore<Extra>(embedder: Embedder, image: TabImage): { group: WindowGroup; extra: Extra } {
    const { tab, extra } = restoreTab<Extra>(embedder, image);
    return { group: new WindowGroup(tab), extra };
  }

  /** Copies the group between two tasks. `extra` is plain data to keep with it. A parser that is at work is left out. */
  save(extra: unknown): TabImage {
    return saveTab(this.tab, extra);
  }

  get hasRealm(): boolean {
    return this.tab.page.guest.isRunning;
  }

  /** Gives up the realm of a group that a copy stands in for. Unlike `close`, it leaves the requests running. */
  discard(): void {
    this.tab.page.guest.dispose();
  }

  /** Whether `save` would leave a parser out. */
  get isParsing(): boolean {
    const { page } = this.tab;
    return page.looseParsers.size > 0 || [...page.windowsByDocument.values()].some(({ load }) => load.parser);
  }

  /** Ends what is still arriving, as a copy must. Gives whether the page has anything to hear of it. */
  loseConnections(): boolean {
    const { page, requests } = this.tab;
    for (const window of page.windowsByDocument.values())
      if (window.load.phase === 'parsing') abortLoading(page, window);
    const wasInLine = retakeLocks(this.tab);
    const hasLost = [requests.lose(), askAgain(this.tab)].includes(true);
    if (wasInLine) {
      this.tab.beginAction();
      advanceDatabases(this.tab);
    }
    return hasLost || wasInLine;
  }

  /** Whether it has a database's lock or is in line for one, so that other tabs would wait if it stood still. */
  get usesLocks(): boolean {
    return usesLocks(this.tab);
  }

  /** Whether a script holds a Web Lock or a private file, or waits for one. */
  get usesWebLocks(): boolean {
    return usesWebLocks(this.tab);
  }

  /** Says that the embedder is keeping a request back, so that the page does not wait for it, or has now sent it. */
  keepBack(request: number, isKept: boolean): void {
    if (!isKept) this.tab.beginAction();
    this.tab.requests.keepBack(request, isKept);
  }

  inheritance(window = this.top): Inheritance {
    return inheritanceOf(this.tab, window.id);
  }

  inherit(from: Inheritance): void {
    inherit(this.tab, from);
  }

  /** Ends the wait that `run` asked for, as if the page's clock had come to this time or to the wait's end. */
  endWait(at?: number): void {
    this.tab.virtualClock.resume(at);
  }

  /** The tab, or once that has closed, the oldest of its popups. The group's own navigation and reading are this one's. */
  get top(): TopWindow {
    return this.window(this.tab.page.topFrame.id);
  }

  /** The tab or a popup, by the id that events give as `frame`. */
  window(id: number): TopWindow {
    return new TopWindow(this.tab, id);
  }

  /** The tab or popup that a frame is in; 0 if the frame has gone. */
  topOf(frameId: number): number {
    const frame = this.tab.page.frames.get(frameId);
    return frame ? topOf(frame).id : 0;
  }

  get options(): GroupOptions {
    return this.tab.options;
  }

  get inspector(): Inspector {
    return new Inspector(this.tab);
  }

  /** The arena of the current page. Each navigation of the tab starts a new one. */
  get dom(): Dom {
    return this.tab.page.dom;
  }

  get document(): NodeId {
    return this.tab.page.top.document;
  }

  /** The response that the current page came from. */
  get response(): ResponseHead | null {
    return this.tab.page.top.response;
  }

  /** Why the last `navigate` gave no page. */
  get failure(): Warning | null {
    return this.tab.page.topFrame.failure;
  }

  get warnings(): readonly NumberedWarning[] {
    return this.tab.warnings.all;
  }

  /** It differs whenever `warnings` has gained one. */
  get lastWarning(): number {
    return this.tab.warnings.serial;
  }

  /** Milliseconds spent so far in the parser, and in scripts with all that they called. */
  get timings(): { readonly parse: number; readonly script: number } {
    return this.tab.timings;
  }

  /** The layout of the top document or of a frame's. */
  layoutOf(document: NodeId): Layout | undefined {
    const window = this.tab.page.windowOf(document);
    return window && this.tab.page.layoutOf(window);
  }

  get assets(): Assets {
    return new Assets(this.tab);
  }

  /** The document in a frame element, whatever its origin. */
  contentDocument(element: NodeId): NodeId | undefined {
    return this.tab.page.frameOf(element)?.window.document;
  }

  /** Whether the element itself listens for a click, or for the mouse or pointer events that make one. */
  hasClickListener(element: NodeId): boolean {
    return (
      this.tab.page.clickable.has(element) || (this.dom.isElement(element) && this.dom.hasAttribute(element, 'onclick'))
    );
  }

  /** Whether an IntersectionObserver has yet to see the element. */
  isAwaited(element: NodeId): boolean {
    return this.tab.page.awaited.has(element);
  }

  /** How many elements an IntersectionObserver still waits to see. */
  get unseenObserved(): number {
    return this.tab.page.top.unseenObserved;
  }

  /** Changes options while a page is open; undefined restores a default. `scripts` holds from the next document on. */
  configure(change: Partial<Omit<GroupOptions, 'isDriven' | 'heapMb'>>): void {
    configure(this.tab, change);
  }

  /** No task, timer or request is left, so only the user can make anything happen. */
  get isSpent(): boolean {
    const { loop, requests } = this.tab;
    const isPresence = ({ purpose }: InFlight) =>
      purpose.kind === 'question' && !purpose.callback && purpose.question.kind === 'lock';
    return loop.isIdle && loop.timers.live.size === 0 && [...requests.inFlight.values()].every(isPresence);
  }

  /** Takes what another tab of the context has stored. Call it before `readStorage` shows the change. */
  storageChanged(change: StorageChange): void {
    receiveStorageChange(this.tab, change);
  }

  /** The tab and its popups. */
  get windows(): TopWindow[] {
    return this.tab.page.tops.map(({ id }) => this.window(id));
  }

  /** Milliseconds on the page's own clock. */
  get now(): number {
    return this.tab.loop.now;
  }

  /** How many requests are in flight, less sockets and event streams. */
  get openRequests(): number {
    return this.tab.requests.open;
  }

  /** Why the current page's scripts have been stopped, if they have. */
  get scriptsStopped(): string | null {
    return this.tab.page.guest.stopped;
  }

  get isLayoutCutOff(): boolean {
    return this.tab.page.isLayoutCutOff;
  }

  /** Notes that style or layout was stopped in mid-work, and is in no state to be asked again. */
  cutOffLayout(): void {
    this.tab.page.isLayoutCutOff = true;
    this.warn('LAYOUT_LIMIT', 'style and layout ran out of time, so only the markup decides what is hidden');
  }

  warn(code: string, message: string): void {
    this.tab.warn(code, message);
  }

  retractWarnings(code: string): void {
    this.tab.warnings.retract(code);
  }

  navigate(url: string, window = this.top): void {
    const { tab } = this;
    this.runner.isAskingForFirstPage = tab.loop.now === 0 && tab.loop.isIdle && url.startsWith('http');
    tab.warnings.clear();
    window.navigate(url);
  }

  /** Takes back what the user has asked for, as far as it has not happened: input, scripts, and a load with no answer yet. */
  cancelActions(): void {
    const { loop, page, requests, evaluations } = this.tab;
    loop.dropActions();
    evaluations.clear();
    for (const frame of page.tops) {
      const purpose = frame.navigation && requests.inFlight.get(frame.navigation.request)?.purpose;
      if (purpose?.kind === 'navigation' && purpose.navigation.source === null) cancelNavigation(page, frame);
    }
  }

  /** Gives the tab another key for its random values, so that a copy draws its own. On a virtual clock, `Math.random` goes on as it would have. */
  reseed(seed: string): void {
    this.tab.deadline = Number.POSITIVE_INFINITY;
    const { random, page, isAnchored } = this.tab;
    random.seed = seed;
    for (const { id, context } of isAnchored ? page.scopes.values() : []) if (context) page.guest.call('reseed', id);
  }

  scrollDown(): boolean {
    return this.top.scrollDown();
  }

  evaluate(source: string): number {
    return this.top.evaluate(source);
  }

  takeEvaluation(id: number): Evaluation | null {
    const outcome = this.tab.evaluations.get(id)?.outcome ?? null;
    if (outcome) this.tab.evaluations.delete(id);
    return outcome;
  }

  receive(event: NetworkEvent): void {
    this.tab.virtualClock.resume();
    this.tab.requests.receive(event);
  }

  /** A patient run returns `busy` whenever the tree has changed or an evaluation has ended, for the caller to look. */
  run(limits: RunLimits): RunState {
    return this.runner.run(limits);
  }

  /** Does the caller's own work on the page as one task, now. If it reaches a limit, the page's scripts end and it throws. */
  perform<T>(work: () => T, timeLeftMs: number): T {
    return this.runner.perform(work, timeLeftMs);
  }

  close(): void {
    this.tab.page.guest.dispose();
    this.tab.requests.abortAll();
    for (const database of databasesOf(this.tab)) releaseLock(this.tab, database);
  }
}

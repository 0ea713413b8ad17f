import type { Viewport } from '@lb/css';
import { NONE, type NodeId } from '@lb/dom';
import type { Matrix, Rect } from '@lb/layout';
import type { Protocol } from 'devtools-protocol';
import type { InspectionRequest } from '../../bridge/inspection.js';
import { followStyles } from '../animations/style-changes.js';
import { matrixOfFrame } from '../cssom/coordinates.js';
import { scrollIntoView } from '../cssom/geometry-ops.js';
import { collectGarbage } from '../dom/collector.js';
import { parseInside } from '../dom/markup-ops.js';
import { ensureValidity, preInsert, replaceData } from '../dom/mutation.js';
import { focusableArea } from '../html/focus.js';
import { hitTest } from '../input/hit-testing.js';
import { abortLoading, type DocumentLoad } from '../loading/document-loader.js';
import { rewriteImports } from '../loading/modules.js';
import { childFrames, discardScope } from '../navigation/frames.js';
import { cancelNavigation, mayUnload, navigate } from '../navigation/navigate.js';
import { ERROR_PAGE, type Frame, serializeOrigin, topOf } from '../scope.js';
import type { Tab } from '../tab.js';
import { act } from '../time/actions.js';
import type { Action } from '../time/task.js';

/** A frame as it is now. Ids of frames that it has none of are 0. */
export interface FrameInfo {
  readonly id: number;
  readonly top: number;
  readonly parent: number;
  readonly opener: number;
  readonly element: NodeId;
  readonly name: string;
  readonly url: string;
  /** On an error page, the URL that did not load. */
  readonly unreachableUrl?: string;
  readonly origin: string;
  /** Names its window in an `InspectionRequest`. */
  readonly scope: number;
  readonly document: NodeId;
  /** It still shows the blank document that it was made with. */
  readonly isInitial: boolean;
  readonly isNavigating: boolean;
  readonly phase: DocumentLoad['phase'];
}

/** What is longer is a driver's own library, which has every word. */
const LONGEST_USER_SCRIPT = 5000;

/** A script that starts a transition or an animation may then watch it run, so its page is no longer taken at rest. */
function speaksOfAnimations(request: InspectionRequest): boolean {
  const texts =
    'source' in request ? [request.source, ...('args' in request ? request.args.map(({ value }) => value) : [])] : [];
  return texts.some(
    (text) => typeof text === 'string' && text.length < LONGEST_USER_SCRIPT && /\b(transition|animation)/.test(text),
  );
}

/** A debugger's reach into a group: any frame, worker and node. What changes the page belongs inside `WindowGroup.perform`. */
export class Inspector {
  /** Use `WindowGroup.inspector`. */
  constructor(private readonly tab: Tab) {}

  frame(id: number): FrameInfo | undefined {
    const { page } = this.tab;
    const frame = page.frames.get(id);
    if (!frame) return undefined;
    const { window, element, name } = frame;
    return {
      id,
      top: topOf(frame).id,
      parent: frame.parent?.id ?? 0,
      opener: frame.opener?.id ?? 0,
      element,
      name,
      url: page.urlOf(window),
      unreachableUrl: page.urlOf(window) === ERROR_PAGE ? frame.entry.url : undefined,
      origin: serializeOrigin(window.origin),
      scope: window.id,
      document: window.document,
      isInitial: window.isInitial,
      isNavigating: frame.navigation !== null,
      phase: window.load.phase,
    };
  }

  childrenOf(id: number): number[] {
    const frame = this.tab.page.frames.get(id);
    return frame ? childFrames(this.tab.page, frame).map((child) => child.id) : [];
  }

  /** The frame that shows a node's document. */
  frameOfNode(node: NodeId): number {
    return this.tab.page.windowOf(node)?.frame.id ?? 0;
  }

  /** The frame inside a frame element. */
  frameIn(element: NodeId): number {
    return this.tab.page.frameOf(element)?.id ?? 0;
  }

  urlOfScope(id: number): string {
    const scope = this.tab.page.scopes.get(id);
    return scope ? this.tab.page.urlOf(scope) : '';
  }

  collectGarbage(): void {
    collectGarbage(this.tab.page);
  }

  stopWorker(id: number): void {
    const scope = this.tab.page.scopes.get(id);
    if (scope?.kind === 'worker') discardScope(this.tab.page, scope);
  }

  /** The page's frames on the stack, if a script is running. */
  currentStack(): Protocol.Runtime.StackTrace | undefined {
    const { guest } = this.tab.page;
    return guest.depth > 0 ? JSON.parse(guest.call('currentStack') ?? '{"callFrames":[]}') : undefined;
  }

  viewportOf(id: number): Viewport {
    return this.tab.page.viewportOf(this.record(id).window);
  }

  /** How many requests of a frame's window are in flight, sockets and streams aside. */
  requestsOf(id: number): number {
    const scope = this.tab.page.frames.get(id)?.window.id;
    return [...this.tab.requests.inFlight.values()].filter((each) => each.scope === scope && !each.conversation).length;
  }

  /** The scripts that the page has loaded, by URL. */
  sources(): Iterable<readonly [url: string, texts: readonly string[]]> {
    return this.tab.page.sources.texts;
  }

  /** The bytes of the script heap that are in use, and that it has taken. */
  heap(): { used: number; total: number } {
    return this.tab.page.guest.heap();
  }

  /** The answer comes to `Embedder.inspection` under `token`, during this call unless it awaits a promise. */
  ask(token: number, request: InspectionRequest): void {
    const { page, embedder } = this.tab;
    const { guest } = page;
    const scope = page.scopes.get(request.context.scope);
    if (guest.stopped || !scope || (!guest.isRunning && request.kind.startsWith('release'))) {
      const error = guest.stopped
        ? `The page's scripts were stopped: ${guest.stopped}`
        : 'Cannot find context with specified id';
      embedder.inspection?.({ kind: 'answer', token, answer: request.kind.startsWith('release') ? {} : { error } });
      return;
    }
    if (scope.kind === 'window' && speaksOfAnimations(request)) followStyles(page, scope);
    const source = 'source' in request ? rewriteImports(request.source, page.baseUrlOf(scope)) : undefined;
    guest.call('inspect', token, JSON.stringify({ ...request, source: undefined }), source);
  }

  /** Does now, in any frame, what `TopWindow` would queue. */
  act(id: number, action: Action): void {
    act(this.tab.page, this.record(id), action);
  }

  navigate(id: number, url: string, referrer?: string): void {
    const frame = this.record(id);
    navigate(this.tab.page, frame, { url, source: url.startsWith('javascript:') ? frame.window : null, referrer });
  }

  /** Fires `beforeunload`, and asks the user if the page objects. */
  mayUnload(id: number): boolean {
    return mayUnload(this.tab.page, this.record(id));
  }

  stopLoading(id: number): void {
    const { page } = this.tab;
    const frame = this.record(id);
    cancelNavigation(page, frame);
    if (frame.window.load.phase !== 'complete') abortLoading(page, frame.window);
    for (const child of this.childrenOf(id)) this.stopLoading(child);
  }

  /** Makes a tab's first blank document a page in its own right, which history keeps. */
  keepBlank(id: number): void {
    this.record(id).window.isInitial = false;
  }

  /** Forgets every history entry of a tab but the current one. */
  resetHistory(id: number): void {
    const frame = this.record(id);
    frame.entry = { ...frame.entry, step: 0 };
    Object.assign(frame, { entries: [frame.entry], historyStep: 0 });
    for (const child of this.childrenOf(id)) this.resetHistory(child);
  }

  /** Puts a real clock on virtual time for good, and lets it run for so many milliseconds. */
  grantTime(ms: number, waitsForNetwork: boolean): void {
    const { loop, virtualClock } = this.tab;
    virtualClock.budget = { until: loop.read() + ms, waitsForNetwork };
    loop.realStart = null;
  }

  get hasSpentTime(): boolean {
    const { loop, virtualClock } = this.tab;
    return loop.now >= (virtualClock.budget?.until ?? Number.POSITIVE_INFINITY);
  }

  /** From a frame's viewport to that of its tab or popup. */
  matrixOf(id: number): Matrix {
    return matrixOfFrame(this.tab.page, this.record(id));
  }

  hitTest(id: number, x: number, y: number): NodeId {
    return hitTest(this.tab.page, this.record(id), x, y);
  }

  isFocusable(element: NodeId): boolean {
    return focusableArea(this.tab.page, element) !== NONE;
  }

  scrollIntoViewIfNeeded(node: NodeId, part?: Rect): void {
    scrollIntoView(this.tab.page, node, 'if-needed', 'if-needed', part);
  }

  /** Parses markup as it would be read inside a node, into a fragment. */
  parse(context: NodeId, markup: string): NodeId {
    return parseInside(this.tab.page, context, markup, false);
  }

  /** These two do what the DOM's own methods do, ranges and observers included. */
  insert(parent: NodeId, node: NodeId, before = NONE): void {
    ensureValidity(this.tab.page.dom, parent, node, before);
    preInsert(this.tab.page, parent, node, before);
  }

  setData(node: NodeId, data: string): void {
    const { page } = this.tab;
    replaceData(page, node, 0, page.dom.data(node).length, data);
  }

  private record(id: number): Frame {
    const frame = this.tab.page.frames.get(id);
    if (!frame) throw new Error('No frame with given id found');
    return frame;
  }
}

import { elementById, filterElements, NONE, type NodeId, rootOf } from '@lb/dom';
import { indexedFrames } from '../navigation/frames.js';
import type { Page } from '../page.js';
import type { WindowRecord } from '../scope.js';

type Holder = 'window' | 'document';

const NAMED_ON_WINDOW = new Set(['embed', 'form', 'img', 'object']);

/** The names under which an element is a property of its window or document. */
function namesOf(holder: Holder, tag: string, id: string | null, name: string | null): (string | null)[] {
  const isNamed = NAMED_ON_WINDOW.has(tag);
  if (holder === 'window') return [id, isNamed ? name : null];
  return isNamed || tag === 'iframe' ? [tag === 'object' || (tag === 'img' && name) ? id : null, name] : [];
}

export interface Names {
  readonly counts: Record<Holder, Map<string, number>>;
  frames: string[];
}

/**
 * Keeps the guest told which names `window.x` and `document.x` answer to. A proxy could look them up on demand, but
 * behind the global object it would turn every undeclared variable's ReferenceError into undefined.
 */
export class NamedProperties {
  private readonly changedFrames = new Set<WindowRecord>();

  constructor(private readonly page: Page) {}

  /** Begins to report for a window that has got its script context or a new document. */
  start(window: WindowRecord): void {
    const { dom } = this.page;
    window.names = { counts: { window: new Map(), document: new Map() }, frames: [] };
    for (const element of filterElements(dom, window.document, (each) => dom.attributes(each).length > 0)) {
      this.track(window, element, 1);
    }
    this.framesChanged(window);
  }

  track(window: WindowRecord, element: NodeId, delta: 1 | -1): void {
    const { dom } = this.page;
    const id = dom.attribute(element, 'id');
    const name = dom.attribute(element, 'name');
    if (id || name) this.count(window, element, id, name, delta);
  }

  attributeChanged(element: NodeId, attribute: 'id' | 'name', oldValue: string | null): void {
    const { dom } = this.page;
    const window = dom.isConnected(element) ? this.page.windowOf(element) : undefined;
    if (!window?.context) return;
    this.track(window, element, 1);
    const before = (each: string) => (each === attribute ? oldValue : dom.attribute(element, each));
    this.count(window, element, before('id'), before('name'), -1);
  }

  framesChanged(window: WindowRecord): void {
    if (!window.context) return;
    this.changedFrames.add(window);
    this.page.isDirty = true;
  }

  /** Reports the indices and names of frames, which are worked out once for any number of changes. */
  publish(): void {
    if (this.changedFrames.size === 0) return;
    for (const window of this.changedFrames) {
      const names = window.names as Names;
      const frames = indexedFrames(this.page, window).flatMap(({ name }, index) => [String(index), name]);
      for (const name of frames) this.add(window, 'window', name, 1);
      for (const name of names.frames) this.add(window, 'window', name, -1);
      names.frames = frames;
    }
    this.changedFrames.clear();
  }

  /** The element of this id, if nothing else answers to the name, which is nearly always so. */
  onlyElement(window: WindowRecord, holder: Holder, name: string): NodeId {
    const isOnly = holder === 'window' && window.names?.counts.window.get(name) === 1;
    return isOnly ? elementById(this.page.dom, window.document, name) : NONE;
  }

  /** The elements that answer to a name, in tree order. */
  elements(window: WindowRecord, holder: Holder, name: string): NodeId[] {
    const { dom } = this.page;
    return filterElements(dom, window.document, (element) =>
      namesOf(holder, dom.tag(element), dom.attribute(element, 'id'), dom.attribute(element, 'name')).includes(name),
    );
  }

  private count(window: WindowRecord, element: NodeId, id: string | null, name: string | null, delta: number): void {
    const { dom } = this.page;
    if (rootOf(dom, element) !== window.document) return;
    for (const holder of ['window', 'document'] as const) {
      for (const each of namesOf(holder, dom.tag(element), id, name)) this.add(window, holder, each, delta);
    }
  }

  private add(window: WindowRecord, holder: Holder, name: string | null, delta: number): void {
    const counts = window.names?.counts[holder];
    if (!name || !counts) return;
    const before = counts.get(name) ?? 0;
    if (before + delta > 0) counts.set(name, before + delta);
    else counts.delete(name);
    if (before > 0 !== counts.has(name)) this.page.notify(['name', window.id, holder, name, counts.has(name)]);
  }
}

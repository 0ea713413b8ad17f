import { NONE } from '@lb/dom';
import {
  activeWindow,
  boolean,
  bytes,
  element,
  fail,
  nullable,
  number,
  oneOf,
  op,
  string,
  window,
} from '../bridge/op.js';
import { spliceBody } from '../file/held-files.js';
import { abortLoading, advanceSoon } from '../loading/document-loader.js';
import type { Page } from '../page.js';
import { type Frame, sandboxAllows, serializeOrigin, topOf, type WindowRecord } from '../scope.js';
import { originOfUrl } from './commit.js';
import { ancestorsOf, closeTop, createFrame, hasRoomForFrame, indexedFrames } from './frames.js';
import { canRewrite, rewriteUrl, usedSteps } from './history.js';
import { cancelNavigation, navigate } from './navigate.js';
import { announceNavigation, navigationCommitted } from './navigation-api.js';

/** https://html.spec.whatwg.org/#the-rules-for-choosing-a-navigable */
function chooseFrame(
  page: Page,
  { frame }: WindowRecord,
  name: string,
  keepOpener: boolean,
  url: string,
): Frame | undefined {
  const keyword = name.toLowerCase();
  if (keyword === '' || keyword === '_self') return frame;
  if (keyword === '_parent') return frame.parent ?? frame;
  if (keyword === '_top') return topOf(frame);
  const named = [frame, ...page.frames.values()].find((other) => other.name === name);
  if (named || !sandboxAllows(frame, 'popups') || !hasRoomForFrame(page, frame)) return named;
  const popup = createFrame(page, null, NONE, frame);
  popup.name = keyword === '_blank' ? '' : name;
  if (!keepOpener) popup.opener = null;
  page.tab.tell({ kind: 'popup', frame: popup.id, opener: frame.id, url, name });
  return popup;
}

function mayNavigate(source: WindowRecord, target: Frame): boolean {
  return !ancestorsOf(source.frame).includes(target) || sandboxAllows(source.frame, 'top-navigation');
}

export const navigationOps = {
  frameOfWindow: op([window], (_page, owner) => owner?.frame.id ?? 0),
  frameOfElement: op([element], (page, container) => page.frameOf(container)?.id ?? 0),
  windowOfFrame: op([number], (page, frame) => page.frames.get(frame)?.window.id ?? 0),
  /** A frame's window if it has this serialized origin, which no opaque one matches. */
  successorOf: op([number, string], (page, frame, origin) => {
    const owner = page.frames.get(frame)?.window;
    return owner?.origin === origin ? owner.id : 0;
  }),
  ancestorOrigins: op([window], (_page, owner) =>
    JSON.stringify(owner ? ancestorsOf(owner.frame).map((frame) => serializeOrigin(frame.window.origin)) : []),
  ),
  relatedFrame: op([number, oneOf('parent', 'top', 'opener')], (page, id, relation) => {
    const frame = page.frames.get(id);
    if (!frame) return 0;
    return (
      (relation === 'top' ? topOf(frame) : relation === 'parent' ? (frame.parent ?? frame) : frame.opener)?.id ?? 0
    );
  }),
  /** The ids of a frame's children, or the child of this name, as JSON. */
  childFrames: op([number, nullable(string)], (page, id, name) => {
    const owner = page.frames.get(id)?.window;
    const frames = owner ? indexedFrames(page, owner) : [];
    return JSON.stringify(frames.filter((frame) => name === null || frame.name === name).map((frame) => frame.id));
  }),
  /** The element of a window's frame, for lb's own use. */
  containerOfWindow: op([window], (_page, owner) => owner?.frame.element ?? NONE),
  /** The same, if its document has the window's origin. */
  frameElement: op([window], (_page, owner) =>
    owner && owner.frame.parent?.window.origin === owner.origin ? owner.frame.element : NONE,
  ),
  /** Whether `observer` may script what a frame shows now; with `lasting`, also what it is loading. */
  canAccessFrame: op([window, number, boolean], (page, observer, id, lasting) => {
    const frame = page.frames.get(id);
    if (!observer || frame?.window.origin !== observer.origin) return false;
    const next = lasting && frame.window !== observer ? frame.navigation?.url : undefined;
    return next === undefined || next.startsWith('about:') || originOfUrl(page, next) === observer.origin;
  }),
  frameName: op([window], (_page, owner) => owner?.frame.name ?? ''),
  setFrameName: op([window, string], (page, owner, name) => {
    if (!owner) return;
    owner.frame.name = name;
    if (owner.frame.parent) page.names.framesChanged(owner.frame.parent.window);
  }),
  disownOpener: op([window], (_page, owner) => {
    if (owner) owner.frame.opener = null;
  }),
  chooseFrame: op(
    [window, string, boolean, string],
    (page, source, name, keepOpener, url) => (source && chooseFrame(page, source, name, keepOpener, url)?.id) ?? 0,
  ),
  closeFrame: op([number], (page, id) => {
    const frame = page.frames.get(id);
    if (frame && !frame.parent && frame.id !== page.tab.firstFrame) closeTop(page, frame);
  }),

  navigate: op(
    [window, number, string, oneOf('push', 'replace', 'reload'), nullable(string), nullable(bytes), nullable(string)],
    (page, source, id, url, history, type, own, splices) => {
      const frame = page.frames.get(id);
      if (!source || !frame) return;
      if (!mayNavigate(source, frame)) fail('SecurityError', 'A sandboxed frame cannot navigate its ancestors.');
      if (!frame.parent && frame !== topOf(source.frame))
        page.tab.warn('POPUP', `the page opened ${url} in another window`);
      const body = spliceBody(page, own, splices);
      const post = type !== null && body ? { type, body } : undefined;
      navigate(page, frame, { url: new URL(url).href, source, history, post });
    },
  ),
  /** https://html.spec.whatwg.org/#downloading-hyperlinks. Another origin decides for itself what is a download. */
  download: op([window, string, string], (page, source, url, name) => {
    if (!source || !sandboxAllows(source.frame, 'downloads')) return;
    if (!page.tab.options.downloads) return page.tab.warn('UNSUPPORTED', `the page tried to download ${url}`);
    const isOwn = url.startsWith('data:') || originOfUrl(page, url) === source.origin || page.blobUrls.has(url);
    navigate(page, source.frame, { url: new URL(url).href, source, download: isOwn ? name : undefined });
  }),
  stopLoading: op([window], (page, owner) => {
    if (!owner) return;
    const { frame } = owner;
    const wasLoading = frame.navigation !== null || owner.load.phase !== 'complete';
    cancelNavigation(page, frame);
    if (owner.load.phase !== 'complete') abortLoading(page, owner);
    if (wasLoading) page.tab.tell({ kind: 'stopped', frame: frame.id });
    if (wasLoading && frame.parent) advanceSoon(page, frame.parent.window);
  }),

  historyLength: op([activeWindow], (page, owner) => usedSteps(page, owner.frame).length),
  historyState: op([activeWindow], (_page, owner) => owner.frame.entry.state),
  traverseHistory: op([activeWindow, number], (page, owner, delta) =>
    page.tab.loop.queue({ kind: 'traverse', scope: owner.id, delta }),
  ),
  /** https://html.spec.whatwg.org/#shared-history-push/replace-state-steps */
  changeHistory: op([activeWindow, nullable(string), string, boolean], (page, owner, written, state, push) => {
    const current = new URL(page.urlOf(owner));
    const url = written ? URL.parse(written, page.baseUrlOf(owner)) : current;
    if (!url || !canRewrite(current, url)) {
      fail('SecurityError', `A history entry for '${written}' cannot be made in a document at '${current.href}'.`);
    }
    const type = push && !owner.isInitial ? 'push' : 'replace';
    if (
      announceNavigation(page, owner, { type, url: url.href, isSameDocument: true, isByHistory: true }).outcome ===
      'cancel'
    )
      return;
    rewriteUrl(page, owner, { url: url.href, state, navigationState: null }, type === 'push');
    navigationCommitted(page, owner);
  }),
};

// The host's side of https://html.spec.whatwg.org/#navigation-api. None of it runs until a script has read `navigation`.
import type { NavigationEntry, NavigationPlan, NavigationVerdict } from '../../bridge/navigation.js';
import { activeWindow, nullable, number, op, string, window } from '../bridge/op.js';
import { scrollTo } from '../cssom/geometry-ops.js';
import type { Page } from '../page.js';
import { topOf, type WindowRecord } from '../scope.js';
import { scrollToFragment } from './fragment.js';
import { canRewrite, type HistoryEntry, usedSteps } from './history.js';

const UNHEARD: NavigationVerdict = { outcome: 'proceed', state: null };

const isWatched = (window: WindowRecord) =>
  window.watchesNavigations && !window.isInitial && !window.origin.startsWith('null');

type Plan = Pick<NavigationPlan, 'type' | 'url' | 'isSameDocument' | 'key' | 'download'> & {
  readonly isByHistory?: boolean;
};

/** Fires `navigate`, and gives what the page has decided. */
export function announceNavigation(page: Page, window: WindowRecord, plan: Plan): NavigationVerdict {
  if (!isWatched(window)) return UNHEARD;
  const [from, to] = [new URL(page.urlOf(window)), new URL(plan.url)];
  const canIntercept = canRewrite(from, to) && (plan.type !== 'traverse' || plan.isSameDocument);
  const isHashChange =
    plan.isSameDocument &&
    !plan.isByHistory &&
    from.href !== to.href &&
    from.href.split('#')[0] === to.href.split('#')[0];
  const json = page.guest.call(
    'announceNavigation',
    window.id,
    JSON.stringify({ ...plan, canIntercept, isHashChange }),
  );
  const verdict = json === undefined ? UNHEARD : (JSON.parse(json) as NavigationVerdict);
  return page.isActive(window) ? verdict : { ...verdict, outcome: 'cancel' };
}

/** Follows a navigation that was announced, and has kept the document. */
export function navigationCommitted(page: Page, window: WindowRecord): void {
  if (isWatched(window)) page.guest.call('navigationCommitted', window.id);
}

/** The entries round the current one that have its origin. */
function entriesOf({ frame, origin }: WindowRecord): HistoryEntry[] {
  const isForeign = (entry: HistoryEntry) => entry !== frame.entry && URL.parse(entry.url)?.origin !== origin;
  const at = frame.entries.indexOf(frame.entry);
  const end = frame.entries.findIndex((entry, index) => index > at && isForeign(entry));
  return frame.entries.slice(frame.entries.slice(0, at).findLastIndex(isForeign) + 1, end < 0 ? undefined : end);
}

export const navigationApiOps = {
  watchNavigations: op([window], (_page, owner) => {
    if (owner) owner.watchesNavigations = true;
  }),
  navigationEntries: op([window], (_page, owner) => {
    const entries = owner && isWatched(owner) ? entriesOf(owner) : [];
    const describe = ({ url, key, id, navigationState: state, document }: HistoryEntry): NavigationEntry => ({
      ...{ url, key, id, state },
      isSameDocument: document === owner?.frame.entry.document,
    });
    return JSON.stringify({
      entries: entries.map(describe),
      current: owner ? entries.indexOf(owner.frame.entry) : -1,
    });
  }),
  setNavigationState: op([activeWindow, nullable(string)], (_page, { frame }, state) => {
    frame.entry.navigationState = state;
  }),
  traverseToEntry: op([activeWindow, number], (page, owner, key) => {
    const steps = usedSteps(page, owner.frame);
    const entry = entriesOf(owner).find((each) => each.key === key);
    const delta = entry
      ? steps.indexOf(entry.step) - steps.findLastIndex((step) => step <= topOf(owner.frame).historyStep)
      : 0;
    if (delta !== 0) page.tab.loop.queue({ kind: 'traverse', scope: owner.id, delta });
  }),
  scrollForNavigation: op([activeWindow], (page, owner) => {
    if (page.layoutOf(owner).hasGeometry) scrollTo(page, owner.document, 0, 0);
    scrollToFragment(page, owner);
  }),
};

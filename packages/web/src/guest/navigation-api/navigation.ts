// https://html.spec.whatwg.org/#navigation-api. The host keeps the entries, and asks here before any navigation.

import type { NavigationEntry, NavigationPlan, NavigationVerdict } from '../../bridge/navigation.js';
import { Impl } from '../bindings/impl.js';
import { AbortSignalImpl } from '../dom/abort.js';
import type { ElementImpl } from '../dom/element.js';
import { createEvent } from '../dom/event.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { resolveIn } from '../fetch/exchange.js';
import { parseFormData } from '../fetch/parse-form-data.js';
import { type Bytes, read } from '../file/held-bytes.js';
import { FormDataImpl } from '../forms/form-data.js';
import { host } from '../host.js';
import { focusedIn, moveFocus } from '../html/focus.js';
import { serialize, toText } from '../html/structured-clone.js';
import { WindowImpl } from '../html/window.js';
import { activationOf } from '../input/activation.js';
import { describeThrown } from '../script/errors.js';
import { domException } from '../webidl/dom-exception.js';
import { NavigationDestinationImpl, NavigationHistoryEntryImpl } from './entries.js';
import type { NavigateEventImpl } from './navigate-event.js';

type Entry = NavigationHistoryEntryImpl;

/** A promise of the page's own, since a copy would settle a microtask late and out of order. */
class Outcome<T> {
  readonly promise: Promise<T>;
  private settle: ((value: never) => void)[] = [];

  /** A page that never looks at a quiet one is not told of its rejection. */
  constructor(
    private readonly window: WindowImpl,
    isQuiet: boolean,
  ) {
    this.promise = new window.world.builtIns.Promise<T>((...settle) => {
      this.settle = settle;
    });
    if (isQuiet) Promise.prototype.then.call(this.promise, undefined, () => undefined);
  }

  resolve(value: T): void {
    this.settle[0](this.window.world.expose(value) as never);
  }

  reject(error: unknown): void {
    this.settle[1](this.window.world.expose(error) as never);
  }
}

/** What a call of one of the methods has asked for, and waits to hear. */
class Tracker {
  readonly committed: Outcome<Entry>;
  readonly finished: Outcome<Entry>;
  state: string | null | undefined;

  constructor(
    window: WindowImpl,
    readonly info: unknown,
  ) {
    this.committed = new Outcome(window, false);
    this.finished = new Outcome(window, true);
  }

  get result(): object {
    return { committed: this.committed.promise, finished: this.finished.promise };
  }

  fail(error: unknown): void {
    this.committed.reject(error);
    this.finished.reject(error);
  }
}

export class NavigationTransitionImpl extends Impl {
  readonly committed = Promise.resolve();

  constructor(
    readonly navigationType: string,
    readonly from: Entry | null,
    readonly to: NavigationDestinationImpl,
    readonly outcome: Outcome<undefined>,
  ) {
    super();
  }

  get finished(): Promise<undefined> {
    return this.outcome.promise;
  }
}

/** The link or form that the navigation which is being started comes from. */
export const navigationSource: { current?: { element: ElementImpl; post?: { type: string; body: Bytes } } } = {};

const abortError = () => domException('AbortError', 'The navigation was aborted.');

export class NavigationImpl extends EventTargetImpl {
  transition: NavigationTransitionImpl | null = null;
  private known: Entry[] = [];
  private current: Entry | null = null;
  private upcoming: Tracker | undefined;
  private readonly traversals = new Map<string, Tracker>();
  private ongoing: { readonly event: NavigateEventImpl; readonly tracker?: Tracker } | undefined;

  constructor(private readonly window: WindowImpl) {
    super();
    host.watchNavigations(window.id);
  }

  get currentEntry(): Entry | null {
    this.refresh();
    return this.current;
  }

  get canGoBack(): boolean {
    return (this.currentEntry?.index ?? 0) > 0;
  }

  get canGoForward(): boolean {
    return (this.currentEntry?.index ?? 0) < this.known.length - 1;
  }

  entries(): Entry[] {
    this.refresh();
    return this.known;
  }

  updateCurrentEntry({ state }: { state: unknown }): void {
    const from = this.currentEntry;
    if (!from) throw domException('InvalidStateError', 'There is no current entry.');
    host.setNavigationState(this.window.id, toText(serialize(state)));
    this.fire('currententrychange', { navigationType: null, from }, 'NavigationCurrentEntryChangeEvent');
  }

  navigate(written: string, { info, state, history }: { info?: unknown; state?: unknown; history: string }): object {
    return this.start(resolveIn(this.window, written), history === 'replace' ? 'replace' : 'push', info, state);
  }

  reload({ info, state }: { info?: unknown; state?: unknown }): object {
    return this.start(this.window.document.URL, 'reload', info, state);
  }

  traverseTo(key: string, { info }: { info?: unknown }): object {
    const entry = this.entries().find((each) => each.key === key);
    const tracker = this.traversals.get(key) ?? new Tracker(this.window, info);
    if (!entry) tracker.fail(domException('InvalidStateError', 'There is no such entry.'));
    else if (entry === this.current)
      for (const outcome of [tracker.committed, tracker.finished]) outcome.resolve(entry);
    else if (!this.traversals.has(key)) {
      this.traversals.set(key, tracker);
      host.traverseToEntry(this.window.id, entry.record.key);
    }
    return tracker.result;
  }

  back(options: { info?: unknown }): object {
    return this.traverseTo(this.entries()[(this.current?.index ?? 0) - 1]?.key ?? '', options);
  }

  forward(options: { info?: unknown }): object {
    return this.traverseTo(this.entries()[(this.current?.index ?? 0) + 1]?.key ?? '', options);
  }

  /** https://html.spec.whatwg.org/#inner-navigate-event-firing-algorithm */
  announce({
    type,
    url,
    key,
    isSameDocument,
    canIntercept,
    isHashChange,
    download,
  }: NavigationPlan): NavigationVerdict {
    const { window } = this;
    const entry = this.entries().find(({ record }) => record.key === key);
    const tracker = entry ? this.traversals.get(entry.key) : this.upcoming;
    const { current: source } = navigationSource;
    this.upcoming = navigationSource.current = undefined;
    this.traversals.delete(entry?.key ?? '');
    this.abort(abortError());
    const state =
      entry?.record.state ??
      tracker?.state ??
      (type === 'reload' || (isHashChange && !tracker) ? this.current?.record.state : null) ??
      null;
    const event = createEvent('NavigateEvent', 'navigate', {
      cancelable: type !== 'traverse' || isSameDocument,
      navigationType: type,
      destination: new NavigationDestinationImpl(window, url, isSameDocument, state, entry),
      canIntercept,
      userInitiated: !!source && activationOf(window).isActive,
      hashChange: isHashChange,
      signal: new AbortSignalImpl(),
      formData: source?.post ? new FormDataImpl(parseFormData(read(source.post.body), source.post.type)) : null,
      downloadRequest: download ?? null,
      info: tracker?.info,
      sourceElement: source?.element ?? null,
    }) as NavigateEventImpl;
    this.ongoing = { event, tracker };
    if (!this.dispatch(event) && this.ongoing?.event === event) this.abort(abortError());
    if (event.signal.aborted) return { outcome: 'cancel', state };
    if (event.interception)
      this.transition = new NavigationTransitionImpl(type, this.current, event.destination, new Outcome(window, true));
    return { outcome: event.interception ? 'intercept' : 'proceed', state };
  }

  /** The navigation that was last announced has been made, and the document has stayed. */
  commit(): void {
    const { ongoing, window } = this;
    if (!ongoing) return;
    const { event, tracker } = ongoing;
    const [from, before] = [this.current, this.known];
    const entry = this.currentEntry as Entry;
    const focused = focusedIn(window);
    tracker?.committed.resolve(entry);
    this.fire(
      'currententrychange',
      { navigationType: event.navigationType, from },
      'NavigationCurrentEntryChangeEvent',
    );
    for (const gone of before.filter(({ index }) => index < 0)) gone.fire('dispose');
    const handled = event.interception?.handlers.map(async (handler) => window.call(handler, undefined)) ?? [];
    if (handled.length === 0) handled.push(Promise.resolve());
    const finish = () => {
      if (this.ongoing !== ongoing) return;
      const { transition } = this;
      this.ongoing = undefined;
      if (event.interception?.scrolls) event.scroll();
      if (event.interception?.resetsFocus && focusedIn(window) === focused)
        moveFocus(window, host.autofocusCandidate(window.document.nodeId));
      tracker?.finished.resolve(entry);
      this.fire('navigatesuccess');
      transition?.outcome.resolve(undefined);
      if (this.transition === transition) this.transition = null;
    };
    Promise.all(handled).then(window.step(finish), (error) => this.ongoing === ongoing && this.abort(error));
  }

  private abort(error: unknown): void {
    const { ongoing, transition } = this;
    if (!ongoing) return;
    this.ongoing = undefined;
    const exposed = this.window.world.expose(error);
    ongoing.event.signal.signalAbort(exposed);
    ongoing.tracker?.fail(exposed);
    this.fire(
      'navigateerror',
      { error: exposed, message: `Uncaught ${describeThrown(exposed).message}` },
      'ErrorEvent',
    );
    transition?.outcome.reject(exposed);
    if (this.transition === transition) this.transition = null;
  }

  private start(url: string | null, history: 'push' | 'replace' | 'reload', info: unknown, state: unknown): object {
    const { window } = this;
    const tracker = new Tracker(window, info);
    try {
      if (url === null) throw domException('SyntaxError', 'The URL is not valid.');
      tracker.state = state === undefined ? null : toText(serialize(state));
      if (!host.isActive(window.id)) throw domException('InvalidStateError', 'The document is not active.');
      this.upcoming = tracker;
      host.navigate(window.id, window.frameId, url, history, null, null, null);
      if (this.upcoming === tracker) throw abortError();
    } catch (error) {
      tracker.fail(error);
    }
    this.upcoming = undefined;
    return tracker.result;
  }

  private refresh(): void {
    const { entries, current } = JSON.parse(host.navigationEntries(this.window.id)) as {
      entries: NavigationEntry[];
      current: number;
    };
    const old = new Map(this.known.map((entry) => [entry.record.id, Object.assign(entry, { index: -1 })]));
    this.known = entries.map((record, index) =>
      Object.assign(old.get(record.id) ?? new NavigationHistoryEntryImpl(this.window, record), { record, index }),
    );
    this.current = this.known[current] ?? null;
  }
}

export const navigationOf = (window: WindowImpl): NavigationImpl =>
  window.sameObject('navigation', () => new NavigationImpl(window));

/** @idl Window */
export class WindowNavigation extends WindowImpl {
  get navigation(): NavigationImpl {
    return navigationOf(this);
  }
}

// A frame's navigations and loading, told in the order that Chrome tells them.
import type { FrameInfo, PageEvent } from '@lb/web';
import { errorTextOf } from '../network/describe.js';
import { type Protocol, timestamp } from '../protocol/types.js';
import type { Call } from './call.js';
import { announceLoaded } from './domains/debugger.js';
import type { PageTarget } from './page-target.js';
import type { Session } from './session.js';

type Event<Kind> = PageEvent & { kind: Kind };

/** The network counts as idle after this long with no more than so many requests. */
const IDLE_MS = 500;
const IDLE_STATES = [
  ['networkAlmostIdle', 2],
  ['networkIdle', 0],
] as const;
const NAVIGATION_TYPES = {
  push: 'differentDocument',
  replace: 'differentDocument',
  reload: 'reload',
  traverse: 'historyDifferentDocument',
} as const;

export class FrameLife {
  readonly frameId: string;
  loader: string;
  /** When the current document reached each step of its life. */
  readonly reached = new Map<string, number>();
  /** The `Page.navigate` that waits for the navigation in progress. */
  navigateCall: { readonly session: Session; readonly call: Call<Protocol.Page.NavigateResponse> } | undefined;
  private readonly idleTimers = new Map<string, NodeJS.Timeout>();
  private isLoading = false;

  constructor(
    private readonly page: PageTarget,
    private readonly frame: number,
  ) {
    this.frameId = page.agent.idOf(frame);
    this.loader = `${this.frameId.slice(8)}${this.frameId.slice(0, 8)}`;
    if (frame === page.top)
      for (const name of ['commit', 'DOMContentLoaded', 'load']) this.reached.set(name, timestamp());
  }

  private get info(): FrameInfo {
    return this.page.agent.inspector.frame(this.frame) as FrameInfo;
  }

  describe(): Protocol.Page.Frame {
    const { url, unreachableUrl, origin, parent, element, name, document, isInitial, isNavigating } = this.info;
    const { agent } = this.page;
    const isLocal = /^http:\/\/(localhost|127\.|\[::1])/.test(origin);
    return {
      id: this.frameId,
      parentId: parent ? agent.idOf(parent) : undefined,
      loaderId: this.loader,
      name: parent ? name || (agent.nodes.dom.attribute(element, 'id') ?? '') : undefined,
      unreachableUrl,
      // By this, drivers tell a popup that has yet to get its page from one that is meant to be blank.
      url:
        isInitial && (isNavigating || agent.host.group.agenda.tasksRun === 0) ? (parent ? '' : ':') : url.split('#')[0],
      urlFragment: /#.*/s.exec(url)?.[0],
      domainAndRegistry: '',
      securityOrigin: origin === 'null' ? '://' : origin,
      mimeType: agent.nodes.dom.document(document).contentType,
      secureContextType: isLocal ? 'SecureLocalhost' : origin.startsWith('https:') ? 'Secure' : 'InsecureScheme',
      crossOriginIsolatedContextType: 'NotIsolated',
      gatedAPIFeatures: [],
    };
  }

  hear(event: PageEvent): void {
    const { page, frameId } = this;
    const isTop = this.frame === page.top;
    switch (event.kind) {
      case 'navigationStarted':
        this.start(event);
        break;
      case 'navigationAborted': {
        const errorText = event.fault ? errorTextOf(event.fault) : 'net::ERR_ABORTED';
        this.endNavigation(event.request, { errorText, isDownload: event.isDownload ?? false });
        if (this.info?.phase === 'complete') this.stopLoading();
        break;
      }
      case 'committed':
        this.commit(event);
        break;
      case 'movedWithinDocument':
        page.emit('Page', 'Page.navigatedWithinDocument', {
          frameId,
          url: event.url,
          navigationType: event.by === 'history' ? 'historyApi' : 'fragment',
        });
        page.reportAddress();
        break;
      case 'documentOpened':
        this.startLoading();
        this.restart();
        page.emit('Page', 'Page.documentOpened', { frame: this.describe() });
        break;
      case 'stopped':
        this.stopLoading();
        break;
      case 'contentLoaded':
        if (isTop) for (const { view } of page.sessions) view?.documentUpdated();
        if (isTop) page.emit('Page', 'Page.domContentEventFired', { timestamp: timestamp() });
        this.reach('DOMContentLoaded');
        this.auditMode();
        break;
      case 'loaded':
        page.reportAddress();
        if (isTop) page.emit('Page', 'Page.loadEventFired', { timestamp: timestamp() });
        for (const session of page.listeners('Debugger')) announceLoaded(session);
        this.reach('load');
        if (!this.info.isNavigating) this.stopLoading();
    }
  }

  stopLoading(): void {
    if (this.isLoading) this.page.emit('Page', 'Page.frameStoppedLoading', { frameId: this.frameId });
    this.isLoading = false;
  }

  /** Starts or calls off the waits after which the network counts as idle. */
  watchNetwork(): void {
    if (this.reached.has('networkIdle') || !this.reached.has('DOMContentLoaded')) return;
    const requests = this.page.agent.inspector.requestsOf(this.frame);
    for (const [name, most] of IDLE_STATES) {
      const timer = this.idleTimers.get(name);
      if (requests > most) {
        clearTimeout(timer);
        this.idleTimers.delete(name);
      } else if (!timer && !this.reached.has(name))
        this.idleTimers.set(
          name,
          setTimeout(() => this.reach(name), IDLE_MS),
        );
    }
  }

  forget(session: Session): void {
    if (this.navigateCall?.session === session) this.navigateCall = undefined;
  }

  end(): void {
    this.dispose();
    if (this.frame === this.page.top) this.page.agent.scripts.abandon(this.page);
    this.destroyContexts(true);
  }

  dispose(): void {
    for (const timer of this.idleTimers.values()) clearTimeout(timer);
    this.idleTimers.clear();
  }

  private start({ request, url, cause, history, isDownload }: Event<'navigationStarted'>): void {
    const { page, frameId } = this;
    if (this.info.isInitial) this.reached.clear();
    // Playwright waits for such a navigation to commit or for its request to fail, and a blob has no request.
    if (cause === 'page' && !isDownload && !url.startsWith('blob:')) {
      const reason = this.info.isInitial
        ? 'initialFrameNavigation'
        : history === 'reload'
          ? 'reload'
          : 'scriptInitiated';
      page.emit('Page', 'Page.frameRequestedNavigation', { frameId, reason, url, disposition: 'currentTab' });
    }
    page.emit('Page', 'Page.frameStartedNavigating', {
      frameId,
      url,
      loaderId: page.agent.idOf(request),
      navigationType: NAVIGATION_TYPES[history],
    });
    this.startLoading();
  }

  private startLoading(): void {
    if (!this.isLoading) this.page.emit('Page', 'Page.frameStartedLoading', { frameId: this.frameId });
    this.isLoading = true;
  }

  private endNavigation(request: number, outcome: Partial<Protocol.Page.NavigateResponse>): void {
    const { agent, id: target, top } = this.page;
    const loader = agent.idOf(request);
    this.navigateCall?.call.reply({ frameId: this.frameId, loaderId: loader, ...outcome });
    this.navigateCall = undefined;
    if (outcome.errorText) agent.post({ kind: 'navigationEnded', target, loader, outcome: 'aborted' });
    else this.loader = loader;
    if (!outcome.errorText && this.frame === top) this.page.issues = [];
  }

  private commit({ request }: Event<'committed'>): void {
    const { page, frame } = this;
    const { agent } = page;
    const isTop = frame === page.top;
    this.startLoading();
    this.endNavigation(request, { isDownload: false });
    this.destroyContexts(!isTop);
    if (isTop) {
      page.backlog = [];
      page.emit('Runtime', 'Runtime.executionContextsCleared');
    }
    this.restart();
    page.emit('Page', 'Page.frameNavigated', { frame: this.describe(), type: 'Navigation' });
    if (isTop) {
      page.reportAddress();
      for (const { view } of page.sessions) view?.documentUpdated();
    }
    agent.scripts.inWorld(page, frame, null);
    for (const session of page.sessions) {
      for (const { source, world, label } of session.initScripts.values())
        agent.scripts.runInit(session, agent.scripts.inWorld(page, frame, world, label), source);
    }
    agent.post({
      kind: 'navigationEnded',
      target: page.id,
      loader: this.loader,
      outcome: isTop ? 'newPage' : 'newFrame',
    });
  }

  private restart(): void {
    this.dispose();
    this.reached.clear();
    this.reach('init');
  }

  private destroyContexts(isAnnounced: boolean): void {
    const { contexts, agent } = this.page;
    for (const context of contexts) if (context.frame === this.frame) agent.scripts.destroy(context, isAnnounced);
  }

  private reach(name: string): void {
    const at = timestamp();
    this.reached.set(name === 'init' ? 'commit' : name, at);
    this.page.emit('lifecycle', 'Page.lifecycleEvent', {
      frameId: this.frameId,
      loaderId: this.loader,
      name,
      timestamp: at,
    });
  }

  private auditMode(): void {
    const { nodes } = this.page.agent;
    const { document, url } = this.info;
    const { mode } = nodes.dom.document(document);
    if (mode === 'no-quirks' || url.startsWith('about:')) return;
    const where = { documentNodeId: nodes.idOf(document), url, frameId: this.frameId, loaderId: this.loader };
    this.page.addIssue({
      code: 'QuirksModeIssue',
      details: { quirksModeIssueDetails: { isLimitedQuirksMode: mode !== 'quirks', ...where } },
    });
  }
}

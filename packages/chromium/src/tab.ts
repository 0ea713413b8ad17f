import { LbError } from '@lb/core';
import {
  type News,
  type PageListener,
  type PageSettings,
  type PageState,
  type PendingTimer,
  USER_AGENT,
} from '@lb/core/engine';
import type { ChromiumContext } from './context.js';
import { emulate } from './emulation.js';
import { trackTraits } from './in-page/traits.js';
import { trackWork } from './in-page/work.js';
import { type CDPSession, ifPossible, type Protocol, unlessGone } from './protocol.js';
import { Call } from './time/call.js';
import { Loading } from './time/loading.js';
import { Worlds } from './time/worlds.js';
import { Traffic } from './traffic.js';
import { Verdict } from './verdict.js';

function textOf({ value, unserializableValue, description, preview, type }: Protocol.Runtime.RemoteObject): string {
  if (value !== undefined) return `${value}`;
  if (!preview || !/^(Object|Array)/.test(description ?? '')) return unserializableValue ?? description ?? type;
  const values = preview.properties.map((each) => [
    each.name,
    each.type === 'string' ? JSON.stringify(each.value) : each.value,
  ]);
  return preview.subtype === 'array'
    ? `[${values.map(([, text]) => text)}]`
    : `{${values.map(([name, text]) => `"${name}":${text}`)}}`;
}

/** The sessions of one page and its frames, and what their events say about it. */
export class Tab {
  readonly traffic = new Traffic(this);
  readonly loading = new Loading(this);
  readonly worlds = new Worlds(this);
  readonly verdict = new Verdict(this);
  readonly state: Omit<PageState, 'warnings'> = { url: 'about:blank', status: 0 };
  readonly frames = new Set<string>();
  /** The frames that are in other processes. */
  readonly remoteFrames = new Map<string, CDPSession>();
  /** Those that the latest call has opened. */
  readonly popups = new Set<Tab>();
  listener: PageListener | undefined;
  loss: LbError | undefined;
  /** The call that led to it still ends well, with nothing left to read. */
  hasClosedItself = false;
  /** The call in progress, or the last. */
  call = new Call(0);
  /** When the user last gave the page an input, a script or an address. */
  actedAt = 0;
  /** With the type of each one's target. */
  private readonly sessions = new Map<CDPSession, string>();
  private readonly setUp: Promise<unknown>;

  constructor(
    readonly context: ChromiumContext,
    readonly session: CDPSession,
    readonly id: string,
    public settings: PageSettings,
  ) {
    this.setUp = this.add(session, 'page', id);
    session.on('Page.javascriptDialogOpening', (dialog) => this.track(this.answer(dialog)));
  }

  async ready(): Promise<void> {
    await this.setUp;
  }

  has(session: CDPSession): boolean {
    return this.sessions.has(session);
  }

  /** Whether an action of the user led to something, and not the loading of the page. */
  isByUser({ lineStart }: { lineStart: number }): boolean {
    return Math.min(lineStart, this.actedAt) > this.loading.movedAt;
  }

  /** As last reported. `since` is as for `Traffic.pending`. */
  timers(since?: number): PendingTimer[] {
    return [this.worlds, this.loading, ...this.traffic.pending(since)].flatMap(({ timers }) => timers);
  }

  get hasWorkers(): boolean {
    return [...this.sessions].some(([session, type]) => type === 'worker' && !session.detached);
  }

  /** Every command is sent at once, so that all are ahead of the driver's that lets the target run. */
  add(session: CDPSession, type: string, targetId: string): Promise<unknown> {
    for (const old of this.sessions.keys()) if (old.detached) this.sessions.delete(old);
    this.sessions.set(session, type);
    for (const part of [this.traffic, this.loading, this.worlds]) part.watch(session);
    this.listen(session);
    const commands: Promise<unknown>[] = [session.send('Runtime.enable'), session.send('Network.enable')];
    if (type === 'page' || type === 'iframe') {
      this.frames.add(targetId);
      if (type === 'iframe') this.remoteFrames.set(targetId, session);
      const userAgent = this.settings.userAgent === USER_AGENT ? this.context.userAgent : this.settings.userAgent;
      commands.push(
        session.send('Page.enable'),
        ifPossible(session.send('Log.enable')),
        session.send('Fetch.enable', { handleAuthRequests: true }),
        ...(this.context.options.ignoreHTTPSErrors
          ? [session.send('Security.setIgnoreCertificateErrors', { ignore: true })]
          : []),
        ifPossible(
          session.send('Page.addScriptToEvaluateOnNewDocument', {
            source: `(${trackWork})();(${trackTraits})()`,
            runImmediately: true,
          }),
        ),
        ...emulate(session, this.settings, userAgent, type === 'page', this.context.options).map(ifPossible),
      );
    }
    const done = Promise.all(commands.map(unlessGone));
    this.track(done);
    return done;
  }

  tell(news: News): void {
    this.listener?.hear(news);
  }

  warn(code: string, message: string): void {
    this.verdict.log.add(code, message);
  }

  /** For work that no call awaits. */
  track(work: Promise<unknown>): void {
    unlessGone(work).catch((error: Error) =>
      this.warn('INTERNAL_ERROR', `the browser refused a command: ${error.message}`),
    );
  }

  private async answer({ type, message, defaultPrompt }: Protocol.Page.JavascriptDialogOpeningEvent): Promise<void> {
    const policy = this.settings.dialogs;
    const accepted = policy === undefined ? type === 'beforeunload' : policy !== 'dismiss';
    this.tell({ kind: 'dialog', dialog: { type, message, accepted } });
    if (policy === undefined && !accepted)
      this.warn('DIALOG', `the page opened a dialog, which was dismissed: ${type}(${JSON.stringify(message)})`);
    await this.session.send('Page.handleJavaScriptDialog', {
      accept: accepted,
      promptText: typeof policy === 'object' ? policy.text : defaultPrompt,
    });
  }

  private listen(session: CDPSession): void {
    const { traffic, state } = this;
    session.on('Runtime.consoleAPICalled', ({ type, args }) => {
      this.tell({
        kind: 'console',
        message: { level: type === 'warning' ? 'warn' : type, text: args.map(textOf).join(' ') },
      });
    });
    session.on(
      'Runtime.exceptionThrown',
      ({ exceptionDetails: { exception, text, url, lineNumber, columnNumber } }) => {
        const stack = exception ? textOf(exception) : text;
        const [message] = stack.split(/\n +at /);
        const place = url ? ` (${url}:${lineNumber + 1}:${columnNumber + 1})` : '';
        this.warn('SCRIPT_ERROR', `${message.slice(0, 300)}${place}`);
        this.tell({ kind: 'error', error: { message, stack } });
      },
    );
    session.on('Page.frameAttached', ({ frameId }) => this.frames.add(frameId));
    session.on('Page.frameDetached', ({ frameId, reason }) => {
      if (reason !== 'swap') traffic.abandon(frameId);
    });
    session.on('Page.frameNavigated', ({ frame }) => {
      const isTop = frame.id === this.id;
      if (frame.url.startsWith('http')) this.context.visited.add(new URL(frame.url).origin);
      traffic.abandon(isTop ? undefined : frame.id, frame.loaderId);
      if (!isTop) return;
      this.verdict.leaveDocument();
      state.url = frame.unreachableUrl ?? frame.url + (frame.urlFragment ?? '');
      state.status = traffic.statuses.get(frame.loaderId) ?? 0;
      if (frame.unreachableUrl && state.status === 0) traffic.showFailure(frame.unreachableUrl);
      traffic.statuses.clear();
      this.tell({ kind: 'navigated', sameDocument: false });
    });
    session.on('Page.navigatedWithinDocument', ({ frameId, url }) => {
      if (frameId !== this.id) return;
      state.url = url;
      this.tell({ kind: 'navigated', sameDocument: true });
    });
    session.on('Inspector.targetCrashed', () => {
      if (session === this.session) this.loss ??= new LbError('CRASH', "the page's process crashed");
    });
  }
}

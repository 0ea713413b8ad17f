import { LbError, type ReadOptions, type Report } from '@lb/core';
import {
  type Box,
  type Command,
  type EnginePage,
  Operator,
  type OwnCommand,
  type PageCommands,
  type PageListener,
  type PageSettings,
  type PageState,
  type Performs,
  type Result,
} from '@lb/core/engine';
import type { ChromiumContext } from './context.js';
import { resize } from './emulation.js';
import { scrollDown } from './in-page/elements.js';
import { netErrorOf } from './interception.js';
import { pdf, screenshot } from './pictures.js';
import { type CDPSession, callIn, isGone, isUnsupported, ownWorld, unlessGone } from './protocol.js';
import { ChromiumSurface } from './surface.js';
import { Tab } from './tab.js';
import { Call, LATE } from './time/call.js';
import { outOfTime } from './time/settling.js';
import { watchOver } from './time/watchdog.js';

/** What a page that has used up its time still gets for answering a script. */
const LEAST_EVALUATE_MS = 1000;
const READS: ReadonlySet<Command> = new Set([
  'title',
  'view',
  'tree',
  'query',
  'fact',
  'style',
  'forms',
  'outlinks',
  'validate',
  'extract',
  'history',
  'resolve',
]);

type Args<Name extends Command> = Parameters<PageCommands[Name]>;

export class ChromiumPage implements EnginePage, Performs<OwnCommand> {
  readonly tab: Tab;
  isInCall = false;
  private readonly surface: ChromiumSurface;
  private readonly operator: Operator;
  private spent = 0;

  constructor(
    private readonly context: ChromiumContext,
    session: CDPSession,
    id: string,
    settings: PageSettings,
    private readonly onClose: () => void,
  ) {
    this.tab = new Tab(context, session, id, settings);
    this.surface = new ChromiumSurface(this.tab);
    this.operator = new Operator(this.surface);
    context.connection.on('sessiondetached', this.detached);
  }

  get state(): PageState {
    return { ...this.tab.state, warnings: this.tab.verdict.warnings };
  }

  get listener(): PageListener | undefined {
    return this.tab.listener;
  }

  set listener(listener: PageListener | undefined) {
    this.tab.listener = listener;
  }

  adopt(popup: ChromiumPage): void {
    this.tab.popups.add(popup.tab);
    this.listener?.adopt(popup);
  }

  async call<Name extends Command>(command: Name, ...args: Args<Name>): Promise<Result<Name>> {
    const { tab } = this;
    if (tab.loss) throw tab.loss;
    const { timeout, totalTimeout } = tab.settings;
    const call = new Call(Math.min(timeout, totalTimeout - this.spent));
    tab.call = call;
    tab.popups.clear();
    if (!READS.has(command)) {
      tab.actedAt = call.startedAt;
      tab.worlds.beginCall();
    }
    const performer: object = command in this ? this : this.operator;
    const done = new AbortController();
    this.isInCall = true;
    try {
      return await Promise.race([
        Reflect.apply(Reflect.get(performer, command as string), performer, args),
        watchOver(tab, done.signal),
      ]);
    } catch (error) {
      if (tab.loss) throw tab.loss;
      call.throwIfCancelled();
      if (typeof (error as LbError).code === 'string') throw error;
      throw new LbError(
        isUnsupported(error) ? 'UNSUPPORTED' : 'BROWSER',
        `the browser could not carry out ${command}: ${(error as Error).message}`,
      );
    } finally {
      done.abort();
      // Work that the watchdog has cut off must not go on into the next call.
      call.cancel();
      this.isInCall = false;
      this.spent += performance.now() - call.startedAt;
      if (!tab.loss) tab.track(tab.session.send('Runtime.releaseObjectGroup', { objectGroup: 'lb' }));
      if (!READS.has(command)) await this.context.readCookies();
    }
  }

  cancel(): void {
    const { tab } = this;
    if (!this.isInCall) return;
    if (tab.loading.isNavigating) tab.track(tab.loading.stop());
    tab.call.cancel();
  }

  goto(url: string): Promise<void> {
    this.tab.verdict.log.clear();
    return this.navigate(async () => {
      const { errorText, isDownload } = await this.tab.session.send('Page.navigate', { url });
      // An error page without a body is still the server's answer.
      if (errorText && !isDownload && !/HTTP_RESPONSE_CODE/.test(errorText)) return netErrorOf(errorText, url);
      return undefined;
    });
  }

  reload(): Promise<void> {
    return this.navigate(async () => void (await this.tab.session.send('Page.reload')));
  }

  async traverse(delta: number): Promise<boolean> {
    const { entries, index } = await this.entries();
    const entry = entries[index + delta];
    if (entry)
      await this.navigate(
        async () => void (await this.tab.session.send('Page.navigateToHistoryEntry', { entryId: entry.id })),
      );
    return !!entry;
  }

  async history(): Promise<Result<'history'>> {
    const { entries, index } = await this.entries();
    return { urls: entries.map(({ url }) => url), index };
  }

  async evaluate(expression: string): Promise<string | undefined> {
    const { call } = this.tab;
    call.deadline = Math.max(call.deadline, call.startedAt + LEAST_EVALUATE_MS);
    const json = await call.within(this.jsonOf(expression), call.deadline).catch((error: Error) => {
      if (error instanceof LbError) throw error;
      const isLost = error.name !== 'Error' && isGone(error);
      const [message] = error.message.split(/\n +at /);
      throw new LbError('SCRIPT_ERROR', isLost ? 'the page navigated before the script gave its value' : message);
    });
    if (json === LATE) {
      // If the script is still running, this waits until the watchdog has ended it.
      await call.within(unlessGone(this.tab.session.send('Page.getFrameTree')));
      throw new LbError('TIMEOUT', 'the script gave no value in time');
    }
    await this.surface.settle();
    return json;
  }

  async scroll(screens: number): Promise<number> {
    const { tab } = this;
    let done = 0;
    while (
      done < screens &&
      tab.call.left > 0 &&
      (await callIn(tab.session, await ownWorld(tab.session, tab.id), scrollDown)).value
    ) {
      done++;
      tab.actedAt = performance.now();
      await this.surface.settle();
      tab.call.since = performance.now();
    }
    return done;
  }

  async setViewport(viewport: PageSettings['viewport']): Promise<void> {
    this.tab.settings = { ...this.tab.settings, viewport };
    await resize(this.tab.session, this.tab.settings);
    await this.surface.settle();
  }

  setDialogPolicy(...[dialogs]: Args<'setDialogPolicy'>): void {
    this.tab.settings = { ...this.tab.settings, dialogs };
  }

  async screenshot(...[options]: Args<'screenshot'>): Promise<Uint8Array> {
    const { target } = options;
    if (target === undefined) return screenshot(this.tab, this.surface, options);
    await this.operator.act({ kind: 'scroll', target });
    return screenshot(this.tab, this.surface, options, (await this.operator.fact(target, 'box')) as Box);
  }

  pdf(...[options]: Args<'pdf'>): Promise<Uint8Array> {
    return pdf(this.tab, options);
  }

  explain(): never {
    throw new LbError('UNSUPPORTED', "only lb's own engine can say which rule hid an element");
  }

  /** A real browser does not tell how its time was spent, so all of it counts as waiting. */
  async report(options: ReadOptions): Promise<Report> {
    const started = performance.now();
    const { length: tree } = await this.operator.view('semantic', options);
    const [wait, semantic] = [this.spent, performance.now() - started].map(Math.round);
    const sizes = { ...this.tab.traffic.totals, nodes: await this.surface.read(({ dom }) => dom.count), tree };
    const timings = { wait, parse: 0, script: 0, style: 0, layout: 0, semantic, total: wait + semantic };
    return { ...this.state, title: await this.operator.title(), timings, sizes };
  }

  async close(): Promise<void> {
    if (this.tab.loss?.code === 'CLOSED') return;
    this.lose();
    await unlessGone(this.context.connection.send('Target.closeTarget', { targetId: this.tab.id }));
  }

  lose(): void {
    this.tab.loss = new LbError('CLOSED', 'the page is closed');
    this.context.connection.off('sessiondetached', this.detached);
    this.onClose();
  }

  private readonly detached = (session: unknown) => {
    if (session !== this.tab.session) return;
    this.lose();
    this.tab.hasClosedItself = true;
    this.tab.tell({ kind: 'closed' });
  };

  /** A page's history starts with its first real document, as a new tab's does. */
  private async entries() {
    const { entries, currentIndex } = await this.tab.session.send('Page.getNavigationHistory');
    const skipped = entries.length > 1 && entries[0].url === 'about:blank' ? 1 : 0;
    return { entries: entries.slice(skipped), index: currentIndex - skipped };
  }

  private async jsonOf(expression: string): Promise<string | undefined> {
    const { session } = this.tab;
    const { result, exceptionDetails } = await session.send('Runtime.evaluate', {
      expression,
      awaitPromise: true,
      userGesture: true,
      objectGroup: 'lb',
    });
    if (exceptionDetails)
      throw new Error(exceptionDetails.exception?.description ?? `${exceptionDetails.exception?.value}`);
    const { objectId, value, unserializableValue } = result;
    const toJson = function (this: unknown) {
      return JSON.stringify(this);
    };
    return objectId
      ? (await callIn(session, { objectId }, toJson)).value
      : JSON.stringify(unserializableValue ? Number(unserializableValue) : value);
  }

  private async navigate(start: () => Promise<Error | undefined>): Promise<void> {
    const { call, traffic, loading } = this.tab;
    call.throwIfCancelled();
    const navigation: NonNullable<typeof traffic.navigation> = {};
    traffic.navigation = navigation;
    loading.isAsked = true;
    try {
      const refusal = await call.within(start(), call.deadline).finally(() => (loading.isAsked = false));
      if (refusal === LATE) {
        const message = outOfTime(traffic.pending().find(({ isAsked }) => isAsked)?.url);
        await loading.stop();
        throw new LbError('TIMEOUT', message);
      }
      await this.surface.settle();
      if (navigation.failure ?? refusal) throw navigation.failure ?? refusal;
    } finally {
      traffic.navigation = undefined;
    }
  }
}

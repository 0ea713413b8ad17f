import { randomUUID } from 'node:crypto';
import { addressWithoutCredentials } from '@lb/net';
import type { Outlinks } from '@lb/semantic';
import {
  AccessibilityTree,
  type FormInfo,
  type FormValidation,
  type SemanticChild,
  type Structured,
} from '@lb/semantic';
import type { ConsoleMessage } from '@lb/web';
import type { Choice, ClickOptions, Condition, ElementState, ExtractOptions, TypeOptions } from '../engine/commands.js';
import type { DialogRecord, EnginePage, PageError } from '../engine/engine.js';
import type { Restoration } from '../history/capture.js';
import { LbError } from '../model/errors.js';
import type { Har } from '../model/har.js';
import {
  checkDialogPolicy,
  checkRange,
  checkText,
  checkViewport,
  type DialogPolicy,
  type PageSettings,
} from '../model/options.js';
import { type Navigation, type ReadOptions, type Report, VIEWS, type View, type Warning } from '../model/reading.js';
import type { Download, Effect, RequestRecord, TranscriptEntry } from './activity.js';
import type { CallOptions } from './cancelling.js';
import { Connection, type Home } from './connection.js';
import type { Context } from './context.js';
import { ElementHandle, queryHandles } from './element-handle.js';
import { readUploads, type Upload } from './files.js';
import { HeldRequest } from './held-request.js';
import { type PdfOptions, type ScreenshotOptions, saveTo, screenshotRequest } from './pictures.js';
import type { Blocklist, RouteHandler, RoutePattern, RouteResponse } from './routes.js';
import { checkSnapshot, Snapshot } from './snapshot.js';
import { locatorOf, type Target } from './target.js';

export interface WaitOptions extends CallOptions {
  /** In milliseconds. The default is the page's own `timeout`. */
  timeout?: number;
}

type Script = string | ((...args: never[]) => unknown);

export interface ScrollOptions extends CallOptions {
  /** What to scroll. Alone, it is brought into view. */
  target?: Target;
  /** Pixels to the right and down. */
  x?: number;
  y?: number;
}

/** A tab or popup. Calls take turns in order. It goes on running between them, unless its clock is virtual. */
export class Page {
  /** Hears what the page's scripts write to the console. */
  onConsole: ((message: ConsoleMessage) => void) | undefined;
  /** @internal */
  readonly connection: Connection;
  /** @internal Kept for as long as the page may be handed over. */
  settings: PageSettings | undefined;

  /** @internal Use `Context.newPage`. */
  constructor(
    engine: EnginePage,
    private readonly owner: Context,
    home: Home,
  ) {
    this.connection = new Connection(this, engine, home);
  }

  context(): Context {
    return this.owner;
  }

  url(): string {
    return this.connection.engine.state.url;
  }

  status(): number {
    return this.connection.engine.state.status;
  }

  /** How far to trust the page, the gravest first. A healthy page has none. */
  warnings(): Warning[] {
    return this.connection.warnings();
  }

  isClosed(): boolean {
    return this.connection.isClosed;
  }

  async close(): Promise<void> {
    this.connection.markClosed();
    await this.connection.engine.close();
  }

  toJSON(): object {
    return { url: this.hidden(this.url()) };
  }

  // Navigation

  /** Loads a page and runs it until it has settled. One that runs out of time or memory is kept, with a warning. */
  async goto(url: string, { signal }: CallOptions = {}): Promise<Navigation> {
    const href = URL.parse(url)?.href;
    if (href === undefined) throw new LbError('BAD_URL', `'${addressWithoutCredentials(`${url}`)}' is not a valid URL`);
    if (!/^(https?:|file:|data:|about:blank)/.test(href)) {
      throw new LbError('BAD_URL', `cannot open ${href.split(':')[0]}: URLs, only http, https, file and data`);
    }
    this.owner.noteGoto(href);
    await this.connection.perform({ action: 'goto', details: { url: href }, signal }, 'goto', href);
    const doubt = this.connection.engine.state.warnings.find(({ code }) => code === 'INCOMPLETE');
    if (doubt) await this.leaveEngine(doubt.message, signal);
    return this.place();
  }

  /** Opens the page's URL again in the `fallback` browser, with its cookies and storage, and stays there. Refs go stale. */
  async handOver(): Promise<Navigation> {
    if (!this.owner.keeper?.twin)
      throw new LbError('BAD_OPTION', 'there is no browser to hand over to: launch with fallback');
    await this.leaveEngine('that was asked for');
    return this.place();
  }

  async reload({ signal }: CallOptions = {}): Promise<Navigation> {
    await this.connection.perform({ action: 'reload', signal }, 'reload');
    return this.place();
  }

  /** Null if there is nowhere to go back to. */
  async goBack({ signal }: CallOptions = {}): Promise<Navigation | null> {
    return (await this.connection.perform({ action: 'goBack', signal }, 'traverse', -1)) ? this.place() : null;
  }

  async goForward({ signal }: CallOptions = {}): Promise<Navigation | null> {
    return (await this.connection.perform({ action: 'goForward', signal }, 'traverse', 1)) ? this.place() : null;
  }

  history(): Promise<{ urls: string[]; index: number }> {
    return this.connection.show('history');
  }

  /** Replaces the document's content, keeping its URL. */
  async setContent(html: string, { signal }: CallOptions = {}): Promise<void> {
    await this.connection.perform({ action: 'setContent', signal }, 'setContent', checkText('html', html));
  }

  /** Turns scripts on for a page that was opened without, and runs them on its markup as it stands. Refs go stale. */
  executeScripts({ signal }: CallOptions = {}): Promise<void> {
    return this.connection.perform({ action: 'executeScripts', signal }, 'executeScripts');
  }

  /** Runs a script, or a function with JSON arguments, awaits its value, and lets the page settle. */
  async evaluate<T = unknown>(given: Script | ({ script: Script } & CallOptions), ...args: unknown[]): Promise<T> {
    const { script, signal } = typeof given === 'object' && given ? given : { script: given, signal: undefined };
    const source = typeof script === 'string' ? script : `(${script})(${JSON.stringify(args).slice(1, -1)})`;
    const json = await this.connection.perform({ action: 'evaluate', details: { source }, signal }, 'evaluate', source);
    return json === undefined ? (undefined as T) : JSON.parse(json);
  }

  // Actions

  async click(
    target: Target,
    { button, clickCount, modifiers, signal }: ClickOptions & CallOptions = {},
  ): Promise<Effect> {
    checkRange('clickCount', clickCount, 1, 3);
    if (button !== undefined && !/^(left|middle|right)$/.test(button))
      throw new LbError('BAD_OPTION', `there is no button '${button}'`);
    return this.connection.act({ kind: 'click', target: locatorOf(target), button, clickCount, modifiers }, signal);
  }

  /**
   * Types key by key, at the focus if the target is null, and fails unless the text arrives. A date, time, colour or range
   * input is given the text as its value.
   */
  async type(
    target: Target | null,
    text: string,
    { clear, submit, signal }: TypeOptions & CallOptions = {},
  ): Promise<Effect> {
    return this.connection.act(
      {
        kind: 'type',
        target: target === null ? undefined : locatorOf(target),
        text: checkText('text', text),
        clear,
        submit,
      },
      signal,
    );
  }

  async clear(target: Target, { signal }: CallOptions = {}): Promise<Effect> {
    return this.connection.act({ kind: 'clear', target: locatorOf(target) }, signal);
  }

  async select(target: Target, choice: Choice | readonly Choice[], { signal }: CallOptions = {}): Promise<Effect> {
    const choices = [choice]
      .flat()
      .map((each) => (typeof each === 'object' && each ? each : checkText('an option', each)));
    return this.connection.act({ kind: 'select', target: locatorOf(target), choices }, signal);
  }

  async check(target: Target, how: boolean | CallOptions = {}): Promise<Effect> {
    const [checked, signal] = typeof how === 'object' && how ? [true, how.signal] : [how];
    return this.connection.act({ kind: 'check', target: locatorOf(target), checked }, signal);
  }

  async uncheck(target: Target, { signal }: CallOptions = {}): Promise<Effect> {
    return this.connection.act({ kind: 'check', target: locatorOf(target), checked: false }, signal);
  }

  async hover(target: Target, { signal }: CallOptions = {}): Promise<Effect> {
    return this.connection.act({ kind: 'hover', target: locatorOf(target) }, signal);
  }

  async focus(target: Target, { signal }: CallOptions = {}): Promise<Effect> {
    return this.connection.act({ kind: 'focus', target: locatorOf(target) }, signal);
  }

  /** Presses a key or a chord, such as `Enter` or `Control+a`, where the focus is or on a target. */
  async press(key: string, { target, signal }: { target?: Target } & CallOptions = {}): Promise<Effect> {
    return this.connection.act(
      {
        kind: 'press',
        key: checkText('key', key),
        target: target === undefined ? target : locatorOf(target),
      },
      signal,
    );
  }

  /** Scrolls down a screen at a time, so that what loads on sight does, and says how many screens it went. */
  scroll(screens?: number, options?: CallOptions): Promise<number>;
  /** Turns the wheel over a target or the middle of the viewport. */
  scroll(options: ScrollOptions): Promise<Effect>;
  async scroll(how: number | ScrollOptions = 50, { signal }: CallOptions = {}): Promise<number | Effect> {
    if (typeof how !== 'object' || how === null) {
      checkRange('screens', how, 0);
      return this.connection.perform({ action: 'scroll', details: { screens: how }, signal }, 'scroll', how);
    }
    const { target, x, y } = how;
    for (const [name, pixels] of Object.entries({ x, y })) checkRange(name, pixels, -1e9, 1e9);
    return this.connection.act(
      { kind: 'scroll', target: target === undefined ? target : locatorOf(target), x, y },
      how.signal,
    );
  }

  async drag(target: Target, to: Target, { signal }: CallOptions = {}): Promise<Effect> {
    return this.connection.act({ kind: 'drag', target: locatorOf(target), to: locatorOf(to) }, signal);
  }

  async upload(target: Target, files: Upload | readonly Upload[], { signal }: CallOptions = {}): Promise<Effect> {
    return this.connection.act(
      {
        kind: 'upload',
        target: locatorOf(target),
        files: await readUploads([files].flat()),
      },
      signal,
    );
  }

  // Waits

  /** Keeps the page running until a selector matches, or until its matches are in the given state. */
  waitForSelector(selector: string): Promise<void>;
  waitForSelector(selector: string, options: WaitOptions & { state?: ElementState }): Promise<Effect>;
  async waitForSelector(selector: string, options?: WaitOptions & { state?: ElementState }): Promise<unknown> {
    if (!options)
      return this.connection.perform({ action: 'waitForSelector', details: { selector } }, 'waitFor', selector);
    const { state = 'attached' } = options;
    if (!/^(attached|detached|visible|hidden)$/.test(state))
      throw new LbError('BAD_OPTION', `there is no state '${state}'`);
    return this.wait('waitForSelector', { kind: 'selector', selector, state }, options);
  }

  /** Waits for text that a person can see, or with `gone`, for it to go. */
  waitForText(text: string | RegExp, options: WaitOptions & { gone?: boolean } = {}): Promise<Effect> {
    return this.wait('waitForText', { kind: 'text', text, gone: options.gone }, options);
  }

  waitForURL(url: string | RegExp, options: WaitOptions = {}): Promise<Effect> {
    return this.wait('waitForURL', { kind: 'url', url }, options);
  }

  /** Waits for even the slow requests that an action does not wait for. Sockets and event streams do not count. */
  waitForNetworkIdle(options: WaitOptions = {}): Promise<Effect> {
    return this.wait('waitForNetworkIdle', { kind: 'idle' }, options);
  }

  // Reading

  title(): Promise<string> {
    return this.connection.show('title');
  }

  /** The document's markup. */
  content(): Promise<string> {
    return this.view('html');
  }

  /** The markup of an element, or of the document. */
  async html(target?: Target): Promise<string> {
    return target === undefined
      ? this.content()
      : (this.connection.call('fact', locatorOf(target), 'html') as Promise<string>);
  }

  async view(view: View = 'semantic', { signal, ...options }: ReadOptions & CallOptions = {}): Promise<string> {
    if (!VIEWS.includes(view)) throw new LbError('BAD_OPTION', `there is no view '${view}'`);
    const { connection } = this;
    if (view === 'html') return connection.inTurn(() => connection.engine.call('view', view, options), signal);
    return connection.read({ signal }, 'view', view, options);
  }

  /** Where the page's links lead, whether or not they are shown, and what it says to robots. */
  outlinks(): Promise<Outlinks> {
    return this.connection.call('outlinks');
  }

  /** The semantic tree as data. */
  tree({ signal, ...options }: ReadOptions & CallOptions = {}): Promise<SemanticChild[]> {
    return this.connection.read({ signal }, 'tree', options);
  }

  /** The semantic tree, to serialize, search and compare. */
  async accessibilityTree(options: ReadOptions & CallOptions = {}): Promise<AccessibilityTree> {
    return new AccessibilityTree(await this.tree(options), this.hidden(this.url()));
  }

  /** The one element that a target means. */
  async element(target: Target): Promise<ElementHandle> {
    return new ElementHandle(this.connection, await this.connection.call('resolve', locatorOf(target)));
  }

  async querySelector(selector: string): Promise<ElementHandle | null> {
    return (await queryHandles(this.connection, selector, undefined, 1))[0] ?? null;
  }

  querySelectorAll(selector: string): Promise<ElementHandle[]> {
    return queryHandles(this.connection, selector);
  }

  /** The forms on view, with their data as of now. `validate` checks a form as it is when called. */
  async forms(): Promise<(FormInfo & { validate(): Promise<FormValidation> })[]> {
    const forms = await this.connection.show('forms');
    const withValidate = (form: FormInfo) =>
      Object.defineProperty(form, 'validate', { value: () => this.validate(form) });
    return forms.map(withValidate) as Awaited<ReturnType<Page['forms']>>;
  }

  /** Checks the constraints of a form, or of the form that the target is in, without firing any event. */
  async validate(form: Target): Promise<FormValidation> {
    return this.connection.show('validate', locatorOf(form));
  }

  /** Tables, lists, forms, links and headings, as data. */
  extractStructured({ signal, ...options }: ExtractOptions & CallOptions = {}): Promise<Structured> {
    return this.connection.read({ signal }, 'extract', options);
  }

  /** Says whether each match of a selector can be seen, and if not, which rule of which sheet hid it. */
  explain(selector: string): Promise<string> {
    return this.connection.call('explain', selector);
  }

  /** Builds the semantic tree, and gives the time of each stage with the page's status, sizes and warnings. */
  async report({ signal, ...options }: ReadOptions & CallOptions = {}): Promise<Report> {
    return { ...(await this.connection.read({ signal }, 'report', options)), warnings: this.warnings() };
  }

  // Forks and snapshots

  /** Copies the page, scripts and all, into a context of its own. Unless `writes` is `send`, the copy changes nothing on a server. */
  async fork({ writes = 'hold' }: { writes?: 'hold' | 'send' } = {}): Promise<Page> {
    if (writes !== 'hold' && writes !== 'send') throw new LbError('BAD_OPTION', "writes must be 'hold' or 'send'");
    return this.connection.fork(writes === 'hold');
  }

  /** What this fork would have sent. */
  get heldRequests(): HeldRequest[] {
    return this.connection.engine.state.held?.map((held) => new HeldRequest(this.connection, held)) ?? [];
  }

  snapshot(): Promise<Snapshot> {
    return this.connection.withCopier(async (copier) => {
      // The tree comes first, so that the copy knows its refs.
      const tree = this.hidden(await this.connection.engine.call('tree', {}));
      return new Snapshot({ ...(await copier.capture(randomUUID())), takenAt: Date.now(), tree });
    });
  }

  /** Puts the page, and its context's cookies and storage, back as they were. A replay types the `secrets` again. */
  async restore(snapshot: Snapshot, { secrets = {} }: { secrets?: Record<string, string> } = {}): Promise<Restoration> {
    const { id, capture } = checkSnapshot(snapshot);
    const { connection } = this;
    for (const secret of Object.values(secrets)) connection.home.secrets.add(secret);
    return connection.withCopier((copier) =>
      connection.transcribe('restore', { id }, () => copier.restore(capture, secrets)),
    );
  }

  /** Whether the URL, markup or form state differs from the snapshot's. */
  async hasChanged(since: Snapshot): Promise<boolean> {
    return checkSnapshot(since).hash !== (await this.connection.withCopier((copier) => copier.digest()));
  }

  /** Packs the page into a few bytes until its next call. False in the middle of being parsed, or of a transaction. */
  hibernate(): Promise<boolean> {
    return this.connection.withCopier((copier) => copier.hibernate());
  }

  // Pictures. With `fallback`, the page is handed over first, and the real browser makes them.

  async screenshot(options: ScreenshotOptions = {}): Promise<Uint8Array> {
    const request = screenshotRequest(options);
    await this.leaveEngine('a screenshot needs pixels');
    return saveTo(options.path, await this.connection.call('screenshot', request));
  }

  /** A screenshot with each ref drawn on its element. */
  annotatedScreenshot(options: ScreenshotOptions = {}): Promise<Uint8Array> {
    return this.screenshot({ ...options, annotate: true });
  }

  async pdf({ path, ...settings }: PdfOptions = {}): Promise<Uint8Array> {
    await this.leaveEngine('a PDF needs pixels');
    return saveTo(path, await this.connection.call('pdf', settings));
  }

  // Environment

  async setViewport(viewport: { width: number; height: number }): Promise<void> {
    checkViewport(viewport);
    const { width, height } = viewport;
    if (this.settings) this.settings = { ...this.settings, viewport: { width, height } };
    await this.connection.perform({ action: 'setViewport', details: { width, height } }, 'setViewport', {
      width,
      height,
    });
  }

  /** How dialogs are answered from now on. */
  async setDialogPolicy(policy: DialogPolicy): Promise<void> {
    checkDialogPolicy(policy);
    if (this.settings) this.settings = { ...this.settings, dialogs: policy };
    await this.connection.call('setDialogPolicy', policy);
  }

  /** A page's routes come before its context's, and a later one before an earlier. */
  route(pattern: RoutePattern, handler: RouteHandler | RouteResponse): void {
    this.connection.traffic.route(pattern, handler);
  }

  /** Removes the routes with this pattern, or all. */
  unroute(pattern?: RoutePattern, handler?: RouteHandler | RouteResponse): void {
    this.connection.traffic.unroute(pattern, handler);
  }

  blockRequests(list: Blocklist): void {
    this.connection.traffic.block(list);
  }

  /** The page's traffic as HAR 1.2. It needs the option `har`. */
  har(): Har {
    return this.connection.traffic.har();
  }

  // What has happened. Each list keeps its last 1,000 entries.

  consoleMessages(): ConsoleMessage[] {
    return this.hidden(this.connection.activity.list('console'));
  }

  /** Exceptions and rejections that no script caught. */
  errors(): PageError[] {
    return this.hidden(this.connection.activity.list('errors'));
  }

  dialogs(): DialogRecord[] {
    return this.hidden(this.connection.activity.list('dialogs'));
  }

  requests(): RequestRecord[] {
    return this.hidden(this.connection.activity.list('requests'));
  }

  downloads(): Download[] {
    return this.connection.activity.list('downloads');
  }

  transcript(): TranscriptEntry[] {
    return JSON.parse(
      JSON.stringify(this.hidden(this.connection.activity.list('transcript')), (_, value) =>
        value instanceof RegExp ? `${value}` : value,
      ),
    );
  }

  private hidden<T>(value: T): T {
    return this.connection.home.secrets.hide(value);
  }

  private place(): Navigation {
    const warnings = this.warnings();
    const blocked = warnings.find(({ code }) => code === 'BLOCKED' || code === 'CAPTCHA');
    return {
      url: this.url(),
      status: this.status(),
      ...(blocked && { blocked }),
      ...(warnings.length > 0 && { warnings }),
    };
  }

  private async leaveEngine(reason: string, signal?: AbortSignal): Promise<void> {
    if (!this.settings) return;
    await this.connection.inTurn(async () => {
      if (this.settings) await this.owner.keeper?.twin?.takeOver(this.connection, this.settings, reason);
      this.settings = undefined;
    }, signal);
  }

  private async wait(action: string, condition: Condition, { timeout, signal }: WaitOptions): Promise<Effect> {
    checkRange('timeout', timeout, 0);
    const { connection } = this;
    const { kind: _, ...details } = condition;
    return connection.effectOf({ action, details, signal }, () => connection.engine.call('wait', condition, timeout));
  }
}

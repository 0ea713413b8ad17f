import {
  type Browser,
  type CallOptions,
  type Context,
  type Effect,
  type LaunchOptions,
  LbError,
  launch,
  type Page,
} from '@lb/core';
import { liveTransport, UrlGuard } from '@lb/net';
import { checkCredentials, type Secret, Secrets } from './guards.js';
import { Tab } from './tab.js';
import type { Answer } from './tool.js';

export interface ToolOptions {
  /** How to start a browser, which happens on first use. */
  launch?: LaunchOptions;
  /** A browser to open a context in, in place of starting one. It is left open. */
  browser?: Browser;
  secrets?: Readonly<Record<string, Secret>>;
  /** Files can be uploaded from these alone. */
  uploadFolders?: readonly string[];
  allowFile?: boolean;
  /** The URLs that the model has read in an earlier run, which count for the private-network guard. */
  earlierPages?: readonly string[];
  /** Says that the model has read a public page in an earlier run, as `onPublicPage` told then. */
  hasReadPublicPage?: boolean;
  /** Called before the model is first shown a public page. */
  onPublicPage?(): void;
  /** The most that a page may put in one answer. The default is 4,000. */
  maxTokens?: number;
}

/** The browser that one set of tools works in. */
export class Session {
  readonly secrets: Secrets;
  readonly maxTokens: number;
  /** Kept by name. */
  readonly checkpoints = new Map<string, { tab: Tab; url: string; restore(): Promise<unknown> }>();
  /** The page that is set to accept its next dialog. */
  accepting: Page | undefined;
  current: Tab | undefined;
  /** Of the call in progress. */
  signal: AbortSignal | undefined;
  private all: Tab[] = [];
  private opened = 0;
  private own: Promise<Browser> | undefined;
  private open: Context | undefined;
  /** The last close, which may still be writing a store or a recording. Its own caller hears of a failure. */
  private closing: Promise<unknown> = Promise.resolve();
  private hasEnded = false;
  /** It outlasts `close`, which a model can ask for. */
  readonly guard = new UrlGuard();

  constructor(readonly options: ToolOptions) {
    checkCredentials(options.launch);
    this.secrets = new Secrets(options.secrets);
    if (options.hasReadPublicPage) this.guard.notePublicPage();
    this.guard.onPublicPage = options.onPublicPage;
    this.maxTokens = options.maxTokens ?? 4000;
    if (!(this.maxTokens >= 100))
      throw new LbError('BAD_OPTION', `maxTokens must be at least 100, not ${options.maxTokens}`);
  }

  get tabs(): Tab[] {
    this.all = this.all.filter(({ page }) => !page.isClosed());
    return this.all;
  }

  /** A tab that has closed itself gives way to the last that is open. */
  get front(): Tab {
    if (!this.current || this.current.page.isClosed()) this.current = this.tabs.at(-1);
    if (!this.current) throw new LbError('NO_PAGE', 'no page is open; use browser_navigate');
    return this.current;
  }

  /** The tab in front, to read or act in. */
  get tab(): Tab {
    this.guard.checkPage(this.front.page.url());
    return this.front;
  }

  async context(): Promise<Context> {
    await this.closing;
    const browser = this.options.browser ?? (await this.launch());
    const { earlierPages = [], launch: { allowedDomains, proxy, transport } = {} } = this.options;
    if (!this.open && !allowedDomains)
      await this.guard.noteEarlierPages(earlierPages, transport ?? liveTransport({ proxy }));
    this.open ??= browser.newContext({ untrustedUrls: this.guard });
    return this.open;
  }

  async newTab(): Promise<Tab> {
    return this.adopt(await (await this.context()).newPage({ dialogs: 'dismiss' }));
  }

  /** Carries out actions, and says what came of them. A popup comes to the front, as it would for a person. */
  async act(
    action: (tab: Tab, options: CallOptions) => Promise<Effect | Effect[]>,
    first: readonly string[] = [],
  ): Promise<Answer> {
    const { tab } = this;
    const effects = [await action(tab, { signal: this.signal })].flat();
    if (this.accepting === tab.page && !tab.page.isClosed() && effects.some(({ dialogs }) => dialogs.length > 0)) {
      this.accepting = undefined;
      await tab.page.setDialogPolicy('dismiss');
    }
    const popups = effects.flatMap((effect) => effect.popups).filter((page) => !page.isClosed());
    for (const popup of popups) this.adopt(popup);
    if (popups.length === 0 && !tab.page.isClosed()) return tab.report(effects, first);
    if (this.tabs.length === 0) return 'The tab closed itself, and no other is open.';
    const moved = `tab ${tab.number} ${tab.page.isClosed() ? 'closed' : 'opened a new one'}; this is tab ${this.tab.number}`;
    return this.tab.snapshot({}, [...first, ...tab.eventsOf(effects), moved]);
  }

  /** Takes in the popups that pages have opened while nothing was being acted on. */
  findPopups(): void {
    const { current } = this;
    for (const page of this.open?.pages() ?? []) if (!this.all.some((tab) => tab.page === page)) this.adopt(page);
    this.current = current;
  }

  /** What a model's `browser_close` does. A recording or a replay is of the whole run, so its browser stays. */
  closeBrowser(): Promise<void> {
    const { record, replay } = this.options.launch?.network ?? {};
    return this.shutDown(record !== undefined || replay !== undefined);
  }

  close(): Promise<void> {
    this.hasEnded = true;
    return this.shutDown(false);
  }

  private launch(): Promise<Browser> {
    if (this.hasEnded && this.options.launch?.network?.record !== undefined)
      throw new LbError('CLOSED', 'the tools are closed, and another browser would replace their recording');
    this.own ??= launch(this.options.launch).catch((error) => {
      this.own = undefined;
      throw error;
    });
    return this.own;
  }

  private shutDown(keepsBrowser: boolean): Promise<void> {
    const { open, own } = this;
    [this.open, this.own, this.current, this.all] = [undefined, keepsBrowser ? own : undefined, undefined, []];
    this.checkpoints.clear();
    const closed = this.closing.then(async () => {
      // A browser that did not start has been reported to the call that needed it.
      const browser = await own?.catch(() => undefined);
      if (browser && !keepsBrowser) return browser.close();
      await open?.close().finally(() => browser?.saveRecording());
    });
    this.closing = Promise.allSettled([closed]);
    return closed;
  }

  private adopt(page: Page): Tab {
    this.current = new Tab(page, ++this.opened, this.maxTokens, (text) => this.secrets.hide(text));
    this.all.push(this.current);
    return this.current;
  }
}

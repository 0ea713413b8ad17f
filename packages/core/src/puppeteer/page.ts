import type { Effect } from '../api/activity.js';
import type { CookieInit } from '../api/cookies.js';
import type { ElementHandle } from '../api/element-handle.js';
import type { Page } from '../api/page.js';
import { LbError } from '../model/errors.js';
import { adaptElement, type Click, type Script } from './element.js';

type Margin = Partial<Record<'top' | 'right' | 'bottom' | 'left', string | number>>;

const POLL_MS = 50;

/** It is sent to the page as text. */
async function pollUntil(test: () => Promise<unknown>, everyMs: number): Promise<void> {
  while (!(await test())) await new Promise((resolve) => setTimeout(resolve, everyMs));
}

/** A selector means its first match, as in Puppeteer. Every call has waited for the page to settle, so `waitUntil` is not needed. */
export class PuppeteerPage {
  readonly keyboard = {
    press: (key: string) => this.acted(this.page.press(key)),
    type: async (text: string) => {
      for (const character of text) await this.keyboard.press(character);
    },
  };
  /** Whether the last action navigated, with no `waitForNavigation` told of it yet. */
  private hasNavigated = false;
  private acting: Promise<unknown> | undefined;

  constructor(readonly page: Page) {}

  url(): string {
    return this.page.url();
  }

  title(): Promise<string> {
    return this.page.title();
  }

  content(): Promise<string> {
    return this.page.content();
  }

  setContent(html: string): Promise<void> {
    return this.page.setContent(html);
  }

  setViewport(viewport: { width: number; height: number }): Promise<void> {
    return this.page.setViewport(viewport);
  }

  async goto(url: string) {
    return this.responseOf(await this.page.goto(url));
  }

  async reload() {
    return this.responseOf(await this.page.reload());
  }

  async goBack() {
    return this.responseOf(await this.page.goBack());
  }

  async goForward() {
    return this.responseOf(await this.page.goForward());
  }

  evaluate<T = unknown>(script: Script, ...args: unknown[]): Promise<T> {
    return this.page.evaluate(script, ...args);
  }

  async $(selector: string) {
    const handle = await this.page.querySelector(selector);
    return handle && this.wrap(handle, selector, 0);
  }

  async $$(selector: string) {
    return (await this.page.querySelectorAll(selector)).map((handle, index) => this.wrap(handle, selector, index));
  }

  async $eval<T = unknown>(selector: string, script: Script, ...args: unknown[]): Promise<T> {
    return (await this.first(selector)).evaluate(script, ...args);
  }

  $$eval<T = unknown>(selector: string, script: Script, ...args: unknown[]): Promise<T> {
    return this.page.evaluate(
      `(${script})([...document.querySelectorAll(${JSON.stringify(selector)})], ...${JSON.stringify(args)})`,
    );
  }

  click(selector: string, options?: Click): Promise<void> {
    return this.track(async () => (await this.first(selector)).click(options));
  }

  type(selector: string, text: string): Promise<void> {
    return this.track(async () => (await this.first(selector)).type(text));
  }

  async hover(selector: string): Promise<void> {
    await (await this.first(selector)).hover();
  }

  async focus(selector: string): Promise<void> {
    await (await this.first(selector)).focus();
  }

  select(selector: string, ...values: string[]): Promise<string[]> {
    return this.track(async () => (await this.first(selector)).select(...values));
  }

  async waitForSelector(
    selector: string,
    { visible, hidden, timeout }: { visible?: boolean; hidden?: boolean; timeout?: number } = {},
  ) {
    await this.page.waitForSelector(selector, { state: hidden ? 'hidden' : visible ? 'visible' : 'attached', timeout });
    return hidden ? null : this.$(selector);
  }

  async waitForFunction(script: Script, _options?: object, ...args: unknown[]): Promise<void> {
    const test = typeof script === 'string' ? script : `(${script})(...${JSON.stringify(args)})`;
    await this.page.evaluate(`(${pollUntil})(async () => (${test}), ${POLL_MS})`);
  }

  async waitForNetworkIdle({ timeout }: { timeout?: number } = {}): Promise<void> {
    await this.page.waitForNetworkIdle({ timeout });
  }

  /** Works just before, beside or just after the action that navigates. */
  async waitForNavigation({ timeout }: { timeout?: number } = {}) {
    const from = this.url();
    await new Promise(setImmediate);
    // The action's own caller hears of its failure.
    await this.acting?.catch(() => undefined);
    if (!this.hasNavigated) await this.page.waitForURL(new RegExp(`^(?!${from.replace(/\W/g, '\\$&')}$)`), { timeout });
    return this.responseOf({ url: this.url(), status: this.page.status() });
  }

  async cookies() {
    const { hostname } = new URL(this.url());
    const own = this.page
      .context()
      .cookies()
      .filter(({ domain, hostOnly }) => hostname === domain || (!hostOnly && hostname.endsWith(`.${domain}`)));
    return own.map(({ hostOnly, domain, expires, created: _, ...rest }) => ({
      ...rest,
      domain: hostOnly ? domain : `.${domain}`,
      expires: expires === null ? -1 : expires / 1000,
    }));
  }

  setCookie(...cookies: CookieInit[]): Promise<void> {
    const inMilliseconds = (expires?: number | null) => (expires && expires > 0 ? expires * 1000 : null);
    return this.page
      .context()
      .addCookies(cookies.map((cookie) => ({ url: this.url(), ...cookie, expires: inMilliseconds(cookie.expires) })));
  }

  screenshot({
    type,
    ...options
  }: {
    path?: string;
    type?: 'png' | 'jpeg' | 'webp';
    quality?: number;
    fullPage?: boolean;
  } = {}): Promise<Uint8Array> {
    return this.page.screenshot({ ...options, format: type });
  }

  pdf({
    format = 'Letter',
    margin = {},
    printBackground = false,
    ...options
  }: {
    path?: string;
    format?: string;
    margin?: Margin;
    landscape?: boolean;
    printBackground?: boolean;
  } = {}) {
    return this.page.pdf({ ...options, paper: format, margin, background: printBackground });
  }

  isClosed(): boolean {
    return this.page.isClosed();
  }

  close(): Promise<void> {
    return this.page.close();
  }

  private responseOf(place: { url: string; status: number } | null) {
    this.hasNavigated = false;
    return place && { url: () => place.url, status: () => place.status, ok: () => place.status < 300 };
  }

  private track<T>(work: () => Promise<T>): Promise<T> {
    const result = work();
    this.acting = result;
    return result;
  }

  private acted(effect: Promise<Effect>): Promise<void> {
    return this.track(async () => {
      this.hasNavigated = (await effect).navigation !== null;
    });
  }

  private async first(selector: string) {
    const element = await this.$(selector);
    if (!element) throw new LbError('NO_MATCH', `nothing matches '${selector}'`);
    return element;
  }

  private wrap(handle: ElementHandle, selector: string, index: number) {
    return adaptElement(this.page, handle, selector, index, (effect) => this.acted(effect));
  }
}

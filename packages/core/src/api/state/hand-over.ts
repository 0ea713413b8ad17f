import { type Cookie, changesBetween } from '@lb/net/cookies';
import type { Command, PageCommands, Result } from '../../engine/commands.js';
import type { Engine, EngineContext, EnginePage, PageListener, PageState } from '../../engine/engine.js';
import { cancelled } from '../../model/errors.js';
import type { ContextOptions, PageSettings } from '../../model/options.js';
import type { Connection } from '../connection.js';
import { READ_SESSION, WRITE_ORIGIN } from './in-page.js';
import { blankOut, readOrigins, runAt, writeOrigins } from './storage-state.js';

/** A page in the real browser that stands in for one of lb's. It says so for as long as it lives. */
class HandedOver implements EnginePage {
  private isCancelled = false;

  constructor(
    private readonly real: EnginePage,
    private readonly reason: string,
    private readonly eachCall: Record<'before' | 'after', () => Promise<void>>,
  ) {}

  get state(): PageState {
    const { state } = this.real;
    const warning = { code: 'HANDED_OVER', message: `the page was opened in a real browser, since ${this.reason}` };
    return { ...state, warnings: [warning, ...state.warnings] };
  }

  get listener(): PageListener | undefined {
    return this.real.listener;
  }

  set listener(listener: PageListener | undefined) {
    this.real.listener = listener;
  }

  async call<Name extends Command>(command: Name, ...args: Parameters<PageCommands[Name]>): Promise<Result<Name>> {
    this.isCancelled = false;
    await this.eachCall.before();
    if (this.isCancelled) throw cancelled();
    return this.real.call(command, ...args).finally(this.eachCall.after);
  }

  cancel(): void {
    this.isCancelled = true;
    this.real.cancel?.();
  }

  close(): Promise<void> {
    return this.real.close();
  }
}

/** A context's counterpart in the real browser. Storage goes over with each page; cookies go both ways at every call. */
export class Twin {
  private context: Promise<EngineContext> | undefined;
  private readonly agreed = new Map<EngineContext, readonly Cookie[]>();

  constructor(
    private readonly home: EngineContext,
    private readonly options: ContextOptions,
    private readonly engine: () => Promise<Engine>,
  ) {}

  /** Opens a page's URL again in the real browser, and puts that page in its place. */
  async takeOver(connection: Connection, settings: PageSettings, reason: string): Promise<void> {
    const old = connection.engine;
    const { url } = old.state;
    this.context ??= this.engine().then((engine) => engine.newContext({ ...this.options, clock: 'real' }));
    const twin = await this.context;
    await writeOrigins(twin, await readOrigins(this.home, true));
    // A page whose scripts were stopped cannot be asked, and goes without.
    const sessionStorage = JSON.parse((await old.call('evaluate', `${READ_SESSION}()`).catch(() => undefined)) ?? '[]');
    const real = await twin.newPage({ ...settings, clock: 'real', lastRef: await old.call('lastRef') });
    const page = new HandedOver(real, reason, {
      before: () => this.passCookies(this.home, twin),
      after: () => this.passCookies(twin, this.home),
    });
    try {
      blankOut(real);
      if (sessionStorage.length > 0) await runAt(real, new URL(url).origin, WRITE_ORIGIN, { sessionStorage });
      page.listener = connection;
      await page.call('goto', url);
    } catch (error) {
      await page.close();
      throw error;
    }
    connection.engine = page;
    old.listener = undefined;
    await old.close();
  }

  async close(): Promise<void> {
    // A browser that did not start has been reported to whoever needed it.
    await (await this.context?.catch(() => undefined))?.close();
  }

  private async passCookies(from: EngineContext, to: EngineContext): Promise<void> {
    const changes = changesBetween(this.agreed.get(from) ?? [], from.cookies());
    if (changes.length === 0) return;
    this.agreed.set(from, from.cookies());
    await to.putCookies(changes);
    this.agreed.set(to, to.cookies());
  }
}

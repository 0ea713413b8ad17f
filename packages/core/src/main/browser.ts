import { availableParallelism } from 'node:os';
import { liveTransport, type Transport } from '@lb/net';
import { LbError, toLbError } from '../errors.js';
import { type ContextOptions, checkRange, given, type LaunchOptions, type PageOptions } from '../options.js';
import { loadPlugin, type Plugin, resolvePlugin } from '../plugin.js';
import { Context } from './context.js';
import type { Page } from './page.js';
import { Pool } from './pool.js';

export class Browser {
  private readonly contexts = new Set<Context>();
  private readonly transport: Transport;
  private readonly pool: Pool;
  private defaultContext: Context | undefined;
  private isClosed = false;

  /** Use `launch`. */
  constructor(
    private readonly options: LaunchOptions,
    pluginUrls: readonly string[],
    private readonly plugins: readonly Plugin[],
  ) {
    checkRange('workers', options.workers, 1);
    const base = options.transport ?? liveTransport({ proxy: options.proxy });
    this.transport = plugins.reduce((inner, plugin) => plugin.transport?.(inner) ?? inner, base);
    this.pool = new Pool(options.workers ?? availableParallelism(), pluginUrls);
  }

  /** A context has its own cookies, storage and HTTP cache. Its options default to the browser's. */
  newContext(options: ContextOptions = {}): Context {
    if (this.isClosed) throw new LbError('CLOSED', 'the browser is closed');
    const { pool, transport, plugins } = this;
    const onClose = () => this.contexts.delete(context);
    const context = new Context({ ...this.options, ...given(options) }, { pool, transport, plugins, onClose });
    this.contexts.add(context);
    return context;
  }

  /** Opens a page in the default context. */
  async newPage(options: PageOptions = {}): Promise<Page> {
    this.defaultContext ??= this.newContext();
    return this.defaultContext.newPage(options);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.contexts].map((context) => context.close()));
    await Promise.all([this.pool.close(), this.transport.close?.()]);
  }
}

export async function launch(options: LaunchOptions = {}): Promise<Browser> {
  try {
    const urls = (options.plugins ?? []).map(resolvePlugin);
    return new Browser(options, urls, await Promise.all(urls.map(loadPlugin)));
  } catch (error) {
    throw toLbError(error);
  }
}

import type { SemanticChild } from '@lb/semantic';
import type { ConsoleMessage } from '@lb/web';
import { LbError, toLbError } from '../errors.js';
import { checkRange } from '../options.js';
import type { FromWorker, PageCommands, PageState } from '../protocol.js';
import { type Navigation, type ReadOptions, type Report, VIEWS, type View, type Warning } from '../reading.js';
import { type Network, NetworkBridge } from './network-bridge.js';
import type { PageThread } from './thread.js';

type Result<Command extends keyof PageCommands> = Awaited<ReturnType<PageCommands[Command]>>;

/** A tab. It lives in a worker, and runs only while one of its calls is in progress. Calls take turns in order. */
export class Page {
  /** Hears what the page's scripts write to the console. */
  onConsole: ((message: ConsoleMessage) => void) | undefined;
  private readonly bridge: NetworkBridge;
  private state: PageState = { url: 'about:blank', status: 0, warnings: [] };
  private lastCall: Promise<unknown> | undefined;
  private pending: { resolve(value: unknown): void; reject(error: Error): void } | undefined;
  private loss: LbError | undefined;

  /** Use `Context.newPage`. */
  constructor(
    private readonly id: number,
    private readonly thread: PageThread,
    network: Network,
    private readonly onClose: () => void,
  ) {
    this.bridge = new NetworkBridge(id, thread, network);
    thread.pages.set(id, { receive: (message) => this.receive(message), lose: (error) => this.lose(error) });
  }

  url(): string {
    return this.state.url;
  }

  status(): number {
    return this.state.status;
  }

  /** What has gone wrong since the last `goto` without stopping the page from being read. */
  warnings(): Warning[] {
    return this.state.warnings;
  }

  /** Loads a page and runs it until it has settled. One that runs out of time or memory is kept, with a warning. */
  async goto(url: string): Promise<Navigation> {
    const href = URL.parse(url)?.href;
    if (href === undefined) throw new LbError('BAD_URL', `'${url}' is not a valid URL`);
    if (!/^(https?:|file:|data:|about:blank)/.test(href)) {
      throw new LbError('BAD_URL', `cannot open ${href.split(':')[0]}: URLs, only http, https, file and data`);
    }
    if (!this.lastCall && !this.loss && href.startsWith('http')) this.bridge.anticipate(href);
    await this.call('goto', href);
    return { url: this.state.url, status: this.state.status };
  }

  /** Runs a script, or a function with JSON arguments, awaits its value, and lets the page settle. */
  async evaluate<T = unknown>(script: string | ((...args: never[]) => unknown), ...args: unknown[]): Promise<T> {
    const source = typeof script === 'string' ? script : `(${script})(...${JSON.stringify(args)})`;
    const json = await this.call('evaluate', source);
    return json === undefined ? (undefined as T) : JSON.parse(json);
  }

  /** Keeps the page running until a selector matches. */
  waitForSelector(selector: string): Promise<void> {
    return this.call('waitFor', selector);
  }

  /** Scrolls down a screen at a time, so that what loads on sight does, and says how many screens it went. */
  async scroll(screens = 50): Promise<number> {
    checkRange('screens', screens, 0);
    return this.call('scroll', screens);
  }

  async view(view: View = 'semantic', options: ReadOptions = {}): Promise<string> {
    if (!VIEWS.includes(view)) throw new LbError('BAD_OPTION', `there is no view '${view}'`);
    return this.call('view', view, options);
  }

  /** The semantic tree as data. */
  tree(options: ReadOptions = {}): Promise<SemanticChild[]> {
    return this.call('tree', options);
  }

  /** Says whether each match of a selector can be seen, and if not, which rule of which sheet hid it. */
  explain(selector: string): Promise<string> {
    return this.call('explain', selector);
  }

  /** Builds the semantic tree, and gives the time of each stage with the page's status, sizes and warnings. */
  report(options: ReadOptions = {}): Promise<Report> {
    return this.call('report', options);
  }

  async close(): Promise<void> {
    this.lose(new LbError('CLOSED', 'the page is closed'));
    if (this.thread.pages.delete(this.id)) this.thread.post({ kind: 'close', page: this.id });
    this.onClose();
  }

  private call<Command extends keyof PageCommands>(
    command: Command,
    ...args: Parameters<PageCommands[Command]>
  ): Promise<Result<Command>> {
    const send = async () => {
      if (this.loss) throw this.loss;
      this.thread.countCall(1);
      try {
        return await new Promise((resolve, reject) => {
          this.pending = { resolve, reject };
          this.thread.post({ kind: 'call', page: this.id, command, args });
        });
      } finally {
        this.thread.countCall(-1);
      }
    };
    this.lastCall = this.lastCall ? this.lastCall.then(send, send) : send();
    return this.lastCall as Promise<Result<Command>>;
  }

  private receive(message: FromWorker): void {
    if (message.kind === 'console') this.onConsole?.(message.message);
    else if (message.kind === 'result') {
      this.state = message.state ?? this.state;
      if (message.fault) this.pending?.reject(toLbError(message.fault));
      else this.pending?.resolve(message.value);
    } else this.bridge.receive(message);
  }

  private lose(error: LbError): void {
    this.loss ??= error;
    this.bridge.close();
    this.pending?.reject(error);
  }
}

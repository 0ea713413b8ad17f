import type { NetRequest, Requester } from '@lb/net';
import type { Command, PageCommands, Result } from '../../engine/commands.js';
import type { EnginePage, PageListener, PageState } from '../../engine/engine.js';
import type { Replacement, Restoration } from '../../history/capture.js';
import type { Journaling } from '../../history/deck.js';
import { cancelled, LbError, toLbError } from '../../model/errors.js';
import type { PageSettings } from '../../model/options.js';
import type { AnswerTo, ArgumentsOf, Call, CallName } from '../calls.js';
import { FIRST_WINDOW, type FromWorker, type GroupNews, resourceTypeOf } from '../messages.js';
import { realNow } from '../real-time.js';
import { type Network, NetworkBridge } from './network-bridge.js';
import type { Profile } from './profile.js';
import type { PageThread, Tenant } from './thread.js';

const BLANK: PageState = { url: 'about:blank', status: 0, warnings: [] };

/** The tab of a group, or one of its popups. */
export class GroupPage implements EnginePage {
  state = BLANK;
  listener: PageListener | undefined;

  constructor(
    readonly group: Group,
    public window: number,
  ) {}

  call<Name extends Command>(command: Name, ...args: Parameters<PageCommands[Name]>): Promise<Result<Name>> {
    return this.group.call(this.window, command, ...(args as ArgumentsOf<Name>)) as Promise<Result<Name>>;
  }

  cancel(): void {
    this.group.cancel(this.window);
  }

  close(): Promise<void> {
    return this.group.closeWindow(this);
  }
}

/** A tab and its popups, which live together in a worker, seen from the main thread. Their calls take turns. */
export class Group implements Tenant, Network {
  pages = [new GroupPage(this, FIRST_WINDOW)];
  /** Its number in the recording that is being made, if one is. */
  tab = -1;
  private readonly id: number;
  private bridge: NetworkBridge;
  private lastCall: Promise<unknown> | undefined;
  private readonly turns: { readonly window: number; isCancelled: boolean }[] = [];
  private pending: { window: number; resolve(value: unknown): void; reject(error: Error): void } | undefined;
  private loss: LbError | undefined;
  private isUnused = true;

  constructor(
    readonly profile: Profile,
    readonly thread: PageThread,
    readonly settings: PageSettings,
    private readonly fork?: { readonly holdsWrites: boolean },
  ) {
    this.id = profile.openOn(thread, settings);
    this.bridge = new NetworkBridge(this.id, thread, this);
    thread.pages.set(this.id, this);
  }

  /** `window` is the tab or popup that asks. */
  fetch(request: NetRequest, signal: AbortSignal, requester: Requester, window?: unknown) {
    const { listener } = this.pageOf(window) ?? this.pages[0] ?? {};
    return this.profile.fetch(request, signal, listener?.interceptor(resourceTypeOf(request)), requester);
  }

  call<Name extends CallName>(window: number, command: Name, ...args: ArgumentsOf<Name>): Promise<AnswerTo<Name>> {
    const call = { command, args } as Call;
    const turn = { window, isCancelled: false };
    const send = async () => {
      if (this.loss) throw this.loss;
      if (turn.isCancelled) throw cancelled();
      const journaling = this.isUnused ? this.begin(call) : undefined;
      if (command === 'replace') {
        // The copy numbers its requests from where its original did, so the old ones must not be heard of again.
        this.bridge.close();
        this.bridge = new NetworkBridge(this.id, this.thread, this);
      }
      this.thread.countCall(1);
      try {
        return await new Promise<AnswerTo<Name>>((resolve, reject) => {
          this.pending = { window, resolve, reject };
          this.thread.post({ kind: 'call', page: this.id, window, call, at: realNow(), journaling });
        });
      } finally {
        this.pending = undefined;
        this.thread.countCall(-1);
      }
    };
    const answer = this.lastCall ? this.lastCall.then(send, send) : send();
    const forget = () => {
      this.turns.shift();
      if (this.lastCall === answer) this.lastCall = undefined;
    };
    this.turns.push(turn);
    this.lastCall = answer;
    answer.then(forget, forget);
    return answer;
  }

  /** Takes back a window's call, whether it is in progress or waits behind another window's. */
  cancel(window: number): void {
    for (const turn of this.turns) turn.isCancelled ||= turn.window === window;
    if (this.pending?.window !== window) return;
    this.bridge.dropAnticipated();
    this.thread.post({ kind: 'cancel', page: this.id });
  }

  /** Puts a copy in the place of the group. `page` comes to stand for the window that the copy is of. */
  async replace(page: GroupPage, replacement: Replacement): Promise<Restoration> {
    const { window, windows, secrets, ...restoration } = await this.call(page.window, 'replace', {
      ...replacement,
      ...this.fork,
    });
    const others = this.pages.filter((other) => other !== page);
    const kept = others.filter((other) => other.window !== window && windows.has(other.window));
    page.window = window;
    this.pages = [...windows.keys()].map(
      (id) => [page, ...kept].find((each) => each.window === id) ?? new GroupPage(this, id),
    );
    for (const each of this.pages) {
      each.state = windows.get(each.window) as PageState;
      if (!each.listener) page.listener?.adopt(each);
    }
    for (const other of others) if (!kept.includes(other)) other.listener?.hear({ kind: 'closed' });
    for (const text of secrets) page.listener?.hear({ kind: 'secret', text });
    return restoration;
  }

  /** Adds to the recording a call that is on no tape. */
  note(page: GroupPage, command: string, args: unknown[]): void {
    this.profile.deck?.note(this.tab, { window: this.pages.indexOf(page), command, args });
  }

  async closeWindow(page: GroupPage): Promise<void> {
    if (!this.pages.includes(page)) return;
    this.pages = this.pages.filter((other) => other !== page);
    if (this.pages.length === 0) this.close();
    else {
      await this.call(page.window, 'closeWindow').catch((error) => {
        if (!this.loss) throw error;
      });
    }
  }

  receive(message: FromWorker): void {
    if (message.kind !== 'result' && message.kind !== 'news') {
      this.bridge.receive(message);
      return;
    }
    for (const news of message.news) this.hear(news);
    if (message.tape) this.profile.deck?.append(this.tab, message.tape);
    for (const page of this.pages) page.state = message.states[page.window] ?? page.state;
    if (message.kind === 'result' && message.fault) this.pending?.reject(toLbError(message.fault));
    else if (message.kind === 'result') this.pending?.resolve(message.value);
    if (this.pages.length === 0 && (message.kind === 'result' || !this.pending)) this.close();
  }

  lose(error: LbError): void {
    this.loss ??= error;
    this.bridge.close();
    this.pending?.reject(error);
  }

  /** Readies the first call. */
  private begin({ command, args }: Call): Journaling | undefined {
    const { profile } = this;
    const { tab = -1, journaling } = profile.deck?.load(profile.id, this.settings, !!this.fork, command, args) ?? {};
    const url = command === 'goto' && args[0].startsWith('http') && !journaling?.tape && URL.parse(args[0]);
    if (url && !profile.hasWorkerFor(url)) this.bridge.anticipate(args[0] as string);
    this.isUnused = false;
    this.tab = tab;
    return journaling;
  }

  private close(): void {
    this.lose(new LbError('CLOSED', 'the page is closed'));
    this.thread.closePage(this.id);
  }

  private pageOf(window: unknown): GroupPage | undefined {
    return this.pages.find((page) => page.window === window);
  }

  private hear([window, news]: GroupNews): void {
    const page = this.pageOf(window);
    if (news.kind === 'popup') {
      const popup = new GroupPage(this, news.window);
      this.pages.push(popup);
      (page ?? this.pages[0]).listener?.adopt(popup);
      return;
    }
    if (news.kind === 'closed') this.pages = this.pages.filter((other) => other !== page);
    page?.listener?.hear(news);
  }
}

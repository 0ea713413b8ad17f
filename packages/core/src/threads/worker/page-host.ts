import type { Dom, NodeId } from '@lb/dom';
import type { SemanticChild } from '@lb/semantic';
import {
  type Dialog,
  type Embedder,
  type GroupOptions,
  type NetworkEvent,
  type PageEvent,
  type TabImage,
  type TopWindow,
  WindowGroup,
} from '@lb/web';
import type { PageState } from '../../engine/engine.js';
import { Journal, type Past } from '../../history/journal.js';
import type { Conduct, Start } from '../../history/tape.js';
import { type Fault, faultOf, LbError } from '../../model/errors.js';
import { USER_AGENT } from '../../model/options.js';
import type { Pipeline } from '../../pipeline/pipeline.js';
import type { Call, CallName, WindowCalls } from '../calls.js';
import type { Tidings } from '../messages.js';
import { Driver } from './driver.js';
import { noEffort, notePoll } from './effort.js';
import { createEmbedder, replaceCookies } from './embedder.js';
import { LastReading } from './last-reading.js';
import { type Holdings, Outside } from './outside.js';
import { loadAssets } from './pictures.js';
import { Reporter } from './reporter.js';
import type { Seat } from './seat.js';
import type { TimeLimit } from './time/time-limit.js';
import type { WallClock } from './time/wall-clock.js';
import { Tracer } from './tracer.js';
import { type Leftovers, Verdict } from './verdict.js';
import { WindowOperator } from './window-operator.js';

/** What core keeps of a tab beside the group's own data. */
interface Extra {
  conduct: Conduct;
  holdings: Holdings;
  traffic: PageHost['traffic'];
  past: Past;
  leftovers: Leftovers;
}

/** Where the user has chosen nothing, a replay has what its recording had. */
function asRecorded(own: GroupOptions, recorded: GroupOptions): GroupOptions {
  return {
    ...own,
    timeZone: own.timeZone ?? recorded.timeZone,
    userAgent: own.userAgent === USER_AGENT ? recorded.userAgent : own.userAgent,
  };
}

/** A tab and its popups inside their worker. A driver runs them, and an operator carries out each call. */
export class PageHost {
  readonly group: WindowGroup;
  readonly limit: TimeLimit;
  readonly wall: WallClock;
  readonly driver: Driver;
  readonly verdict: Verdict;
  readonly pipeline: Pipeline;
  readonly reporter: Reporter;
  readonly outside: Outside;
  readonly journal: Journal;
  readonly conduct: Conduct;
  readonly holdings: Holdings = { count: 0, list: [], sockets: new Map() };
  readonly traffic = { requests: 0, bytes: 0 };
  /** The file chooser that has opened during this call. */
  chooser: { readonly dom: Dom; readonly input: NodeId } | undefined;
  readonly tracer: Tracer | undefined;
  /** Made at the first action, since a page that is only read is read once. */
  lastTree: LastReading<SemanticChild[]> | undefined;
  private command: CallName | undefined;
  private toldMark = '';
  private recordedCookies = '[]';

  /** It starts blank, as a copy, or where a tape does. */
  constructor(
    private readonly seat: Seat,
    from?: TabImage | Start,
    public player = seat.player,
  ) {
    const { page, settings, pipeline } = seat.opening;
    this.pipeline = pipeline;
    this.limit = seat.limit;
    this.wall = seat.wall;
    this.reporter = new Reporter(page);
    const world = createEmbedder(seat.opening, {
      group: () => this.group,
      limit: this.limit,
      wall: this.wall,
      describe: (_request, _id, source) => this.windowOf(source?.frame),
    });
    this.outside = new Outside(this, world);
    const outside = this.outside.embedder();
    const tracer = settings.trace ? new Tracer() : undefined;
    this.tracer = tracer;
    const embedder: Embedder = {
      ...outside,
      span: tracer && ((name, start) => tracer.span(name, start)),
      startRequest(id, request, source) {
        tracer?.request(id, request.url);
        outside.startRequest(id, request, source);
      },
      shouldStop: () => {
        notePoll(this.verdict.leftovers.effort, this.group.now);
        return outside.shouldStop?.() === true;
      },
      console: (message, frame) => this.reporter.console(this.windowOf(frame), message),
      hear: (event) => this.hear(event),
      dialog: (dialog) => this.answer(dialog),
    };
    const { records = false, epoch } = seat.journaling ?? {};
    if (from && 'data' in from) {
      const { group, extra } = WindowGroup.restore<Extra>(embedder, from);
      this.group = group;
      this.journal = new Journal(records, extra.past);
      this.conduct = extra.conduct;
      this.holdings = extra.holdings;
      this.traffic = extra.traffic;
      this.verdict = new Verdict(this, extra.leftovers);
      this.driver = new Driver(this);
      return;
    }
    const start = from ?? player?.start;
    const own: GroupOptions = { ...settings, clock: start ? start.options.clock : seat.clock, downloads: 'page' };
    const options = from?.options ?? (start ? asRecorded(own, start.options) : own);
    // With more APIs than it had, a page would ask for what its tape does not hold.
    const lacksWorkerApis = start ? (start.options.lacksWorkerApis ?? true) : false;
    const readsPdfs = start ? start.options.readsPdfs : true;
    const hasFirstRefs = start ? (start.options.hasFirstRefs ?? true) : false;
    this.group = new WindowGroup(embedder, { ...options, lacksWorkerApis, hasFirstRefs, readsPdfs });
    this.journal = new Journal(records);
    this.verdict = new Verdict(this);
    this.driver = new Driver(this);
    this.conduct = { ...(from?.conduct ?? { dialogs: settings.dialogs }) };
    if (start) this.group.inherit(start.from);
    else if (epoch !== undefined) this.group.inherit({ ...this.group.inheritance(), epoch, seed: '0'.repeat(64) });
  }

  /** The clock that the user has asked for, which a tab from a snapshot may not have. */
  get wantedClock() {
    return this.seat.clock;
  }

  async perform(window: number, asked: Call<keyof WindowCalls>): Promise<unknown> {
    const { command, args } = asked;
    const { group, journal, player } = this;
    const top = group.window(window);
    if (top.isClosed) throw new LbError('CLOSED', 'the page is closed');
    this.driver.takeFromPlayer();
    this.verdict.beginCall(top);
    const { dom } = group;
    const mayBeginAfresh = journal.past.lineage?.length === 0 || (command === 'goto' && group.windows.length === 1);
    const beginAfresh = mayBeginAfresh ? journal.start(this.standing(top)) : undefined;
    if (beginAfresh) this.outside.restateStorage();
    journal.begin(this.indexOf(window), command, args);
    player?.beginCall();
    const outcome: { value?: unknown; fault?: Fault } = {};
    try {
      outcome.value = await this.operate(top, asked);
      return outcome.value;
    } catch (error) {
      outcome.fault = faultOf(error);
      throw error;
    } finally {
      if (group.dom !== dom) beginAfresh?.();
      const url = top.isClosed ? '' : top.dom.document(top.document).url;
      const call = journal.end(outcome, url, journal.records || player !== undefined);
      player?.check(call);
      this.chooser = this.command = undefined;
      this.keepCookies();
    }
  }

  /** What the main thread gets at the end of each call. */
  conclude(): Tidings {
    const states = Object.fromEntries(this.group.windows.map((top) => [top.id, this.stateOf(top)]));
    this.toldMark = this.standingMark();
    return { states, news: this.reporter.take(), tape: this.journal.take() };
  }

  /** Between calls, tells the main thread what has happened. */
  tell(): void {
    if (this.standingMark() === this.toldMark) this.reporter.flush(this.journal.take());
    else this.reporter.send(this.conclude());
  }

  /** The tab or popup that a frame is in. */
  windowOf(frame = 0): number {
    return this.group.topOf(frame) || this.group.top.id;
  }

  /** Ids may differ in a replay, so a tape names a window by its place. */
  indexOf(window: number): number {
    return this.group.windows.findIndex(({ id }) => id === window);
  }

  standing(top: TopWindow): Omit<Start, 'kind'> {
    return { from: this.group.inheritance(top), options: this.group.options, conduct: { ...this.conduct } };
  }

  save(): TabImage {
    const { conduct, holdings, traffic, journal, verdict } = this;
    return this.group.save({
      conduct,
      holdings,
      traffic,
      past: journal.past,
      leftovers: verdict.leftovers,
    } satisfies Extra);
  }

  /** While it is rebuilt, a tab tells no one what it does, and writes nothing to its context. */
  setRebuilding(isOn: boolean): void {
    this.outside.isMuted = this.reporter.isMuted = isOn;
    this.journal.records = !isOn && (this.seat.journaling?.records ?? false);
    if (!isOn) this.player = this.seat.player;
  }

  /** Whether other tabs' changes to storage could matter to it. */
  get usesStorage(): boolean {
    return this.group.hasRealm || this.journal.past.asked.length > 0;
  }

  stateOf(top: TopWindow): PageState {
    const { dom, document, response } = top;
    const warnings = this.verdict.warningsOf(top);
    const held = this.holdings.list.map(({ id, method, url, headers, body }) => ({ id, method, url, headers, body }));
    return {
      url: dom.document(document).url,
      status: response?.status ?? 0,
      warnings,
      ...(held.length > 0 && { held }),
    };
  }

  receive(event: NetworkEvent): void {
    if (event.kind === 'head') this.traffic.requests++;
    if (event.kind === 'data') this.traffic.bytes += event.bytes.length;
    if (event.kind === 'end' || event.kind === 'error') this.holdings.sockets.delete(event.request);
    this.reporter.answer(event);
    this.tracer?.answer(event);
    this.group.receive(event);
  }

  close(): void {
    this.driver.stop();
    this.group.close();
  }

  private async operate(top: TopWindow, { command, args }: Call<keyof WindowCalls>): Promise<unknown> {
    const { limit, driver } = this;
    const { runs } = driver;
    const operator = new WindowOperator(this, top);
    // A tape may name anything.
    if (typeof operator[command] !== 'function') throw new LbError('UNSUPPORTED', `there is no command '${command}'`);
    this.command = command;
    if (command === 'act' && this.pipeline.isStandard)
      this.lastTree ??= new LastReading((source) => this.pipeline.tree(source, {}));
    const value = await Reflect.apply(operator[command], operator, args);
    if (driver.runs === runs || top.isClosed) return value;
    if (limit.settings.loadAssets && limit.left() > 0) await loadAssets(this, top);
    limit.hold(limit.left(), () => this.pipeline.settled(top));
    return value;
  }

  /** It differs when a window has gone elsewhere, or something has gone wrong. */
  private standingMark(): string {
    const { group, holdings } = this;
    const urls = group.windows.map(({ dom, document }) => dom.document(document).url);
    return `${group.lastWarning} ${holdings.count} ${urls}`;
  }

  /** No response reaches the context in a replay, so the tape says what its cookies come to be. */
  private keepCookies(): void {
    const { context } = this.seat.opening;
    const replayed = this.player?.takeCookies();
    if (replayed && !this.outside.isMuted) replaceCookies(context, replayed);
    if (!this.journal.records) return;
    const cookies = replayed ?? context.cookies.all();
    const json = JSON.stringify(cookies);
    if (json !== this.recordedCookies) this.journal.add({ kind: 'cookies', cookies });
    this.recordedCookies = json;
  }

  private hear(event: PageEvent): void {
    const { group, reporter } = this;
    if (event.kind === 'committed' && event.frame === group.top.id) this.verdict.leftovers.effort = noEffort();
    if (event.kind === 'committed') this.lastTree?.forget();
    if (event.kind === 'fileChooser') this.chooser = { dom: group.dom, input: event.input };
    if (event.kind === 'popup') {
      reporter.tell(group.topOf(event.opener), { kind: 'popup', window: event.frame });
      // Its page must exist before its first request is routed.
      reporter.flush();
    } else if (event.kind === 'frameDetached') reporter.tell(event.frame, { kind: 'closed' });
    else reporter.hear(group.topOf(event.frame) || group.top.id, event);
    if (event.kind === 'downloadStarted' && this.command !== 'act')
      group.warn('DOWNLOAD', `the page downloaded ${event.url}`);
  }

  private answer({ frame, type, message, defaultText }: Dialog): string | null {
    const policy = this.conduct.dialogs;
    const accepted = type === 'beforeunload' || (policy !== undefined && policy !== 'dismiss');
    this.reporter.say(this.group.topOf(frame), { kind: 'dialog', dialog: { type, message, accepted } });
    if (policy === undefined && !accepted) {
      this.group.warn('DIALOG', `the page opened a dialog, which was dismissed: ${type}(${JSON.stringify(message)})`);
    }
    return accepted ? (typeof policy === 'object' ? policy.text : defaultText) : null;
  }
}

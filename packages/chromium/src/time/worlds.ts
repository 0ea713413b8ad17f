import type { PendingTimer } from '@lb/core/engine';
import { listTraits, type Traits } from '../in-page/traits.js';
import { beginCall, reportWork, type WorkReport } from '../in-page/work.js';
import { askOfElements, type CDPSession, callIn, unlessGone } from '../protocol.js';
import type { Tab } from '../tab.js';

const IDS_PER_WORLD = 2 ** 32;
let lastWorld = 0;

/** The script context of one document. */
class World {
  report: WorkReport | undefined;
  private readonly firstId = ++lastWorld * IDS_PER_WORLD;
  /** From its clock to ours. The quickest answer gives the best measure, and the browser may be on another machine. */
  private offset = Number.POSITIVE_INFINITY;

  constructor(
    readonly session: CDPSession,
    readonly executionContextId: number,
  ) {}

  call(run: (...args: never[]) => unknown, ...args: unknown[]) {
    return unlessGone(callIn(this.session, { executionContextId: this.executionContextId }, run, args));
  }

  async ask(afterFrame: boolean): Promise<WorkReport | undefined> {
    const report: WorkReport | undefined = (await this.call(reportWork, afterFrame))?.value;
    if (!report) return undefined;
    this.offset = Math.min(this.offset, performance.now() - report.now);
    const { offset, firstId } = this;
    this.report = {
      now: report.now + offset,
      changedAt: report.changedAt + offset,
      animatedAt: report.animatedAt + offset,
      timers: report.timers.map((timer) => ({
        ...timer,
        id: firstId + timer.id,
        due: timer.due + offset,
        lineStart: timer.lineStart + offset,
      })),
      asks: report.asks.map((ask) => ({
        ...ask,
        startedAt: ask.startedAt + offset,
        lineStart: ask.lineStart + offset,
      })),
      animations: report.animations.map((each) => ({
        startedAt: each.startedAt + offset,
        endsAt: each.endsAt + offset,
      })),
    };
    return this.report;
  }
}

/** The script contexts of a tab's documents, with what each last said of its work. Times are on our clock. */
export class Worlds {
  /** When the latest reports were asked for. */
  askedAt = 0;
  private all: World[] = [];

  constructor(private readonly tab: Tab) {}

  /** Empty where scripts are off. */
  get reports(): WorkReport[] {
    return this.running().flatMap(({ report }) => report ?? []);
  }

  get timers(): PendingTimer[] {
    return this.reports
      .flatMap(({ timers }) => timers)
      .map((timer) => (timer.followsUp ? { ...timer, followsUp: this.tab.isByUser(timer) } : timer));
  }

  watch(session: CDPSession): void {
    const drop = (id?: number) => {
      this.all = this.all.filter((world) => world.session !== session || (id && world.executionContextId !== id));
    };
    session.on('Runtime.executionContextCreated', ({ context }) => {
      if (context.auxData?.isDefault) this.all.push(new World(session, context.id));
    });
    session.on('Runtime.executionContextDestroyed', ({ executionContextId }) => drop(executionContextId));
    session.on('Runtime.executionContextsCleared', () => drop());
  }

  beginCall(): void {
    for (const world of this.running()) this.tab.track(world.call(beginCall));
  }

  async ask(afterFrame: boolean): Promise<void> {
    const { tab } = this;
    const ask = async (world: World) => {
      try {
        tab.traffic.attribute(world.session, (await world.ask(afterFrame))?.asks ?? []);
      } catch (error) {
        // The report is made among the page's own scripts, which may have broken what it uses.
        world.report = undefined;
        const [cause] = (error as Error).message.split('\n');
        tab.warn('UNSUPPORTED', `the page's timers could not be seen, so they were not waited for: ${cause}`);
      }
    };
    const askedAt = performance.now();
    await Promise.all(this.running().map(ask));
    this.askedAt = askedAt;
  }

  /** Of the elements that one session can see, by their backend ids. */
  async traitsIn(session: CDPSession): Promise<[number, Traits][]> {
    const ask = ({ executionContextId }: World) =>
      unlessGone(askOfElements<Traits>(session, { executionContextId }, listTraits)).catch((error: Error) => {
        const [cause] = error.message.split('\n');
        this.tab.warn('UNSUPPORTED', `the roles of the page's custom elements could not be read: ${cause}`);
      });
    const lists = await Promise.all(
      this.running()
        .filter((world) => world.session === session)
        .map(ask),
    );
    return lists.flatMap((list) => list ?? []);
  }

  /** A page whose scripts are off has no timers, and would never answer one of ours. */
  private running(): World[] {
    this.all = this.all.filter(({ session }) => !session.detached);
    return this.tab.settings.scripts ? this.all : [];
  }
}

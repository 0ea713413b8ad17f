import { randomBytes } from 'node:crypto';
import type { Evaluation, TopWindow } from '@lb/web';
import type { Outcome, PageCommands, PdfSettings } from '../../engine/commands.js';
import { Operator } from '../../engine/operator.js';
import { followThrough } from '../../engine/waiting-page.js';
import { LbError, toLbError } from '../../model/errors.js';
import type { DialogPolicy } from '../../model/options.js';
import type { ReadOptions, Report } from '../../model/reading.js';
import type { Answers, WindowCalls } from '../calls.js';
import { explain } from './explain.js';
import { measure } from './measure.js';
import type { PageHost } from './page-host.js';
import { pdf, screenshot } from './pictures.js';
import { WindowSurface } from './window-surface.js';

/** What a page that has used up its time still gets for answering a script. */
const LEAST_EVALUATE_MS = 1000;

/** Carries out one command on a tab or popup of lb's own engine. */
export class WindowOperator extends Operator implements Answers<keyof WindowCalls> {
  declare readonly surface: WindowSurface;

  constructor(
    private readonly host: PageHost,
    private readonly top: TopWindow,
  ) {
    super(new WindowSurface(host, top));
  }

  goto(url: string): Promise<void> {
    this.host.group.navigate(url, this.top);
    return this.arrive();
  }

  reload(): Promise<void> {
    this.top.reload();
    return this.arrive();
  }

  async traverse(delta: number): Promise<boolean> {
    if (!this.top.traverse(delta)) return false;
    await this.arrive();
    return true;
  }

  history() {
    return this.top.history();
  }

  async evaluate(source: string): Promise<string | undefined> {
    const { group, driver, limit } = this.host;
    limit.allow(LEAST_EVALUATE_MS);
    const id = this.top.evaluate(source);
    const outcome: { value?: Evaluation | null } = {};
    const isDone = () => {
      outcome.value ??= group.takeEvaluation(id);
      return outcome.value !== null;
    };
    await driver.run(this.top, { isDone });
    if (!outcome.value) throw new LbError('TIMEOUT', 'the script gave no value in time');
    if (!outcome.value.ok) throw new LbError('SCRIPT_ERROR', outcome.value.message);
    await driver.run(this.top);
    return outcome.value.json;
  }

  async scroll(screens: number): Promise<number> {
    const { driver, limit } = this.host;
    let done = 0;
    while (done < screens && limit.left() > 0 && limit.hold(limit.left(), () => this.top.scrollDown())) {
      done++;
      await driver.run(this.top);
    }
    return done;
  }

  async setViewport(viewport: { width: number; height: number }): Promise<void> {
    this.host.group.configure({ viewport });
    await this.host.driver.run(this.top);
  }

  setDialogPolicy(policy: DialogPolicy): void {
    this.host.conduct.dialogs = policy;
  }

  async screenshot(request: Parameters<PageCommands['screenshot']>[0]): Promise<Uint8Array> {
    const { target } = request;
    if (target === undefined) return screenshot(this.host, this.top, request);
    await this.act({ kind: 'scroll', target });
    return screenshot(this.host, this.top, request, await this.look((page) => page.find(target)));
  }

  pdf(settings: PdfSettings): Promise<Uint8Array> {
    return pdf(this.host, this.top, settings);
  }

  explain(selector: string): string {
    return this.surface.read((source) => explain(source, selector));
  }

  report(options: ReadOptions): Omit<Report, 'warnings'> {
    const { group, limit, traffic, tracer } = this.host;
    let at = performance.now();
    const { title, treeSize, ...reading } = measure(this.surface, options);
    for (const stage of ['style', 'layout', 'semantic'] as const) {
      tracer?.span(stage, at, at + reading[stage]);
      at += reading[stage];
    }
    const total = limit.spent + limit.elapsed();
    const timings = { wait: Math.max(0, total - limit.held), ...group.timings, ...reading, total };
    for (const [stage, ms] of Object.entries(timings)) Object.assign(timings, { [stage]: Math.round(ms * 10) / 10 });
    const { url, status } = this.host.stateOf(this.top);
    return {
      url,
      status,
      title,
      timings,
      sizes: { ...traffic, nodes: group.dom.count, tree: treeSize },
      ...(tracer && { traceEvents: tracer.events }),
    };
  }

  async reconnect({ refs, holdsWrites }: { refs: number; holdsWrites?: boolean }): Promise<void> {
    const { group, conduct, driver, outside, wantedClock } = this.host;
    const clock = outside.learn('clock', () => wantedClock);
    if (clock && clock !== (group.options.clock ?? 'virtual')) group.configure({ clock });
    // Each branch draws its own keys and ids, or two that both pay would send the same.
    const seed = outside.learn('seed', () => randomBytes(32).toString('hex'));
    if (seed) group.reseed(seed);
    conduct.holdsWrites = holdsWrites;
    this.host.holdings.sockets.clear();
    group.dom.refs.count = Math.max(group.dom.refs.count, refs);
    if (group.loseConnections()) await driver.run(this.top);
  }

  release(id: number): Promise<Outcome> {
    return this.observe(() => this.host.outside.release(id));
  }

  async closeWindow(): Promise<void> {
    this.top.close();
    await this.host.driver.run(this.top);
  }

  private async arrive(): Promise<void> {
    const { top } = this;
    await this.host.driver.run(this.top);
    if (!top.isClosed && top.failure) throw toLbError(top.failure);
    // On the real clock, a page that says it is waiting has been waited for as any other that looks unfinished.
    if (this.host.group.options.clock === 'real') return;
    await followThrough(
      this.surface,
      () => (top.isClosed ? 0 : (top.response?.status ?? 0)),
      () => this.host.group.isSpent,
    );
  }
}

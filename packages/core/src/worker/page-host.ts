import { querySelector } from '@lb/css';
import type { SemanticChild } from '@lb/semantic';
import { type Evaluation, type NetworkEvent, WindowGroup } from '@lb/web';
import { LbError, toLbError } from '../errors.js';
import type { PageSettings } from '../options.js';
import type { Plugin } from '../plugin.js';
import type { PageCommands, PageState } from '../protocol.js';
import type { ReadOptions, Report, View } from '../reading.js';
import type { StorageChange } from '../storage.js';
import { Clock } from './clock.js';
import { Driver } from './driver.js';
import { type ContextReplica, createEmbedder } from './embedder.js';
import { explain } from './explain.js';
import { compileSelector } from './selecting.js';
import { composeStages } from './stages.js';
import { Viewer } from './viewer.js';

/** What a page that has used up its time still gets for answering a script, and for being read. */
const LEAST_EVALUATE_MS = 1000;
const LEAST_READ_MS = 2000;

/** A page inside its worker. The stages are composed here, the driver runs them, and the viewer reads the result. */
export class PageHost implements PageCommands {
  private readonly group: WindowGroup;
  private readonly clock: Clock;
  private readonly driver: Driver;
  private readonly viewer: Viewer;
  private readonly traffic = { requests: 0, bytes: 0 };

  constructor(
    id: number,
    context: ContextReplica,
    settings: PageSettings,
    private readonly plugins: readonly Plugin[],
  ) {
    const stages = composeStages(settings, plugins);
    this.clock = new Clock(id, settings);
    this.group = new WindowGroup(createEmbedder(id, context, stages, plugins, this.clock), settings);
    this.driver = new Driver(this.group, this.clock);
    this.viewer = new Viewer(this.group, this.clock, settings, stages, plugins);
  }

  goto(url: string): Promise<void> {
    return this.act(0, async () => {
      this.viewer.warnings.clear();
      this.group.navigate(url);
      await this.driver.run();
      if (this.group.failure) throw toLbError(this.group.failure);
    });
  }

  evaluate(source: string): Promise<string | undefined> {
    return this.act(LEAST_EVALUATE_MS, async () => {
      const id = this.group.evaluate(source);
      const outcome: { value?: Evaluation | null } = {};
      await this.driver.run(() => {
        outcome.value = this.group.takeEvaluation(id);
        return outcome.value !== null;
      });
      if (!outcome.value) throw new LbError('TIMEOUT', 'the script gave no value in time');
      if (!outcome.value.ok) throw new LbError('SCRIPT_ERROR', outcome.value.message);
      await this.driver.run();
      return outcome.value.json;
    });
  }

  waitFor(selector: string): Promise<void> {
    return this.act(0, async () => {
      const list = compileSelector(selector);
      const matches = () => !!querySelector(this.group.dom, this.group.document, list);
      if (this.clock.hold(matches)) return;
      if (!(await this.driver.run(matches))) throw new LbError('TIMEOUT', `nothing matched '${selector}' in time`);
      await this.driver.run();
    });
  }

  scroll(screens: number): Promise<number> {
    return this.act(0, async () => {
      let done = 0;
      while (done < screens && this.clock.left() > 0 && this.clock.hold(() => this.group.scrollDown())) {
        done++;
        await this.driver.run();
      }
      return done;
    });
  }

  view(view: View, options: ReadOptions): string {
    return this.read(() => this.viewer.view(view, options));
  }

  tree(options: ReadOptions): SemanticChild[] {
    return this.read(() => this.viewer.tree(options));
  }

  explain(selector: string): string {
    return this.read(() => explain(this.group, selector));
  }

  report(options: ReadOptions): Report {
    const { group, clock } = this;
    const { title, treeSize, ...reading } = this.read(() => this.viewer.measure(options));
    const timings = { wait: clock.spent - clock.held, ...group.timings, ...reading, total: clock.spent };
    for (const [stage, ms] of Object.entries(timings)) Object.assign(timings, { [stage]: Math.round(ms * 10) / 10 });
    const { url, status, warnings } = this.state();
    return {
      url,
      status,
      title,
      timings,
      sizes: { ...this.traffic, nodes: group.dom.count, tree: treeSize },
      warnings,
    };
  }

  state(): PageState {
    const { dom, document, response, warnings, unseenObserved } = this.group;
    const all = [...warnings, ...this.viewer.warnings.values()];
    if (unseenObserved > 0) {
      all.push({
        code: 'LAZY_CONTENT',
        message: `${unseenObserved} elements wait to be seen, so scrolling may load more`,
      });
    }
    return { url: dom.document(document).url, status: response?.status ?? 0, warnings: all };
  }

  receive(event: NetworkEvent): void {
    if (event.kind === 'head') this.traffic.requests++;
    if (event.kind === 'data') this.traffic.bytes += event.bytes.length;
    this.driver.receive(event);
  }

  storageChanged(change: StorageChange): void {
    this.group.storageChanged(change);
  }

  close(): void {
    this.driver.close();
  }

  private async act<T>(leastMs: number, action: () => Promise<T>): Promise<T> {
    this.clock.start(leastMs);
    try {
      const result = await action();
      const { dom, document } = this.group;
      for (const plugin of this.plugins) this.clock.hold(() => plugin.settled?.({ dom, document }));
      return result;
    } finally {
      this.clock.stop();
    }
  }

  private read<T>(work: () => T): T {
    this.clock.start(LEAST_READ_MS);
    try {
      return this.clock.hold(work);
    } finally {
      this.clock.stop();
    }
  }
}

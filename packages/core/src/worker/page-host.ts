import { type Dialog, type Embedder, type NetworkEvent, type PageEvent, type TopWindow, WindowGroup } from '@lb/web';
import type { PageState } from '../engine/engine.js';
import { faultOf, LbError } from '../errors.js';
import type { DialogPolicy, PageSettings } from '../options.js';
import type { Plugin, Stages } from '../plugin.js';
import type { CallResult, HostCommand } from '../protocol.js';
import type { StorageChange } from '../storage.js';
import { Clock } from './clock.js';
import { Driver } from './driver.js';
import { type ContextReplica, createEmbedder } from './embedder.js';
import { Reporter } from './reporter.js';
import { composeStages } from './stages.js';
import { WindowOperator } from './window-operator.js';

/** How the user has told a group to behave. */
export interface Conduct {
  dialogs: DialogPolicy | undefined;
}

/** A tab and its popups inside their worker. The stages are composed here, and an operator carries out each call. */
export class PageHost {
  readonly group: WindowGroup;
  readonly clock: Clock;
  readonly driver: Driver;
  readonly stages: Stages;
  readonly conduct: Conduct;
  readonly traffic = { requests: 0, bytes: 0 };
  private readonly reporter: Reporter;
  private command: HostCommand | undefined;

  constructor(
    id: number,
    context: ContextReplica,
    settings: PageSettings,
    readonly plugins: readonly Plugin[],
  ) {
    this.stages = composeStages(settings, plugins);
    this.clock = new Clock(id, settings);
    this.conduct = { dialogs: settings.dialogs };
    this.reporter = new Reporter(id);
    const windowOf = (frame = 0) => this.group.topOf(frame) || this.group.top.id;
    const outside = createEmbedder(id, context, this.stages, plugins, this.clock, (_request, _id, source) =>
      windowOf(source?.frame),
    );
    const embedder: Embedder = {
      ...outside,
      startRequest: (request, sent, source) => {
        this.reporter.request(windowOf(source.frame), request, sent);
        outside.startRequest(request, sent, source);
      },
      abortRequest: (request) => {
        this.reporter.answer({ kind: 'error', request, code: 'ABORTED', message: 'the request was cancelled' });
        outside.abortRequest(request);
      },
      console: (message, frame) => this.reporter.console(windowOf(frame), message),
      hear: (event) => this.hear(event),
      dialog: (dialog) => this.answer(dialog),
    };
    this.group = new WindowGroup(embedder, { ...settings, downloads: 'page' });
    this.driver = new Driver(this.group, this.clock);
  }

  async call(window: number, command: HostCommand, args: unknown[]): Promise<CallResult> {
    const { group, clock, driver } = this;
    const runs = driver.runs;
    const outcome: Pick<CallResult, 'value' | 'fault'> = {};
    this.command = command;
    clock.start();
    try {
      const top = group.window(window);
      if (top.isClosed) throw new LbError('CLOSED', 'the page is closed');
      const operator = new WindowOperator(this, top);
      outcome.value = await Reflect.apply(operator[command], operator, args);
      for (const plugin of driver.runs > runs && !top.isClosed ? this.plugins : []) {
        clock.hold(() => plugin.settled?.({ dom: top.dom, document: top.document }));
      }
    } catch (error) {
      outcome.fault = faultOf(error);
    }
    clock.stop();
    const states = Object.fromEntries(group.windows.map((top) => [top.id, this.stateOf(top)]));
    return { ...outcome, states, news: this.reporter.take() };
  }

  stateOf({ dom, document, response, unseenObserved }: TopWindow): PageState {
    const warnings = [...this.group.warnings];
    if (unseenObserved > 0) {
      warnings.push({
        code: 'LAZY_CONTENT',
        message: `${unseenObserved} elements wait to be seen, so scrolling may load more`,
      });
    }
    return { url: dom.document(document).url, status: response?.status ?? 0, warnings };
  }

  receive(event: NetworkEvent): void {
    if (event.kind === 'head') this.traffic.requests++;
    if (event.kind === 'data') this.traffic.bytes += event.bytes.length;
    this.reporter.answer(event);
    this.driver.receive(event);
  }

  storageChanged(change: StorageChange): void {
    this.group.storageChanged(change);
  }

  close(): void {
    this.driver.close();
  }

  private hear(event: PageEvent): void {
    const { group, reporter } = this;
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

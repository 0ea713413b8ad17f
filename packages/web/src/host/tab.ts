import type { Viewport } from '@lb/css';
import { Random } from './crypto/random.js';
import type { Embedder, GroupOptions } from './embedder.js';
import { mediumOf } from './emulation/emulation.js';
import type { StorageArea } from './html/storage.js';
import { Requests } from './network/requests.js';
import { Page } from './page.js';
import type { PageEvent } from './page-event.js';
import type { Bucket } from './storage/buckets.js';
import { EventLoop } from './time/event-loop.js';
import { VirtualClock } from './time/virtual-clock.js';
import { WarningLog } from './warning-log.js';

export type Evaluation =
  /** `json` is undefined for a value that JSON has no text for. */
  { readonly ok: true; readonly json: string | undefined } | { readonly ok: false; readonly message: string };

/** What outlives a navigation. */
export class Tab {
  readonly loop = new EventLoop(this);
  readonly virtualClock = new VirtualClock(this.loop);
  readonly random = new Random();
  readonly requests = new Requests(this);
  /** Web Storage by origin, after `local` or the id of the tab or popup. */
  readonly storage = new Map<string, StorageArea>();
  /** IndexedDB and the Cache API, by origin. */
  readonly buckets = new Map<string, Bucket>();
  clipboard: { readonly origin: string; readonly contents: string } | null = null;
  /** By id. The outcome is null while the value is awaited. */
  readonly evaluations = new Map<number, { readonly frame: number; outcome: Evaluation | null }>();
  readonly timings = { parse: 0, script: 0 };
  evaluationsEnded = 0;
  readonly warnings = new WarningLog();
  /** The real time at which a running script is stopped. */
  deadline = Number.POSITIVE_INFINITY;
  /** How often the user has acted. */
  actions = 0;
  /** Those that the page has started since the user last acted. */
  navigations = 0;
  navigatedAt = 0;
  /** Those that other tabs have caused since then. */
  storageEvents = 0;
  lastId = 0;
  /** The frame that the user opened, which no script may close. */
  readonly firstFrame = this.nextId();
  /** The viewport and media features that the options give. */
  medium: Viewport;
  page: Page;

  constructor(
    readonly embedder: Embedder,
    public options: GroupOptions,
  ) {
    this.medium = mediumOf(options);
    this.page = new Page(this, this.firstFrame);
  }

  /** An id for a frame, scope, request or evaluation, never given twice. */
  nextId(): number {
    return ++this.lastId;
  }

  tell(event: PageEvent): void {
    this.embedder.hear?.(event);
  }

  /** Whether the embedder ties the clock to the wall clock. */
  get isAnchored(): boolean {
    return this.options.clock === 'real';
  }

  get readsRealTime(): boolean {
    return this.options.isDriven === true && !this.virtualClock.budget;
  }

  warn(code: string, message: string): void {
    this.warnings.add(code, message);
  }

  beginAction(): void {
    this.actions++;
    this.navigations = 0;
    this.storageEvents = 0;
    this.loop.extendHorizon();
  }

  endEvaluation(id: number, outcome: Evaluation): void {
    const evaluation = this.evaluations.get(id);
    if (evaluation?.outcome !== null) return;
    evaluation.outcome = outcome;
    this.evaluationsEnded++;
    this.loop.extendHorizon();
  }

  /** Fails those of one frame, or all. */
  failEvaluations(message: string, only?: number): void {
    for (const [id, { frame }] of this.evaluations) {
      if (only === undefined || frame === only) this.endEvaluation(id, { ok: false, message });
    }
  }

  /** What a copy holds for a field's value. */
  inCopy(value: object): unknown {
    return value === this.embedder ? null : value;
  }
}

import { type EngineWarning, examine, type Findings, pendingWarnings, WarningLog } from '@lb/core/engine';
import type { PageSource, Sign } from '@lb/semantic';
import type { Tab } from './tab.js';
import { HELD_AFTER_MS, type OpenRequest } from './time/open-request.js';

/** Works out how far a tab may be trusted. */
export class Verdict {
  readonly log = new WarningLog();
  /** When the copy of the page that was last examined was begun. */
  lookedAt = Number.NEGATIVE_INFINITY;
  /** The reasons of the signs of work that outlasted the last wait, and have been shown ever since. */
  stale: readonly string[] = [];
  /** Warnings about the document that is on its way. */
  ofNextDocument: EngineWarning[] = [];
  private findings: Findings = { signs: [], warnings: [] };
  /** The timers and requests that waits have left behind. */
  private owed = new Set<number>();
  private held = new Set<number>();

  constructor(private readonly tab: Tab) {}

  get signs(): readonly Sign[] {
    return this.findings.signs;
  }

  /** Whether the page has not changed since it was examined, by what it last reported. */
  get isCurrent(): boolean {
    const { worlds, traffic, loading, actedAt } = this.tab;
    const { reports } = worlds;
    const changes = reports.length > 0 ? reports.map(({ changedAt }) => changedAt) : [actedAt];
    return [...changes, traffic.changedAt, loading.movedAt].every((time) => time < this.lookedAt);
  }

  get warnings(): EngineWarning[] {
    const { traffic, worlds, loading } = this.tab;
    const timers = this.tab.timers(worlds.askedAt);
    const isHeld = ({ id, kind, expectedUntil }: OpenRequest) =>
      this.held.has(id) ||
      (kind === 'data' ? expectedUntil <= performance.now() : kind === 'resource' && loading.isUnderWay);
    const givenUp = traffic.givenUp.map(({ url, id }) => ({
      code: 'RESOURCE_FAILED',
      message: `${url} did not load: no answer came in ${HELD_AFTER_MS / 1000} s`,
      serial: id,
    }));
    return [
      ...this.findings.warnings,
      ...this.log.all,
      ...givenUp,
      ...pendingWarnings(traffic.pending().filter(isHeld), timers, this.owed),
    ];
  }

  examine(source: PageSource, copiedAt: number): void {
    const { state, settings } = this.tab;
    const circumstances = { status: state.status, viewport: settings.viewport, troubles: this.log.all };
    this.findings = examine(source, { ...circumstances, isRealBrowser: true });
    this.lookedAt = copiedAt;
    this.stale = this.stale.filter((reason) => this.signs.some((sign) => sign.reason === reason));
  }

  /** Hears what a wait has left behind. */
  note(owed: number[], held: number[]): void {
    const stillOwed = this.tab.worlds.timers.map(({ id }) => id).filter((id) => this.owed.has(id));
    this.owed = new Set([...stillOwed, ...owed]);
    this.held = new Set(held);
    this.stale = this.signs.filter(({ kind }) => kind === 'busy').map(({ reason }) => reason);
  }

  leaveDocument(): void {
    this.log.leaveDocument();
    for (const { code, message } of this.ofNextDocument.splice(0)) this.log.add(code, message);
    this.findings = { signs: [], warnings: [] };
    this.stale = [];
  }
}

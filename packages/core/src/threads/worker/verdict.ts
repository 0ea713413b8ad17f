import type { Dom } from '@lb/dom';
import type { Sign } from '@lb/semantic';
import type { PendingRequest, TopWindow } from '@lb/web';
import { examine, type Findings, pendingWarnings } from '../../engine/doubts.js';
import type { Ending } from '../../history/tape.js';
import { faultOf } from '../../model/errors.js';
import type { EngineWarning } from '../../model/warnings.js';
import { type Effort, effortWarnings, noEffort } from './effort.js';
import type { PageHost } from './page-host.js';
import { WindowSurface } from './window-surface.js';

/** A request that the page made by itself is worth a word once it has been open for this long. */
const HELD_MS = 5000;

/** What the last wait left behind. It is copied with the tab, so that a copy need not work out its styles at once. */
export interface Leftovers {
  owed: number[];
  held: number[];
  /** The reasons of the signs of work that outlasted it. */
  stale: string[];
  effort: Effort;
  /** By window. */
  readonly known: Map<number, Known>;
}

interface Known extends Findings {
  readonly dom: Dom;
  /** What they depend on. */
  readonly key: string;
  readonly tasksRun: number;
}

/** Works out how far each of a tab's windows may be trusted. */
export class Verdict {
  constructor(
    private readonly host: PageHost,
    readonly leftovers: Leftovers = { owed: [], held: [], stale: [], effort: noEffort(), known: new Map() },
  ) {}

  get stale(): readonly string[] {
    return this.leftovers.stale;
  }

  /** A sign that has gone counts in full when it is next shown. */
  beginCall(top: TopWindow): void {
    if (this.stale.length === 0) return;
    const shown = this.findings(top).signs.map(({ reason }) => reason);
    this.leftovers.stale = this.stale.filter((reason) => shown.includes(reason));
  }

  note(top: TopWindow, { outcome, owed, held }: Ending): void {
    const { group, driver } = this.host;
    if (outcome === 'late') group.warn('TIME_LIMIT', 'the page was still at work when time ran out');
    if (!owed || !held) return;
    const { agenda } = group;
    const isWaitedOut = driver.isLive && !top.isClosed && !group.isSpent;
    const signs = isWaitedOut ? this.findings(top).signs : [];
    Object.assign(this.leftovers, {
      owed: [...this.leftovers.owed.filter((id) => agenda.hasTimer(id)), ...owed],
      held,
      stale: signs.filter(({ kind }) => kind === 'busy').map(({ reason }) => reason),
    });
  }

  /** Unless `mayLook`, undefined if they are not known. */
  signs(top: TopWindow, mayLook: boolean): readonly Sign[] | undefined {
    if (top.isClosed) return [];
    const known = this.leftovers.known.get(top.id);
    if (mayLook) return this.findings(top).signs;
    return known?.dom === top.dom && known.key === this.keyOf(top) ? known.signs : undefined;
  }

  warningsOf(top: TopWindow): EngineWarning[] {
    const { group, player } = this.host;
    const { agenda } = group;
    const { owed, held } = this.leftovers;
    const isHeld = ({ id, kind, startedAt }: PendingRequest) =>
      held.includes(id) ||
      (kind === 'data' ? startedAt + HELD_MS <= agenda.now : kind === 'resource' && agenda.isLoading);
    const warnings = [
      ...this.findings(top).warnings,
      ...group.warnings,
      ...pendingWarnings([...agenda.requests()].filter(isHeld), agenda.timers(), new Set(owed)),
      ...effortWarnings(this.leftovers.effort, group.warnings, this.host.limit.settings.timeout),
    ];
    const { unseenObserved } = top;
    if (unseenObserved > 0) {
      const message = `${unseenObserved} elements wait to be seen, so scrolling may load more`;
      warnings.push({ code: 'LAZY_CONTENT', message });
    }
    if (player?.divergence)
      warnings.push({ code: 'REPLAY_DIVERGED', message: `the replay diverged: ${player.divergence}` });
    return warnings;
  }

  /** A stage that fails here must not take the call's result, or the thread, with it. */
  private examine(top: TopWindow): Findings {
    const { group } = this.host;
    const status = top.response?.status ?? 0;
    const circumstances = { status, viewport: group.options.viewport, troubles: group.warnings };
    try {
      return new WindowSurface(this.host, top).read((source) => examine(source, circumstances));
    } catch (error) {
      const message = `lb could not tell whether the page is whole: ${faultOf(error).message}`;
      return { signs: [], warnings: [{ code: 'INTERNAL_ERROR', message }] };
    }
  }

  private keyOf({ dom, document }: TopWindow): string {
    return `${document} ${dom.version} ${this.host.group.lastWarning}`;
  }

  private findings(top: TopWindow): Findings {
    const { group } = this.host;
    const { dom, id } = top;
    const { tasksRun } = group.agenda;
    const known = this.leftovers.known.get(id);
    // A sheet or a scroll can take a sign away without a change to the tree.
    const holds = known && (known.tasksRun === tasksRun || known.signs.length === 0);
    if (holds && known.dom === dom && known.key === this.keyOf(top)) return known;
    const findings = this.examine(top);
    for (const other of this.leftovers.known.keys())
      if (group.window(other).isClosed) this.leftovers.known.delete(other);
    this.leftovers.known.set(id, { ...findings, dom, key: this.keyOf(top), tasksRun });
    return findings;
  }
}

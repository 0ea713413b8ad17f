import type { AgentHost } from '@lb/core/live-worker';
import type { GroupOptions } from '@lb/web';
import type { Session } from './session.js';

type Overrides = { -readonly [Key in keyof GroupOptions]?: GroupOptions[Key] };

/** Lays each session's overrides over the group's own options. They end with their session, as in Chrome. */
export class Emulator {
  private readonly own: Overrides;
  private readonly bySession = new Map<Session, Overrides>();

  constructor(private readonly host: AgentHost) {
    this.own = { ...host.group.options };
  }

  /** An undefined value takes an override back. */
  set(session: Session, overrides: Overrides): void {
    this.bySession.set(session, { ...this.bySession.get(session), ...overrides });
    this.apply(overrides);
  }

  drop(session: Session): void {
    const overrides = this.bySession.get(session);
    this.bySession.delete(session);
    if (overrides) this.apply(overrides);
  }

  resizeWindow({ width, height }: { width: number; height: number }): void {
    this.own.viewport = { width, height };
    this.apply({ viewport: this.own.viewport });
  }

  /** Turning scripts off leaves isolated worlds alone. */
  runsScripts(world: string | null): boolean {
    return world !== null || this.host.group.options.scripts;
  }

  private apply(changed: Overrides): void {
    const layers = [this.own, ...this.bySession.values()];
    const keys = Object.keys(changed) as (keyof Overrides)[];
    const inForce = keys.map((key) => [key, layers.findLast((layer) => layer[key] !== undefined)?.[key]] as const);
    const { group } = this.host;
    if (inForce.some(([key, value]) => value !== group.options[key])) group.configure(Object.fromEntries(inForce));
  }
}

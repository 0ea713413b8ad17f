import type { EventName, EventParams, Protocol } from '../protocol/types.js';
import type { NodeView } from './node-view.js';
import type { PageTarget } from './page-target.js';
import type { Screencast } from './screencast.js';
import type { Target } from './target.js';

export type Switch =
  'Audits' | 'Debugger' | 'Page' | 'Performance' | 'Runtime' | 'lifecycle' | 'drags' | 'fileChooser' | 'timeBudget';

/** What the agent keeps for one of the main thread's sessions. */
export class Session {
  readonly enabled = new Set<Switch>();
  readonly bindings = new Map<string, Omit<Protocol.Runtime.AddBindingRequest, 'name'>>();
  readonly initScripts = new Map<
    string,
    { readonly source: string; readonly world: string | null; readonly label?: string }
  >();
  /** The scripts that it has compiled or been told of, by id. */
  readonly sources = new Map<string, { readonly source: string; readonly url: string }>();
  /** Present while the DOM domain is enabled. */
  view: NodeView | undefined;
  screencast: Screencast | undefined;
  ignoresInput = false;

  constructor(
    readonly id: string,
    readonly target: Target,
  ) {
    target.sessions.add(this);
  }

  get agent() {
    return this.target.agent;
  }

  /** For the handlers of pages, which no worker's session reaches. */
  get page(): PageTarget {
    return this.target as PageTarget;
  }

  emit<E extends EventName>(method: E, ...[params]: EventParams<E>): void {
    this.agent.post({ kind: 'event', session: this.id, method, params: JSON.stringify(params ?? {}) });
  }

  toggle(name: Switch, isOn: boolean): void {
    this.enabled[isOn ? 'add' : 'delete'](name);
  }

  stopScreencast(): void {
    this.screencast?.stop();
    this.screencast = undefined;
  }

  leave(): void {
    this.stopScreencast();
    this.target.leave(this);
    this.view?.dispose();
  }

  /** Gives back what it held in the page, which must be between tasks. */
  release(): void {
    this.agent.scripts.releaseGroup(this, undefined);
    this.agent.emulator.drop(this);
  }
}

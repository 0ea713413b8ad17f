import type { NodeId } from '@lb/dom';
import type { Input } from '@lb/web';
import { LbError } from '../model/errors.js';
import type { Action, Outcome } from './commands.js';
import type { Aim, Surface } from './surface.js';
import type { Targets } from './targets.js';

/** Long enough for a page's zero-delay timers to run between two inputs. */
export const GAP_MS = 5;

export interface Hands {
  readonly surface: Surface;
  look<T>(work: (targets: Targets) => T): Promise<T>;
}

export interface Plan {
  elements: NodeId[];
  secret?: string;
  run(hands: Hands): unknown;
  /** Throws if the settled page shows that the action did not take. */
  verify?(targets: Targets, changes: Outcome['changes']): void;
}

export type Of<Kind> = Extract<Action, { kind: Kind }>;

export const giving = (...inputs: Input[]) => ({ run: ({ surface }: Hands) => surface.input(inputs, GAP_MS) });

export async function aimAt({ surface, look }: Hands, element: NodeId, handle: NodeId): Promise<Aim> {
  if (await surface.reveal(handle)) await surface.settle();
  const aim = await surface.aim(handle);
  return look((targets) => {
    if (!targets.dom.isElement(element) || !targets.dom.isConnected(element)) {
      throw new LbError('STALE_REF', 'the page removed the element while it was being scrolled into view');
    }
    if (!aim) throw targets.refuse('NOT_VISIBLE', element, 'cannot be scrolled into the viewport');
    targets.checkHit(element, aim.hit);
    return aim;
  });
}

import type { Impl } from '../bindings/impl.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { domException } from '../webidl/dom-exception.js';
import type { IDBTransactionImpl } from './transaction.js';

export const invalidState = (reason: string): unknown => domException('InvalidStateError', reason);

export const ERROR_EVENT = { bubbles: true, cancelable: true };

export class IDBRequestImpl extends EventTargetImpl {
  /** Null while the request is pending. */
  outcome: { result?: unknown; error?: unknown } | null = null;

  constructor(
    readonly source: Impl | null,
    public transaction: IDBTransactionImpl | null,
  ) {
    super();
  }

  get readyState(): string {
    return this.outcome ? 'done' : 'pending';
  }

  get result(): unknown {
    return this.finished().result;
  }

  get error(): unknown {
    return this.finished().error ?? null;
  }

  override eventTargets(): EventTargetImpl[] {
    return [this, ...(this.transaction?.eventTargets() ?? [])];
  }

  private finished(): NonNullable<IDBRequestImpl['outcome']> {
    if (!this.outcome) throw invalidState('The request has not finished.');
    return this.outcome;
  }
}

export class IDBOpenDBRequestImpl extends IDBRequestImpl {
  override eventTargets(): EventTargetImpl[] {
    return [this];
  }
}

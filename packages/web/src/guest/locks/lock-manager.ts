// https://w3c.github.io/web-locks/. The queues are the context's, so that a lock holds across its tabs.
import { type Callback, Impl } from '../bindings/impl.js';
import type { AbortSignalImpl } from '../dom/abort.js';
import { whenSettled } from '../script/promises.js';
import { currentScope } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';
import { claim, type LockInfo, type LockMode, queryLocks } from './claim.js';

interface LockOptions {
  mode?: LockMode;
  ifAvailable?: boolean;
  steal?: boolean;
  signal?: AbortSignalImpl;
}

export class LockImpl extends Impl {
  constructor(
    readonly name: string,
    readonly mode: LockMode,
  ) {
    super();
  }
}

function faultOf(name: string, { mode, ifAvailable, steal, signal }: LockOptions): string | undefined {
  if (name.startsWith('-')) return "Names cannot start with '-'.";
  if (steal && (ifAvailable || mode === 'shared')) return "'steal' rules out 'ifAvailable' and a shared lock.";
  return signal && (steal || ifAvailable) ? "'signal' rules out 'steal' and 'ifAvailable'." : undefined;
}

export class LockManagerImpl extends Impl {
  private readonly scope = currentScope();

  request(name: string, ...rest: [Callback] | [LockOptions, Callback]): Promise<unknown> {
    const { scope } = this;
    const [options, callback] = rest.length === 1 ? [{} as LockOptions, rest[0]] : rest;
    const { mode = 'exclusive', ifAvailable, steal, signal } = options;
    const fault = faultOf(name, options);
    if (fault) throw domException('NotSupportedError', fault);
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      let isCalled = false;
      const call = (lock: LockImpl | null) => {
        const end = (settle: typeof resolve) => (outcome: unknown) => {
          release();
          settle(outcome);
        };
        isCalled = true;
        try {
          whenSettled(scope.world, scope.call(callback, undefined, lock), end(resolve), end(reject));
        } catch (error) {
          end(reject)(error);
        }
      };
      const lost = () =>
        ifAvailable && !isCalled
          ? call(null)
          : reject(domException('AbortError', "Lock broken by another request with the 'steal' option."));
      const how = steal ? 'steal' : ifAvailable ? 'ifAvailable' : 'wait';
      const release = claim(scope, name, mode, how, () => isCalled || call(new LockImpl(name, mode)), lost);
      signal?.whenAborted(() => {
        if (isCalled) return;
        release();
        reject(signal.reason);
      });
    });
  }

  async query(): Promise<{ held: LockInfo[]; pending: LockInfo[] }> {
    const { held, pending } = await queryLocks(this.scope);
    const isOfScript = ({ name }: LockInfo) => !name.startsWith('-');
    return { held: held.filter(isOfScript), pending: pending.filter(isOfScript) };
  }
}

/** @idl Navigator WorkerNavigator */
export class NavigatorLocks extends Impl {
  get locks(): LockManagerImpl {
    return currentScope().sameObject('locks', () => new LockManagerImpl());
  }
}

// https://wicg.github.io/scheduling-apis/
import { type Callback, Impl } from '../bindings/impl.js';
import { AbortControllerImpl, AbortSignalImpl } from '../dom/abort.js';
import { GlobalScope } from '../html/global-scope.js';
import { domException } from '../webidl/dom-exception.js';

const PRIORITIES = ['user-blocking', 'user-visible', 'background'];

export class TaskSignalImpl extends AbortSignalImpl {
  priority = 'user-visible';
  isChanging = false;
}

export class TaskControllerImpl extends AbortControllerImpl {
  override readonly signal = new TaskSignalImpl();

  constructor({ priority }: { priority: string }) {
    super();
    this.signal.priority = priority;
  }

  setPriority(priority: string): void {
    const { signal } = this;
    const previousPriority = signal.priority;
    if (signal.isChanging) throw domException('NotAllowedError', 'The priority is being changed.');
    if (priority === previousPriority) return;
    Object.assign(signal, { priority, isChanging: true });
    signal.fire('prioritychange', { previousPriority }, 'TaskPriorityChangeEvent');
    signal.isChanging = false;
  }
}

interface Task {
  /** The lowest runs first. */
  rank(): number;
  run(): void;
}

export class SchedulerImpl extends Impl {
  private readonly ready: Task[] = [];

  constructor(private readonly scope: GlobalScope) {
    super();
  }

  postTask(
    callback: Callback,
    { signal, priority, delay }: { signal?: AbortSignalImpl; priority?: string; delay: number },
  ): Promise<unknown> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.whenAborted(() => reject(signal.reason));
      const rank = () =>
        PRIORITIES.indexOf(priority ?? (signal instanceof TaskSignalImpl ? signal.priority : 'user-visible'));
      const run = () => {
        try {
          if (!signal?.aborted) resolve(this.scope.call(callback, undefined));
        } catch (error) {
          reject(error);
        }
      };
      const cancel = delay > 0 ? this.scope.runAfter(delay, () => this.add({ rank, run })) : this.add({ rank, run });
      if (cancel) signal?.whenAborted(cancel);
    });
  }

  /** What yields goes on before the other tasks of the usual priority. */
  yield(): Promise<void> {
    return new Promise((run) => this.add({ rank: () => 0.5, run }));
  }

  private add(task: Task): undefined {
    const { ready } = this;
    ready.push(task);
    this.scope.queueTask(() => {
      const first = ready.reduce((best, each) => (each.rank() < best.rank() ? each : best));
      ready.splice(ready.indexOf(first), 1);
      first.run();
    });
  }
}

/** @idl Window WorkerGlobalScope */
export class ScopeScheduler extends GlobalScope {
  get scheduler(): SchedulerImpl {
    return this.sameObject('scheduler', () => new SchedulerImpl(this));
  }
}

import type { Impl } from '../bindings/impl.js';
import type { GlobalScope } from '../html/global-scope.js';

/** The object that stands for one thing in each scope which has asked for it. */
export class Mirrors<T extends Impl> {
  private readonly objects = new Map<GlobalScope, T>();

  constructor(private readonly create: (scope: GlobalScope) => T) {}

  in(scope: GlobalScope): T {
    let object = this.objects.get(scope);
    if (!object) {
      object = this.create(scope);
      scope.world.expose(object);
      this.objects.set(scope, object);
      scope.cleanUps.add(() => this.objects.delete(scope));
    }
    return object;
  }

  /** Queues a task for each. `prepare` sees the state of now, and gives the step that shows it. */
  prepare(prepare: (object: T, scope: GlobalScope) => () => void): void {
    for (const [scope, object] of this.objects) scope.queueTask(prepare(object, scope));
  }

  update(change: (object: T) => void): void {
    this.prepare((object) => () => change(object));
  }
}

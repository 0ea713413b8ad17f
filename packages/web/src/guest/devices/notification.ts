// https://notifications.spec.whatwg.org/. Nobody is there to be asked, or to see one.
import type { Callback } from '../bindings/impl.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { permissionState } from '../permissions/permissions.js';
import { currentScope } from '../script/scopes.js';

export class NotificationImpl extends EventTargetImpl {
  declare readonly body: string;
  declare readonly dir: string;
  declare readonly lang: string;
  declare readonly tag: string;
  declare readonly icon: string;
  declare readonly data: unknown;
  declare readonly silent: boolean | null;
  declare readonly requireInteraction: boolean;
  private readonly scope = currentScope();
  private isShown = false;
  isClosed = false;

  constructor(
    readonly title: string,
    options: object,
  ) {
    super();
    Object.assign(this, { icon: '' }, options);
    this.scope.queueTask(() => {
      this.isShown = permissionState(this.scope, 'notifications') === 'granted';
      this.fire(this.isShown ? 'show' : 'error');
    });
  }

  static get permission(): string {
    return permissionState(currentScope(), 'notifications').replace('prompt', 'default');
  }

  static async requestPermission(callback?: Callback): Promise<string> {
    const [scope, { permission }] = [currentScope(), NotificationImpl];
    await new Promise<void>((resolve) => scope.queueTask(resolve));
    if (callback) scope.invoke(callback, undefined, permission);
    return permission;
  }

  close(): void {
    if (this.isShown) this.scope.queueTask(() => this.fire('close'));
    this.isShown = false;
    this.isClosed = true;
  }
}

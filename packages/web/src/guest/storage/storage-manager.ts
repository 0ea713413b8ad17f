import { Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import { currentScope } from '../script/scopes.js';

/** A page cannot tell whether its context is saved, so storage never counts as persistent. */
export class StorageManagerImpl extends Impl {
  protected readonly scope = currentScope();

  async estimate(): Promise<{ quota: number; usage: number }> {
    return { quota: host.storageQuota(), usage: host.storageUsage(this.scope.id) };
  }

  async persist(): Promise<boolean> {
    return false;
  }

  async persisted(): Promise<boolean> {
    return false;
  }
}

/** @idl Navigator WorkerNavigator */
export class NavigatorStorage extends Impl {
  get storage(): StorageManagerImpl {
    return currentScope().sameObject('storageManager', () => new StorageManagerImpl());
  }
}

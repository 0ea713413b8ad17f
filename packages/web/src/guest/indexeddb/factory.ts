import { Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import { GlobalScope } from '../html/global-scope.js';
import { keepCallback, releaseCallback } from '../script/callbacks.js';
import { domException } from '../webidl/dom-exception.js';
import { IDBDatabaseImpl } from './database.js';
import { validKey } from './keys.js';
import { ERROR_EVENT, IDBOpenDBRequestImpl } from './request.js';
import { abortError, IDBTransactionImpl } from './transaction.js';

type OpenStep = 'asked' | 'tooOld' | 'deleted' | 'open' | 'upgrade' | 'versionchange';

interface Versions {
  oldVersion: number;
  newVersion: number | null;
}

function answer(request: IDBOpenDBRequestImpl, outcome: { result?: unknown; error?: unknown }): void {
  request.outcome = outcome;
  if (outcome.error) request.fire('error', ERROR_EVENT);
  else request.fire('success');
}

/** https://w3c.github.io/IndexedDB/#upgrade-a-database */
function upgrade(request: IDBOpenDBRequestImpl, db: IDBDatabaseImpl, versions: Versions): void {
  const transaction = new IDBTransactionImpl(db, null, 'versionchange');
  const restoreSchema = db.checkpoint();
  transaction.upgrade = {
    revert() {
      restoreSchema();
      db.version = versions.oldVersion;
    },
    conclude(hasCommitted) {
      request.transaction = null;
      if (!hasCommitted) {
        request.outcome = null;
        db.close();
      }
      db.scope.queueTask(() => answer(request, db.isClosing ? { error: abortError() } : { result: db }));
    },
  };
  db.upgrading = request.transaction = transaction;
  request.outcome = { result: db };
  transaction.activateFor(() => void request.fire('upgradeneeded', versions, 'IDBVersionChangeEvent'));
}

export class IDBFactoryImpl extends Impl {
  constructor(private readonly scope: GlobalScope) {
    super();
  }

  open(name: string, version?: number): IDBOpenDBRequestImpl {
    if (version === 0) throw new TypeError('The version must be at least 1.');
    return this.request(name, version ?? 0);
  }

  deleteDatabase(name: string): IDBOpenDBRequestImpl {
    return this.request(name, null);
  }

  async databases(): Promise<object[]> {
    return JSON.parse(host.listDatabases(this.scope.id));
  }

  cmp(first: unknown, second: unknown): number {
    const [a, b] = [validKey(first), validKey(second)];
    return a < b ? -1 : a > b ? 1 : 0;
  }

  private request(name: string, wanted: number | null): IDBOpenDBRequestImpl {
    const { scope } = this;
    const request = new IDBOpenDBRequestImpl(null, null);
    const release = () => releaseCallback(callback);
    let db: IDBDatabaseImpl | undefined;
    const hear = (step: OpenStep, oldVersion: number, newVersion: number | null, schema: string) => {
      const versions = { oldVersion, newVersion };
      if (step === 'versionchange') {
        if (!db?.isClosing) db?.fire(step, versions, 'IDBVersionChangeEvent');
        if (!db?.isClosing) host.refuseToClose(id);
      } else if (step === 'asked') {
        if (host.awaitOtherConnections(id)) request.fire('blocked', versions, 'IDBVersionChangeEvent');
      } else if (step === 'tooOld') {
        release();
        answer(request, { error: domException('VersionError', `The database is already at version ${oldVersion}.`) });
      } else if (step === 'deleted') {
        release();
        request.outcome = {};
        request.fire('success', versions, 'IDBVersionChangeEvent');
      } else {
        db = new IDBDatabaseImpl(scope, id, name, newVersion as number, JSON.parse(schema), release);
        if (step === 'open') answer(request, { result: db });
        else upgrade(request, db, versions);
      }
    };
    const callback = keepCallback(scope.step(hear), scope.id);
    const id = host.openDatabase(scope.id, name, wanted, callback);
    return request;
  }
}

/** @idl Window WorkerGlobalScope */
export class ScopeIndexedDb extends GlobalScope {
  get indexedDB(): IDBFactoryImpl {
    return this.sameObject('indexedDB', () => new IDBFactoryImpl(this));
  }
}

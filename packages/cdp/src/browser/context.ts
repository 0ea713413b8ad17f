import type { LiveContext } from '@lb/core/live';
import type { TransportRequest } from '@lb/net';
import type { GroupOptions } from '@lb/web';
import type { Protocol } from '../protocol/types.js';
import type { Client } from '../server/client.js';
import type { Group } from './group.js';
import { randomId } from './ids.js';

export class BrowserContext {
  readonly id = randomId();
  readonly groups = new Set<Group>();
  permissions: NonNullable<GroupOptions['permissions']> = {};
  /** The `Authorization` that a client has given for each folder. */
  readonly logins = new Map<string, string>();
  proxyLogin: TransportRequest['proxyLogin'];
  /** Lasts as long as the client that set it. */
  downloads:
    | (Pick<Protocol.Browser.SetDownloadBehaviorRequest, 'behavior' | 'downloadPath'> & { by: Client })
    | undefined;

  constructor(
    readonly live: LiveContext,
    readonly creator?: Client,
    readonly endsWithCreator = false,
  ) {}

  setPermissions(permissions: BrowserContext['permissions']): void {
    this.permissions = permissions;
    for (const group of this.groups) group.post({ kind: 'configure', options: { permissions } });
  }

  forget(client: Client): void {
    if (this.downloads?.by === client) this.downloads = undefined;
  }
}

import { createHash } from 'node:crypto';
import type { NetRequest, ResponseHead } from '@lb/net';
import type { NetworkEvent } from '../embedder.js';
import { isOk, requestFrom } from '../network/request-init.js';
import type { Page } from '../page.js';
import type { Scope } from '../scope.js';
import { loadWorkerScript, type ServiceWorkerRecord } from '../service-workers/scripts.js';

/** A script or sheet. Whoever needs one keeps the record and looks at it again when a request ends. */
export interface Resource {
  readonly url: string;
  state: 'loading' | 'ready' | 'failed';
  head: ResponseHead | null;
  chunks: Uint8Array[];
  /** Its failure earns no warning. */
  readonly isQuiet?: boolean;
}

export type ResourceRequest = Pick<NetRequest, 'url' | 'mode' | 'credentials' | 'destination'>;

const keyOf = ({ destination, mode, url }: ResourceRequest) => `${destination} ${mode} ${url}`;

export function failedResource(url: string): Resource {
  return { url, state: 'failed', head: null, chunks: [] };
}

/** Starts to fetch a resource, unless the scope has asked for it already. */
export function loadResource(page: Page, scope: Scope, request: ResourceRequest): Resource {
  if (scope.kind === 'worker' && scope.service) return loadWorkerScript(page, scope as ServiceWorkerRecord, request);
  if (!page.tab.options.external && !/^(data|blob):/.test(request.url)) return failedResource(request.url);
  let resource = scope.resources.get(keyOf(request));
  if (!resource) {
    resource = { url: request.url, state: 'loading', head: null, chunks: [] };
    scope.resources.set(keyOf(request), resource);
    page.tab.requests.start(scope.id, requestFrom(page, scope, request), { kind: 'resource', resource });
  }
  return resource;
}

/** Like `loadResource`, but the next request for it goes to the network again, as a polled script expects. */
export function takeResource(page: Page, scope: Scope, request: ResourceRequest): Resource {
  const resource = loadResource(page, scope, request);
  scope.resources.delete(keyOf(request));
  return resource;
}

export function receiveResource(page: Page, resource: Resource, event: NetworkEvent): void {
  if (event.kind === 'head') resource.head = event.head;
  else if (event.kind === 'data') resource.chunks.push(event.bytes);
  else if (event.kind === 'end' && resource.head && isOk(resource.head)) resource.state = 'ready';
  else {
    resource.state = 'failed';
    const cause = event.kind === 'error' ? event.message : `status ${resource.head?.status}`;
    if (!resource.isQuiet) page.tab.warn('RESOURCE_FAILED', `${resource.url} did not load: ${cause}`);
  }
}

export function bodyOf({ chunks }: Pick<Resource, 'chunks'>): Uint8Array {
  return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
}

/** https://w3c.github.io/webappsec-subresource-integrity/#does-response-match-metadatalist */
export function matchesIntegrity(resource: Pick<Resource, 'chunks'>, metadata: string | null): boolean {
  const hashes = [...(metadata ?? '').matchAll(/\b(sha(?:256|384|512))-([\w+/-]+)/g)];
  if (hashes.length === 0) return true;
  const strongest = hashes
    .map(([, algorithm]) => algorithm)
    .sort()
    .at(-1) as string;
  const digest = createHash(strongest).update(bodyOf(resource)).digest();
  return hashes.some(([, algorithm, hash]) => algorithm === strongest && digest.equals(Buffer.from(hash, 'base64')));
}

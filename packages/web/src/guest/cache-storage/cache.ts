// https://w3c.github.io/ServiceWorker/#cache-objects
import { current, Impl } from '../bindings/impl.js';
import { fetchRequest } from '../fetch/fetch.js';
import { type HeaderList, HeadersImpl } from '../fetch/headers.js';
import { RequestImpl, type RequestInfo } from '../fetch/request.js';
import { type Head, ResponseImpl } from '../fetch/response.js';
import { host } from '../host.js';
import { GlobalScope } from '../html/global-scope.js';
import { ByteSource } from '../streams/byte-source.js';

interface QueryOptions {
  ignoreSearch?: boolean;
  ignoreMethod?: boolean;
  ignoreVary?: boolean;
  cacheName?: string;
}

interface Entry {
  id: number;
  url: string;
  headers: HeaderList;
  head: Head;
}

const toRequest = (info: RequestInfo) => (typeof info === 'string' ? new RequestImpl(info) : info);
const variedBy = ({ headers }: Head) =>
  HeadersImpl.of(headers, 'none')
    .get('vary')
    ?.match(/[^,\s]+/g) ?? ([] as string[]);

function storable(info: RequestInfo): RequestImpl {
  const request = toRequest(info);
  if (!request.url.startsWith('http') || request.method !== 'GET')
    throw new TypeError('Only a GET over HTTP can be cached.');
  return request;
}

export class CacheImpl extends Impl {
  constructor(
    private readonly scope: GlobalScope,
    private readonly index: number,
  ) {
    super();
  }

  async match(info: RequestInfo, options: QueryOptions): Promise<ResponseImpl | undefined> {
    const [entry] = this.query(info, options);
    return entry && this.responseOf(entry);
  }

  async matchAll(info: RequestInfo | undefined, options: QueryOptions): Promise<readonly ResponseImpl[]> {
    return Object.freeze(this.query(info, options).map((entry) => this.responseOf(entry)));
  }

  async keys(info: RequestInfo | undefined, options: QueryOptions): Promise<readonly RequestImpl[]> {
    const entries = this.query(info, options);
    return Object.freeze(entries.map(({ url, headers }) => this.inScope(() => new RequestImpl(url, { headers }))));
  }

  add(info: RequestInfo): Promise<void> {
    return this.addAll([info]);
  }

  async addAll(infos: RequestInfo[]): Promise<void> {
    const load = async (request: RequestImpl) => {
      const response = await fetchRequest(request);
      if (!response.ok) throw new TypeError(`${request.url} answered with the status ${response.status}.`);
      return this.prepare(request, response);
    };
    for (const store of await Promise.all(infos.map(storable).map(load))) store();
  }

  async put(info: RequestInfo, response: ResponseImpl): Promise<void> {
    (await this.prepare(storable(info), response))();
  }

  async delete(info: RequestInfo, options: QueryOptions): Promise<boolean> {
    return this.remove(this.query(info, options));
  }

  /** Reads the body, and gives the step that stores it. */
  private async prepare(request: RequestImpl, response: ResponseImpl): Promise<() => void> {
    const { hidden = 0, ...head } = response.head();
    if (head.status === 206 || variedBy(head).includes('*'))
      throw new TypeError("A partial response, or one with 'Vary: *', cannot be cached.");
    const body = response.source && (await response.arrayBuffer());
    const heads = JSON.stringify({ url: request.url, headers: request.headers.list, head });
    return () => {
      const replaced = this.query(request, {});
      host.addCacheEntry(this.scope.id, this.index, request.url.split('#')[0], heads, body, hidden);
      this.remove(replaced);
    };
  }

  private remove(entries: readonly Entry[]): boolean {
    for (const { id } of entries) host.removeCacheEntry(this.scope.id, this.index, id);
    return entries.length > 0;
  }

  /** https://w3c.github.io/ServiceWorker/#query-cache */
  private query(
    info: RequestInfo | undefined,
    { ignoreSearch = false, ignoreMethod, ignoreVary }: QueryOptions,
  ): Entry[] {
    const request = info === undefined ? undefined : this.inScope(() => toRequest(info));
    if (request && request.method !== 'GET' && !ignoreMethod) return [];
    const entries: Entry[] = JSON.parse(
      host.cacheEntries(this.scope.id, this.index, request?.url.split('#')[0] ?? null, ignoreSearch),
    );
    if (!request || ignoreVary) return entries;
    return entries.filter(({ head, headers }) =>
      variedBy(head).every((name) => HeadersImpl.of(headers, 'none').get(name) === request.headers.get(name)),
    );
  }

  private responseOf({ id, head }: Entry): ResponseImpl {
    const body = host.cachedBody(this.scope.id, this.index, id);
    const [source, hidden] = typeof body === 'number' ? [null, body] : [body && ByteSource.of(this.scope.world, body)];
    return Object.assign(
      this.inScope(() => ResponseImpl.fromHead(head)),
      { source, hidden },
    );
  }

  /** After an `await`, another scope may be the current one. */
  private inScope<T>(create: () => T): T {
    current.world = this.scope.world;
    return create();
  }
}

export class CacheStorageImpl extends Impl {
  constructor(private readonly scope: GlobalScope) {
    super();
  }

  async open(name: string): Promise<CacheImpl> {
    const index = this.names().indexOf(name);
    return new CacheImpl(this.scope, index < 0 ? host.createCache(this.scope.id, name) : index);
  }

  async has(name: string): Promise<boolean> {
    return this.names().includes(name);
  }

  async keys(): Promise<string[]> {
    return this.names().filter((name) => name !== null);
  }

  async delete(name: string): Promise<boolean> {
    const index = this.names().indexOf(name);
    if (index >= 0) host.deleteCache(this.scope.id, index);
    return index >= 0;
  }

  async match(info: RequestInfo, options: QueryOptions): Promise<ResponseImpl | undefined> {
    for (const [index, name] of this.names().entries()) {
      if (name === null || name !== (options.cacheName ?? name)) continue;
      const response = await new CacheImpl(this.scope, index).match(info, options);
      if (response) return response;
    }
    return undefined;
  }

  private names(): (string | null)[] {
    return JSON.parse(host.cacheNames(this.scope.id));
  }
}

/** @idl Window WorkerGlobalScope */
export class ScopeCaches extends GlobalScope {
  get caches(): CacheStorageImpl {
    return this.sameObject('caches', () => new CacheStorageImpl(this));
  }
}

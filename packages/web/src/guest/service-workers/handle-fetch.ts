// https://w3c.github.io/ServiceWorker/#on-fetch-request-algorithm, from the choice of a worker on.
import { unwrap } from '../bindings/slot.js';
import { createEvent } from '../dom/event.js';
import { fetchRequest } from '../fetch/fetch.js';
import { HeadersImpl } from '../fetch/headers.js';
import { RequestImpl } from '../fetch/request.js';
import { ResponseImpl } from '../fetch/response.js';
import { host } from '../host.js';
import { describeThrown } from '../script/errors.js';
import { whenSettled } from '../script/promises.js';
import { ByteSource } from '../streams/byte-source.js';
import { domException } from '../webidl/dom-exception.js';
import type { FetchEventImpl } from './events.js';
import type { Registry } from './registry.js';
import type { ServiceWorkerGlobalScopeImpl as Inside } from './service-worker-scope.js';
import type { Version } from './version.js';

/** One request in a worker's hands. */
class Handling {
  /** The request has been answered, failed or sent on. */
  isDecided = false;
  private event: FetchEventImpl | undefined;
  private inside: Inside | undefined;
  private settleHandled: ((isOk: boolean) => void) | undefined;

  constructor(
    private readonly version: Version,
    private readonly id: number,
  ) {}

  async run(): Promise<void> {
    const { version, id } = this;
    await version.dispatch(
      (inside) => this.createEvent(inside),
      () => this.dispatched(),
    );
    if (!this.event) host.declineFetch(id);
    else if (!this.isDecided) this.fail('did not answer');
    if (this.inside) host.endFetchEvent(this.inside.id, id);
  }

  private createEvent(inside: Inside): FetchEventImpl | null {
    const json = host.beginFetchEvent(inside.id, this.id);
    if (json === null) return null;
    const { request: fields, headers, ...clients } = JSON.parse(json);
    const body = host.offeredBody(this.id);
    const request: RequestImpl = Object.assign(new RequestImpl('about:blank'), fields, {
      passes: this.id,
      headers: HeadersImpl.of(headers, 'immutable'),
      source: body && ByteSource.of(inside.world, body),
    });
    const handled = new Promise<void>((resolve, reject) => {
      this.settleHandled = (isOk) => (isOk ? resolve() : reject(domException('NetworkError', 'The request failed.')));
    });
    const init = { request, handled, preloadResponse: this.preload(request), ...clients, cancelable: true };
    this.inside = inside;
    this.event = createEvent('FetchEvent', 'fetch', init) as FetchEventImpl;
    this.event.onResponse = (promise) =>
      whenSettled(
        inside.world,
        promise,
        (value) => this.answer(inside, unwrap(value)),
        (error) => this.fail(`failed with ${describeThrown(error).message}`),
      );
    return this.event;
  }

  private async preload(original: RequestImpl): Promise<ResponseImpl | undefined> {
    const { enabled, headerValue } = this.version.registration.preload;
    if (!enabled || original.mode !== 'navigate' || original.method !== 'GET') return undefined;
    const request = new RequestImpl(original);
    request.headers.append('service-worker-navigation-preload', headerValue);
    return fetchRequest(request);
  }

  private dispatched(): void {
    if (this.event?.isAnswered) return;
    if (this.event?.defaultPrevented) this.fail('cancelled it');
    else {
      this.decide(true);
      host.declineFetch(this.id);
    }
  }

  private decide(isOk: boolean): void {
    this.isDecided = true;
    this.settleHandled?.(isOk);
  }

  private fail(cause: string): void {
    this.decide(false);
    host.failFetch(this.id, cause);
  }

  private answer(inside: Inside, response: unknown): void {
    if (this.isDecided) return;
    if (!(response instanceof ResponseImpl) || response.type === 'error') this.fail('gave no response');
    else if (response.source?.isUnusable) this.fail('gave a response whose body had been read');
    else {
      this.decide(true);
      const hidden = response.type.startsWith('opaque') ? (response.hidden ?? 0) : null;
      const reader = response.source?.takeReader();
      if (!host.answerFetch(this.id, JSON.stringify(response.head()), hidden)) reader?.cancel();
      else if (reader) void this.send(inside, reader);
      else host.continueFetch(this.id, null);
    }
  }

  private async send(inside: Inside, reader: ReturnType<ByteSource['takeReader']>): Promise<void> {
    const { version, id } = this;
    const { aborts } = version.registration.registry;
    aborts.set(id, reader.cancel);
    version.streams++;
    try {
      for (let chunk = await reader.read(); host.continueFetch(id, chunk ?? null); chunk = await reader.read()) {
        // A stream that never runs dry must leave its reader the time to stop it.
        await new Promise<void>((resolve) => inside.queueTask(resolve));
      }
      reader.cancel();
    } catch (error) {
      host.failFetch(id, `gave a body that failed with ${describeThrown(error).message}`);
    }
    aborts.delete(id);
    version.streams--;
    version.rest();
  }
}

/** A navigation has no controller, and goes to the worker whose scope it is in. */
export async function handleFetch(
  registry: Registry,
  id: number,
  url: string,
  controller: string | null,
): Promise<void> {
  const registration = controller === null ? registry.match(url) : registry.versions.get(controller)?.registration;
  // A worker that was waiting when the last client left takes over now.
  if (controller === null && registration?.waiting) await registration.advance();
  while (registration?.active?.state === 'activating') await registration.activation;
  const version = registration?.active;
  if (version?.handlesFetch) await new Handling(version, id).run();
  else host.declineFetch(id);
  if (controller === null) await registration?.softUpdate();
}

import { markupOfPdf, type ResourceType } from '@lb/core/engine';
import { type HeaderList, type HopResponse, headerValue, isPdfToShow, NetError, type TransportRequest } from '@lb/net';
import type { CDPSession, Protocol } from './protocol.js';
import type { Tab } from './tab.js';

type Paused = Protocol.Fetch.RequestPausedEvent;

const TYPES: Partial<Record<Protocol.Network.ResourceType, ResourceType>> = {
  Document: 'document',
  Script: 'script',
  Stylesheet: 'stylesheet',
  Image: 'image',
  Font: 'font',
  Media: 'media',
  XHR: 'fetch',
  Fetch: 'fetch',
  EventSource: 'fetch',
  Ping: 'fetch',
};

export const typeOf = (type: Protocol.Network.ResourceType = 'Other'): ResourceType => TYPES[type] ?? 'other';

const entriesOf = (headers: HeaderList) => headers.map(([name, value]) => ({ name, value }));

async function bytesOf(body: HopResponse['body']): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of body) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** Puts the context's headers, routes and mock network round the requests of one session. */
export class Interception {
  private readonly awaited = new Map<string, (event: Paused) => void>();
  private readonly offered = new Set<string>();

  constructor(
    private readonly tab: Tab,
    private readonly session: CDPSession,
  ) {}

  async paused(event: Paused): Promise<void> {
    const { requestId } = event;
    if (event.responseStatusCode !== undefined || event.responseErrorReason) {
      if (this.awaited.has(requestId)) this.awaited.get(requestId)?.(event);
      // A link that fails is caught before the browser shows its error page. That blurs the cause, which `goto` must give.
      else if (event.responseErrorReason && !this.tab.loading.isAsked)
        await this.fail(event, netErrorOf(event.responseErrorReason, event.request.url));
      else await this.pass(event).catch((error) => this.fail(event, error));
      return;
    }
    try {
      await this.decide(event);
    } catch (error) {
      await this.fail(event, error as Error);
    } finally {
      this.awaited.delete(requestId);
    }
  }

  /** Offers a server or a proxy its login, once. Without one, the challenge is the response. */
  challenged({ requestId, request, authChallenge }: Protocol.Fetch.AuthRequiredEvent): Promise<void> {
    const { credentials, proxy } = this.tab.context;
    const { source, scheme } = authChallenge;
    const offer = `${requestId} ${source}`;
    const login = source === 'Proxy' ? proxy.login : credentials.loginFor(new URL(request.url).origin, scheme);
    const isOffered = login !== undefined && !this.offered.has(offer);
    this.offered.add(offer);
    return this.session.send('Fetch.continueWithAuth', {
      requestId,
      authChallengeResponse: isOffered ? { response: 'ProvideCredentials', ...login } : { response: 'CancelAuth' },
    });
  }

  private async pass(event: Paused): Promise<void> {
    const { requestId, responseStatusCode: status = 0, responseHeaders = [] } = event;
    const headers: HeaderList = responseHeaders.map(({ name, value }) => [name.toLowerCase(), value]);
    if (!this.isPdf(event, status, headers)) return this.session.send('Fetch.continueRequest', { requestId });
    const { body, base64Encoded } = await this.session.send('Fetch.getResponseBody', { requestId });
    await this.showPdf(event, status, Buffer.from(body, base64Encoded ? 'base64' : 'utf8'));
  }

  private isPdf({ request }: Paused, status: number, headers: HeaderList): boolean {
    const [type, disposition] = ['content-type', 'content-disposition'].map((name) => headerValue(headers, name) ?? '');
    return (status < 300 || status >= 400) && isPdfToShow(type, disposition, request.url, this.tab.loading.isAsked);
  }

  /** The browser's own viewer shows nothing that can be read. */
  private async showPdf({ requestId }: Paused, responseCode: number, bytes: Uint8Array): Promise<void> {
    const { markup, warnings } = await markupOfPdf(bytes, this.tab.settings);
    this.tab.verdict.ofNextDocument = warnings;
    const responseHeaders = entriesOf([['content-type', 'text/html; charset=utf-8']]);
    const body = Buffer.from(markup).toString('base64');
    await this.session.send('Fetch.fulfillRequest', { requestId, responseCode, responseHeaders, body });
  }

  private fail({ requestId, networkId = '', resourceType }: Paused, fault: Error): Promise<void> {
    this.tab.traffic.faults.set(networkId, fault);
    // An aborted navigation leaves the page where it was, as lb's own engine does.
    return this.session.send('Fetch.failRequest', {
      requestId,
      errorReason: resourceType === 'Document' ? 'Aborted' : 'BlockedByClient',
    });
  }

  /** The context's headers. A login goes unasked only with what no other site can read. */
  private extraHeaders({ request, resourceType }: Paused): HeaderList {
    const { credentials } = this.tab.context;
    const { origin } = new URL(request.url);
    const headers = Object.entries(request.headers);
    const isOwn = resourceType === 'Document' || headerValue(headers, 'referer')?.startsWith(`${origin}/`);
    const login = isOwn && headerValue(headers, 'authorization') === null && credentials.authorizationFor(origin);
    return [...(login ? [['authorization', login] as [string, string]] : []), ...credentials.headersFor(origin)];
  }

  private outgoing({ request, resourceType, frameId }: Paused, extra: HeaderList): TransportRequest {
    const { context, settings, id } = this.tab;
    const { hostname } = new URL(request.url);
    if (!context.isAllowed(hostname)) throw new NetError('DOMAIN_NOT_ALLOWED', `${hostname} is not an allowed domain`);
    const isExternal = typeOf(resourceType) !== 'fetch' && !(resourceType === 'Document' && frameId === id);
    if (isExternal && !settings.external) throw new NetError('BLOCKED', 'external resources are turned off');
    const headers = new Map(
      [...Object.entries(request.headers), ...extra].map(([name, value]) => [name.toLowerCase(), value]),
    );
    const parts = request.postDataEntries?.map(({ bytes = '' }) => Buffer.from(bytes, 'base64'));
    return {
      url: request.url,
      method: request.method,
      headers: [...headers],
      body: parts ? Buffer.concat(parts) : null,
    };
  }

  private async decide(event: Paused): Promise<void> {
    const { session, tab } = this;
    const { requestId } = event;
    const { transport } = tab.context.options;
    const isTop = event.resourceType === 'Document' && event.frameId === tab.id;
    if (!event.request.url.startsWith('http'))
      return session.send('Fetch.continueRequest', { requestId, interceptResponse: isTop });
    const extra = this.extraHeaders(event);
    const request = this.outgoing(event, extra);
    const checkDestination = async () => {
      if (isTop) await tab.context.checkDestination(new URL(request.url));
    };
    const intercept = tab.listener?.interceptor(typeOf(event.resourceType));
    if (!intercept && !transport) {
      await checkDestination();
      const headers = extra.length > 0 ? entriesOf(request.headers) : undefined;
      return session.send('Fetch.continueRequest', { requestId, headers, interceptResponse: isTop });
    }

    let live: { response: HopResponse; bytes: Buffer } | undefined;
    const next = async (changed: TransportRequest): Promise<HopResponse> => {
      const { hostname } = new URL(changed.url);
      if (!tab.context.isAllowed(hostname))
        throw new NetError('DOMAIN_NOT_ALLOWED', `${hostname} is not an allowed domain`);
      // An address that the user puts in place of the page's is the user's choice.
      if (changed.url === request.url) await checkDestination();
      if (transport) return transport.send(changed, new AbortController().signal);
      if (this.awaited.has(requestId)) throw new NetError('BAD_REQUEST', 'a real browser sends each request only once');
      live = await this.send(requestId, changed, request);
      return live.response;
    };
    const kind = event.redirectedRequestId ? 'redirect' : event.resourceType === 'Preflight' ? 'preflight' : 'request';
    const { status, statusText, headers, body } = await (intercept ? intercept(request, next, kind) : next(request));
    const bytes = await bytesOf(body);
    if (isTop && this.isPdf(event, status, headers)) return this.showPdf(event, status, bytes);
    if (live?.bytes.equals(bytes) && live.response.status === status && `${live.response.headers}` === `${headers}`)
      return session.send('Fetch.continueRequest', { requestId });
    const responseHeaders = entriesOf(headers.filter(([name]) => !/^content-(length|encoding)$/.test(name)));
    await session.send('Fetch.fulfillRequest', {
      requestId,
      responseCode: status,
      responsePhrase: statusText || undefined,
      responseHeaders,
      body: bytes.toString('base64'),
    });
  }

  private async send(requestId: string, { url, method, headers, body }: TransportRequest, original: TransportRequest) {
    const answered = new Promise<Paused>((resolve) => this.awaited.set(requestId, resolve));
    const postData = body && body !== original.body ? Buffer.from(body).toString('base64') : undefined;
    await this.session.send('Fetch.continueRequest', {
      requestId,
      url: url === original.url ? undefined : url,
      method,
      headers: entriesOf(headers),
      postData,
      interceptResponse: true,
    });
    const {
      responseErrorReason,
      responseStatusCode: status = 0,
      responseStatusText: statusText = '',
      responseHeaders = [],
    } = await answered;
    if (responseErrorReason) throw netErrorOf(responseErrorReason, url);
    const all: HeaderList = responseHeaders.map(({ name, value }) => [name.toLowerCase(), value]);
    // The protocol gives a body only when it is whole, which a redirect's or a stream's never is.
    const isBodiless = (status >= 300 && status < 400) || /event-stream/.test(headerValue(all, 'content-type') ?? '');
    const content = isBodiless ? undefined : await this.session.send('Fetch.getResponseBody', { requestId });
    const bytes = Buffer.from(content?.body ?? '', content?.base64Encoded ? 'base64' : 'utf8');
    return { bytes, response: { status, statusText, headers: all, body: [bytes] } };
  }
}

/** Gives Chromium's name for a failure the code that lb's own network would. */
export function netErrorOf(reason: string, url: string): NetError {
  const host = URL.parse(url)?.host;
  if (/CONNECTION_?REFUSED/i.test(reason)) return new NetError('CONNECTION_REFUSED', `connection refused by ${host}`);
  if (/NAME_?NOT_?RESOLVED/i.test(reason)) return new NetError('DNS', `cannot resolve the name of ${host}`);
  const code = /CERT|SSL/.test(reason)
    ? 'TLS'
    : /REDIRECT/.test(reason)
      ? 'REDIRECT'
      : /FILE/.test(reason)
        ? 'FILE'
        : /ABORTED/i.test(reason)
          ? 'ABORTED'
          : 'CONNECTION_FAILED';
  // All that a request which is caught on its way says of most causes.
  const cause = reason === 'Failed' ? 'the browser does not say why' : reason;
  return new NetError(code, `${host ? `the connection to ${host}` : `reading ${url}`} failed: ${cause}`);
}

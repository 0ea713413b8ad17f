import { createRequest, type NetError, type NetRequest } from '@lb/net';
import type { BrowserContext } from '../browser/context.js';
import type { Session } from '../browser/session.js';
import { describeBody, errorTextOf, headersObject, readAll } from '../network/describe.js';
import { fail, invalid, type Protocol } from '../protocol/types.js';
import type { Handlers } from './handlers.js';
import { openStream } from './io.js';

const LOAD_MS = 30_000;

const liveOf = ({ target }: Session) => (target.context as BrowserContext).live;
const resourceOf = ({ target }: Session, id: string) =>
  target.resources.get(id) ?? fail('No resource with given identifier found');

/** Fetches for a client, with no page in between. */
export async function load(session: Session, url: string, init: Partial<NetRequest>) {
  const { head, body } = await liveOf(session).fetch(createRequest(url, init), AbortSignal.timeout(LOAD_MS));
  return { head, body: await readAll(body) };
}

export function checkHeader(name: string, value: unknown): void {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) invalid('Invalid header name');
  if (typeof value !== 'string' || /[\0\r\n]/.test(value)) invalid('Invalid header value, string expected');
}

async function emulate(
  session: Session,
  offline: boolean,
  conditions: Session['network']['conditions'],
): Promise<void> {
  Object.assign(session.network, { conditions, isOffline: offline });
  if (session.target.type !== 'page') return;
  await session.ask('Network.overrideNetworkState', {
    offline,
    latency: 0,
    downloadThroughput: -1,
    uploadThroughput: -1,
  });
}

export const network: Handlers = {
  'Network.enable': (_, { enabled }) => void enabled.add('Network'),
  'Network.disable': (_, { enabled }) => void enabled.delete('Network'),
  'Network.setExtraHTTPHeaders'({ headers }, session) {
    for (const [name, value] of Object.entries(headers)) checkHeader(name, value);
    session.network.headers = headers;
  },
  'Network.setCacheDisabled'({ cacheDisabled }, session) {
    session.network.isCacheDisabled = cacheDisabled;
  },
  'Network.clearBrowserCache': (_, session) => liveOf(session).clearCache(),
  'Network.setBlockedURLs'({ urls, urlPatterns = [] }, session) {
    if (urlPatterns.length > 0) fail('lb blocks by `urls`, with wildcards, and not by `urlPatterns`');
    session.network.blocked = urls;
  },
  'Network.emulateNetworkConditions': (conditions, session) => emulate(session, conditions.offline, conditions),
  async 'Network.emulateNetworkConditionsByRule'({ offline, matchedNetworkConditions: rules }, session) {
    if (rules.some(({ urlPattern }) => urlPattern)) fail('lb applies network conditions to all requests alike');
    await emulate(session, offline ?? rules.some((rule) => Reflect.get(rule, 'offline')), rules[0]);
    return { ruleIds: rules.map((_, index) => `${index}`) };
  },

  'Network.getResponseBody'({ requestId }, session) {
    const { body, contentType } = resourceOf(session, requestId);
    return describeBody(body ?? fail('No data found for resource with given identifier'), contentType);
  },
  'Network.getRequestPostData'({ requestId }, session) {
    const postData = resourceOf(session, requestId).postData ?? fail('No post data available for the request');
    const { body, base64Encoded } = describeBody(Buffer.from(postData), 'text/plain');
    return { postData: body, base64Encoded };
  },
  async 'Network.loadNetworkResource'(
    { url, options },
    session,
  ): Promise<Protocol.Network.LoadNetworkResourceResponse> {
    if (!/^https?:/.test(url)) invalid('The url must be an HTTP one');
    try {
      const credentials = options.includeCredentials ? 'include' : 'omit';
      const { head, body } = await load(session, url, {
        credentials,
        cache: options.disableCache ? 'reload' : 'default',
      });
      const success = head.status < 400;
      const stream = success ? openStream(session, body) : undefined;
      return { resource: { success, httpStatusCode: head.status, headers: headersObject(head.headers), stream } };
    } catch (error) {
      return { resource: { success: false, netErrorName: errorTextOf(error as NetError) } };
    }
  },
};

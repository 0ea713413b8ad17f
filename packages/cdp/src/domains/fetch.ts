import { STATUS_CODES } from 'node:http';
import { type HeaderList, NetError } from '@lb/net';
import type { Session } from '../browser/session.js';
import { readAll } from '../network/describe.js';
import { FetchState, type Paused } from '../network/interception.js';
import { fail, invalid, type Protocol } from '../protocol/types.js';
import type { Handlers } from './handlers.js';
import { openStream } from './io.js';
import { checkHeader } from './network.js';

function pausedAt(session: Session, requestId: string, ...stages: Paused['stage'][]): Paused {
  const paused = (session.fetch ?? fail('Fetch domain is not enabled')).find(requestId);
  if (!stages.includes(paused.stage)) fail(`Invalid state: the request is held at the stage ${paused.stage}`);
  return paused;
}

function headerList(entries: readonly Protocol.Fetch.HeaderEntry[]): HeaderList {
  for (const { name, value } of entries) checkHeader(name, value);
  return entries.map(({ name, value }) => [name.toLowerCase(), value]);
}

function responseHeadersOf(
  params: Pick<Protocol.Fetch.FulfillRequestRequest, 'responseHeaders' | 'binaryResponseHeaders'>,
) {
  const lines =
    params.binaryResponseHeaders && Buffer.from(params.binaryResponseHeaders, 'base64').toString('latin1').split('\0');
  const entries = lines
    ? lines.flatMap((line) => [/^([^:]+):\s*(.*)$/.exec(line) ?? []]).map(([, name, value]) => ({ name, value }))
    : undefined;
  const given = params.responseHeaders ?? entries?.filter(({ name }) => name);
  return given && headerList(given);
}

async function bodyOf(session: Session, requestId: string): Promise<Buffer> {
  const response = pausedAt(session, requestId, 'Response').response as NonNullable<Paused['response']>;
  const body = await readAll(response.body);
  response.body = [body];
  return body;
}

export const fetch: Handlers = {
  'Fetch.enable'(settings, session) {
    session.fetch ??= new FetchState(settings);
    session.fetch.settings = settings;
  },
  'Fetch.disable'(_, session) {
    session.fetch?.release();
    session.fetch = undefined;
  },
  'Fetch.continueRequest'({ requestId, url, method, postData, headers, interceptResponse }, session) {
    const { request, decide, isRedirected } = pausedAt(session, requestId, 'Request', 'Response');
    const cookie = request.headers.filter(([name]) => name === 'cookie');
    const hasLostBody = isRedirected && !request.body && postData === undefined;
    const changed = {
      ...request,
      url: url ?? request.url,
      method: method ?? request.method,
      body: postData === undefined ? request.body : Buffer.from(postData, 'base64'),
      headers: headers
        ? [...new Map([...cookie, ...headerList(headers)])].filter(
            ([name]) => name !== 'content-length' && (name !== 'content-type' || !hasLostBody),
          )
        : request.headers,
    };
    decide({ request: changed, wantsResponse: interceptResponse });
  },
  'Fetch.fulfillRequest'(params, session) {
    const { response: held, decide } = pausedAt(session, params.requestId, 'Request', 'Response');
    const { responseCode: status, responsePhrase, body } = params;
    if (status < 100 || status > 999) invalid('Invalid http status code or phrase');
    const headers = responseHeadersOf(params) ?? held?.headers ?? [];
    const bytes = body === undefined ? (held?.body ?? []) : [Buffer.from(body, 'base64')];
    decide({ response: { status, statusText: responsePhrase ?? STATUS_CODES[status] ?? '', headers, body: bytes } });
  },
  'Fetch.continueResponse'(params, session) {
    const { response, decide } = pausedAt(session, params.requestId, 'Response');
    const held = response as NonNullable<typeof response>;
    const { responseCode: status = held.status, responsePhrase: statusText = held.statusText } = params;
    decide({ response: { ...held, status, statusText, headers: responseHeadersOf(params) ?? held.headers } });
  },
  'Fetch.failRequest'({ requestId, errorReason }, session) {
    const name = errorReason.replace(/(?<=.)[A-Z]/g, '_$&').toUpperCase();
    pausedAt(session, requestId, 'Request', 'Response').decide({
      error: new NetError('CONNECTION_FAILED', `net::ERR_${name}`),
    });
  },
  'Fetch.continueWithAuth'({ requestId, authChallengeResponse: { response, username = '', password = '' } }, session) {
    pausedAt(session, requestId, 'Auth').decide({
      credentials: response === 'ProvideCredentials' ? { username, password } : undefined,
    });
  },
  'Fetch.getResponseBody': async ({ requestId }, session) => ({
    body: (await bodyOf(session, requestId)).toString('base64'),
    base64Encoded: true,
  }),
  'Fetch.takeResponseBodyAsStream': async ({ requestId }, session) => ({
    stream: openStream(session, await bodyOf(session, requestId)),
  }),
};

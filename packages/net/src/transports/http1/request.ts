import { NetError } from '../../errors.js';
import { type HeaderList, headerTokens } from '../../messages.js';

/** A request as one server is sent it. For a proxy that forwards it, the path is a whole URL. */
export interface Outgoing {
  readonly origin: URL;
  readonly path: string;
  readonly method: string;
  readonly headers: HeaderList;
  readonly body: Uint8Array | null;
  /** The protocol to switch to. */
  readonly upgrade?: string;
}

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
export const FIELD_VALUE = /^[\t -~\x80-\xff]*$/;
/** They would make the server look for the request's end in another place than lb does. */
const REFUSED = new Set(['transfer-encoding', 'keep-alive', 'upgrade', 'expect']);
const WITH_BODY = new Set(['POST', 'PUT', 'PATCH', 'QUERY', 'PROPFIND', 'PROPPATCH']);

const refusal = (cause: string) => new NetError('BAD_REQUEST', `cannot send the request: ${cause}`);

export interface Written {
  readonly head: Buffer;
  /** Whether its connection may carry another request. */
  readonly isReusable: boolean;
}

/** https://www.rfc-editor.org/rfc/rfc9112#section-3. With `isLast`, it asks the server to close the connection. */
export function writeHead({ origin, path, method, headers, body, upgrade }: Outgoing, isLast: boolean): Written {
  if (!TOKEN.test(method) || method === 'CONNECT') throw refusal('invalid request method');
  if (/[^!-\xff]/.test(path)) throw refusal('invalid request path');
  const length = body?.length ?? 0;
  let host: string | undefined;
  let fields = '';
  for (const [name, value] of headers) {
    if (!TOKEN.test(name)) throw refusal('invalid header key');
    const known = name.toLowerCase();
    if (!FIELD_VALUE.test(value) || REFUSED.has(known) || (known === 'host' && host !== undefined))
      throw refusal(`invalid ${name} header`);
    if (known === 'content-length' && length > 0 && value !== `${length}`)
      throw refusal('its content-length header is not the length of its body');
    if (known === 'host') host = value;
    else if (known !== 'connection' && known !== 'content-length') fields += `${name}: ${value}\r\n`;
  }
  if (length > 0 || WITH_BODY.has(method)) fields += `content-length: ${length}\r\n`;
  const closes = isLast || headerTokens(headers, 'connection').some((token) => token.toLowerCase() === 'close');
  const connection = upgrade ? `upgrade\r\nupgrade: ${upgrade}` : closes ? 'close' : 'keep-alive';
  const head = `${method} ${path} HTTP/1.1\r\nhost: ${host ?? origin.host}\r\nconnection: ${connection}\r\n${fields}\r\n`;
  // Some servers answer a HEAD with a body, or take a body that they did not expect for the next request.
  const isPlain = method !== 'HEAD' && (length === 0 || WITH_BODY.has(method));
  return { head: Buffer.from(head, 'latin1'), isReusable: isPlain && !closes && !upgrade };
}

export { NetError, type NetErrorCode } from './errors.js';
export type { Requester } from './host-limiter.js';
export type { HopResponse, Interceptor } from './interceptor.js';
export { mediaTypeOfFile } from './local-schemes.js';
export {
  createRequest,
  type HeaderList,
  headerValue,
  type NetRequest,
  type NetResponse,
  type ResponseHead,
} from './messages.js';
export { isPdfToShow } from './pdf-type.js';
export { domainFilter } from './policy/access.js';
export { type UserAgentData, userAgentDataOf } from './policy/client-hints.js';
export { Credentials, type HttpCredentials, isSecretHeader } from './policy/credentials.js';
export { redirectOf } from './policy/redirects.js';
export { acceptFor, acceptLanguage } from './policy/request-headers.js';
export { addressWithoutCredentials, loginOf, withoutCredentials } from './policy/url-credentials.js';
export { guardOf, UrlGuard } from './policy/url-guard.js';
export { type RequestOptions, Session, type SessionOptions } from './session.js';
export { isLoopback, isTrustworthy } from './sites.js';
export type { ClientCertificate } from './transports/client-certificate.js';
export { type LiveOptions, liveTransport } from './transports/live.js';
export {
  type Exchange,
  type MockResponse,
  mockTransport,
  recordingTransport,
  replayTransport,
} from './transports/mock.js';
export { type ProxyOption, parseProxy } from './transports/proxy.js';
export { privateRefusal } from './transports/resolver.js';
export type { Transport, TransportRequest, TransportResponse, TransportSocket } from './transports/transport.js';
export { ProxyRefusal } from './transports/tunnel.js';
export type { Peer, Wire } from './transports/wire.js';
export { matchesWildcard } from './wildcard.js';

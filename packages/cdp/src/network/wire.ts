// What went over a connection, in the protocol's terms.
import type { HeaderList, Peer, Wire } from '@lb/net';
import { type Protocol, timestamp } from '../protocol/types.js';

/** The fields of an HTTP/1 head, in the order and case that they were written in. */
export const fieldsOf = (head: string): HeaderList =>
  Array.from(head.matchAll(/\n([^\s:]+):[ \t]*(.*)/g), ([, name, value]) => [name, value.trimEnd()]);

const commonName = (name = '') => /^CN=(.*)$/m.exec(name)?.[1] ?? /^O=(.*)$/m.exec(name)?.[1] ?? '';

function securityOf({ tls }: Peer): Protocol.Network.SecurityDetails | undefined {
  if (!tls?.certificate) return undefined;
  const { subject, issuer, validFrom, validTo, subjectAltName = '' } = tls.certificate;
  return {
    protocol: tls.version.replace('v', ' '),
    keyExchange: /^TLS_(\w+)_WITH_/.exec(tls.cipher)?.[1] ?? '',
    cipher: tls.cipher.replace(/^TLS_(\w+_WITH_)?|_SHA\d*$/g, ''),
    certificateId: 0,
    subjectName: commonName(subject),
    sanList: Array.from(subjectAltName.matchAll(/(?:DNS|IP Address):([^,]+)/g), ([, name]) => name),
    issuer: commonName(issuer),
    validFrom: Date.parse(validFrom) / 1000,
    validTo: Date.parse(validTo) / 1000,
    signedCertificateTimestampList: [],
    certificateTransparencyCompliance: 'unknown',
    encryptedClientHello: false,
  };
}

const UNUSED = Object.fromEntries(
  ['proxyStart', 'proxyEnd', 'workerStart', 'workerReady', 'workerFetchStart', 'workerRespondWithSettled'].map(
    (name) => [name, -1],
  ),
);

/** `askedAt` is when the request was handed to the network. Its name was looked up from then until it was dialled. */
export function describeWire({ peer, sentAt, answeredAt, responseHead = '' }: Wire, askedAt: number) {
  const connectionReused = peer.dialedAt < askedAt;
  const ofConnection = (at: number) => (connectionReused ? -1 : at - askedAt);
  const timing = {
    ...UNUSED,
    requestTime: timestamp() - (performance.now() - askedAt) / 1000,
    dnsStart: ofConnection(askedAt),
    dnsEnd: ofConnection(peer.dialedAt),
    connectStart: ofConnection(peer.dialedAt),
    connectEnd: ofConnection(peer.readyAt),
    sslStart: peer.tls ? ofConnection(peer.connectedAt) : -1,
    sslEnd: peer.tls ? ofConnection(peer.readyAt) : -1,
    sendStart: sentAt - askedAt,
    sendEnd: sentAt - askedAt,
    pushStart: 0,
    pushEnd: 0,
    receiveHeadersStart: answeredAt - askedAt,
    receiveHeadersEnd: answeredAt - askedAt,
  } as Protocol.Network.ResourceTiming;
  return {
    connectionReused,
    connectionId: peer.id,
    remoteIPAddress: peer.address.includes(':') ? `[${peer.address}]` : peer.address,
    remotePort: peer.port,
    protocol: responseHead.startsWith('HTTP/1.0') ? 'http/1.0' : peer.protocol,
    encodedDataLength: responseHead.length,
    timing,
    securityDetails: securityOf(peer),
  };
}

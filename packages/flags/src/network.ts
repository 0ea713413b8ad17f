// The options that say what is sent, and where it may go.
import path from 'node:path';
import type { LaunchOptions } from '@lb/core';
import { flag, integer, list, text, usageError, type ValuesOf } from './parse.js';

export const NETWORK_FLAGS = {
  'allow-domain': list,
  'allow-private-network': flag,
  'client-cert': text,
  'client-key': text,
  connections: text,
  'credential-origin': list,
  header: list,
  'http-credentials': text,
  'ignore-https-errors': flag,
  proxy: text,
  'user-agent': text,
} as const;

export const NETWORK_HELP = `  --allow-domain HOST  refuse every other host; repeatable; *.HOST covers subdomains
  --allow-private-network
                       let public pages reach loopback, private and link-local addresses
  --header 'K: V'      add a request header; repeatable
  --http-credentials USER:PASSWORD
                       answer a request for Basic authentication
  --client-cert FILE   a TLS certificate in PEM or PKCS #12; its passphrase is LB_CERT_PASSPHRASE
  --client-key FILE    its key, if that is in another file
  --credential-origin ORIGIN
                       who gets those, and Authorization and Cookie headers; repeatable;
                       default: the origins of the URLs that you give
  --ignore-https-errors
                       accept any certificate
  --user-agent TEXT
  --proxy URL          http, https or socks5; default: http_proxy, https_proxy, all_proxy and no_proxy
  --connections N      requests at once per host (default 8)`;

/** A header travels as bytes, so its text is taken as UTF-8. */
function headerValue(name: string, value: string): string {
  if (/[^\P{Cc}\t]/u.test(value)) throw usageError(`the value of ${name} holds a control character`);
  return Buffer.from(value.trim()).toString('latin1');
}

function parseHeaders(lines: readonly string[] = []): Record<string, string> {
  const headers = new Map<string, string>();
  for (const line of lines) {
    const match = /^([\w!#$%&'*+.^`|~-]+):(.*)$/s.exec(line);
    if (!match) throw usageError("--header takes the form 'Name: value'");
    const [name, value] = [match[1].toLowerCase(), headerValue(match[1], match[2])];
    headers.set(name, headers.has(name) ? `${headers.get(name)}${name === 'cookie' ? ';' : ','} ${value}` : value);
  }
  return Object.fromEntries(headers);
}

function parseLogin(given: string | undefined): LaunchOptions['httpCredentials'] {
  if (given === undefined) return undefined;
  const match = /^([^:]*):(.*)$/s.exec(given);
  if (!match) throw usageError('--http-credentials takes the form USER:PASSWORD');
  return { username: match[1], password: match[2] };
}

function parseCertificate(file: string | undefined, keyPath: string | undefined): LaunchOptions['clientCertificates'] {
  if (file === undefined) {
    if (keyPath !== undefined) throw usageError('--client-key needs --client-cert');
    return undefined;
  }
  const passphrase = process.env.LB_CERT_PASSPHRASE;
  const [found, key] = [path.resolve(file), keyPath && path.resolve(keyPath)];
  return [/\.(p12|pfx)$/i.test(file) ? { pfxPath: found, passphrase } : { certPath: found, keyPath: key, passphrase }];
}

export function parseNetwork(values: ValuesOf<typeof NETWORK_FLAGS>): Omit<LaunchOptions, 'engine'> {
  return {
    userAgent: values['user-agent'] && headerValue('--user-agent', values['user-agent']),
    headers: parseHeaders(values.header),
    httpCredentials: parseLogin(values['http-credentials']),
    clientCertificates: parseCertificate(values['client-cert'], values['client-key']),
    credentialOrigins: values['credential-origin'],
    ignoreHTTPSErrors: values['ignore-https-errors'],
    allowPrivateNetwork: values['allow-private-network'],
    allowedDomains: values['allow-domain'],
    connections: integer('connections', values.connections, 1, 1000),
    proxy: values.proxy,
  };
}

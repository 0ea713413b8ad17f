import { Credentials, guardOf, type RequestOptions as SessionRequests, type Transport } from '@lb/net';
import { LbError, toLbError } from './errors.js';

export interface RequestOptions extends SessionRequests {
  /** @internal */
  credentials?: Credentials;
}

/** How a browser reaches the network. */
export interface TransportOptions {
  /** Replaces the live network. */
  transport?: Transport;
}

/** Unknown options are ignored, which for this one would open the whole network. */
const MEANS_ALLOWED_DOMAINS = /^(?!allowedDomains$)[Aa]llow(ed)?[-_]?([Dd]omain|[Hh]ost)s?$/;

/** Adds what a context shares with its forks and with its twin in a real browser. */
export function withSharedTrust<T extends RequestOptions>(options: T): T {
  const misspelt = Object.keys(options).find((name) => MEANS_ALLOWED_DOMAINS.test(name));
  if (misspelt) throw new LbError('BAD_OPTION', `there is no option '${misspelt}': it is called allowedDomains`);
  try {
    return { ...options, credentials: new Credentials(options), untrustedUrls: guardOf(options) };
  } catch (error) {
    throw toLbError(error);
  }
}

import { NetError } from '../errors.js';
import type { NetRequest } from '../messages.js';
import { isTrustworthy } from '../sites.js';

/** https://fetch.spec.whatwg.org/#bad-port */
const BAD_PORTS = new Set(
  `0 1 7 9 11 13 15 17 19 20 21 22 23 25 37 42 43 53 69 77 79 87 95 101 102 103 104 109 110 111 113 115 117 119 123 135 137
  139 143 161 179 389 427 465 512 513 514 515 526 530 531 532 540 548 554 556 563 587 601 636 989 990 993 995 1719 1720 1723
  2049 3659 4045 4190 5060 5061 6000 6566 6665 6666 6667 6668 6669 6679 6697 10080`.split(/\s+/),
);

/** Makes the test for a list of hosts, in which `*.example.org` stands for that domain and all below it. */
export function domainFilter(allowed: readonly string[] | undefined): (host: string) => boolean {
  if (allowed === undefined) return () => true;
  const rules = allowed.map((entry) => {
    const bare = entry.replace(/^\*\./, '');
    const url = URL.parse(`http://${/^[\da-f]*:[\da-f]*:/i.test(bare) ? `[${bare}]` : bare}`);
    if (!url || url.href !== `http://${url.hostname}/` || url.hostname.includes('*')) {
      throw new NetError('BAD_URL', `the allowed domain '${entry}' is not a host name such as example.org`);
    }
    return { name: url.hostname, below: bare !== entry };
  });
  return (host) => rules.some(({ name, below }) => host === name || (below && host.endsWith(`.${name}`)));
}

/** Refuses what a page may not ask of the network, though the user may. */
export function checkPageAccess(request: NetRequest, url: URL): void {
  if (request.initiator === null) return;
  if (BAD_PORTS.has(url.port)) throw new NetError('BLOCKED', `a page may not connect to port ${url.port}`);
  const isActive = request.destination !== 'document' && request.destination !== 'image';
  if (isActive && request.initiator.startsWith('https:') && !isTrustworthy(url)) {
    throw new NetError('BLOCKED', `a page on https may not load ${url.origin}, which is not secure`);
  }
}

/** A local page may use other files as its scripts, sheets and frames, but may not read their bytes with `fetch`. */
export function checkFileAccess(request: NetRequest): void {
  if (request.initiator === null || (request.initiator.startsWith('file:') && request.destination !== '')) return;
  throw new NetError('BLOCKED', 'the page may not read file: URLs');
}

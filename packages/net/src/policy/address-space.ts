// Which addresses are the machine's own or its network's: https://wicg.github.io/local-network-access/#ip-address-space
import { BlockList, isIP } from 'node:net';
import type { NetRequest } from '../messages.js';
import { isLoopback } from '../sites.js';

const PRIVATE_RANGES =
  `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16
  198.18.0.0/15 224.0.0.0/3 ::/96 64:ff9b:1::/48 fc00::/7 fe80::/9 ff00::/8`.split(/\s+/);
const REMEMBERED_HOSTS = 20_000;

let ranges: BlockList | undefined;

function privateRanges(): BlockList {
  const list = new BlockList();
  for (const [start, bits] of PRIVATE_RANGES.map((range) => range.split('/'))) {
    list.addSubnet(start, Number(bits), isIP(start) === 4 ? 'ipv4' : 'ipv6');
    // A NAT64 gateway would carry these to the same place.
    if (isIP(start) === 4) list.addSubnet(`64:ff9b::${start}`, 96 + Number(bits), 'ipv6');
  }
  return list;
}

export function isPrivateAddress(address: string): boolean {
  if (address.startsWith('127.')) return true;
  ranges ??= privateRanges();
  return ranges.check(address, isIP(address) === 4 ? 'ipv4' : 'ipv6');
}

/** The address that a URL's host is, if it is one. */
export function addressIn(host: string): string | undefined {
  const bare = host.replace(/^\[|]$/g, '');
  return isIP(bare) ? bare : undefined;
}

/** Whether a host is private by its name alone. */
export const isPrivateHost = (host: string): boolean =>
  isLoopback(host) || (addressIn(host) !== undefined && isPrivateAddress(addressIn(host) as string));

/** A name of one label, or under a suffix that no public host has. */
const LOCAL_NAME = /^[^.:]+\.?$|\.(local|localdomain|internal|intranet|home\.arpa|home|corp|lan)\.?$/;

/** For a host that only a proxy looks up. Looking it up here too would leak its name, and bind the proxy to nothing. */
export const seemsPrivate = (host: string): boolean => isPrivateHost(host) || LOCAL_NAME.test(host);

/** Remembers where each host has answered from, to tell which pages may reach private addresses. */
export class AddressSpaces {
  private readonly isPrivate = new Map<string, boolean>();

  /** A host that has once been public stays so, or it could change its address and take its open pages along. */
  learn(host: string, isPrivate: boolean): void {
    const was = this.isPrivate.get(host) ?? true;
    this.isPrivate.delete(host);
    this.isPrivate.set(host, was && isPrivate);
    if (this.isPrivate.size > REMEMBERED_HOSTS) this.isPrivate.delete(this.isPrivate.keys().next().value as string);
  }

  /** A host that has not answered yet, as when a service worker has served its page, goes by its name. */
  seemsPrivate(host: string): boolean {
    return this.isPrivate.get(host) ?? isPrivateHost(host);
  }

  /** Whether a request must keep to public addresses, because of the page that makes it or of where it has been. */
  confines(request: NetRequest, chain: readonly URL[], checksCertificates: boolean): boolean {
    if (chain.some(({ hostname }) => this.isPrivate.get(hostname) === false)) return true;
    // Wherever a page's own origin is, its certificate shows that it is the same server.
    const [{ origin, protocol }] = chain.slice(-1);
    const mayLead = (url: URL) =>
      this.seemsPrivate(url.hostname) || (checksCertificates && protocol === 'https:' && url.origin === origin);
    if (!chain.slice(0, request.earlierUrls?.length ?? 0).every(mayLead)) return true;
    if (isCallersOwn(request)) return false;
    const source = sourceOf(request);
    return !source?.protocol.startsWith('http') || !mayLead(source);
  }
}

const sourceOf = ({ initiator, origin }: NetRequest) =>
  URL.parse(origin?.startsWith('http') ? origin : (initiator ?? ''));

/** Whether a request comes from whoever drives the tab, or from a page of theirs: one that no page may send a tab to. */
export function isCallersOwn(request: NetRequest): boolean {
  const { initiator, topLevelUrl } = request;
  const local = /^(file|data|about):/;
  return initiator === null || (local.test(sourceOf(request)?.protocol ?? '') && local.test(topLevelUrl ?? initiator));
}

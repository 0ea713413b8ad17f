import { domainFilter } from '@lb/net';

const LONGEST_URL = 4096;
const TRACKING = /^(utm_\w+|fbclid|gclid|msclkid|mc_[ce]id)(=|$)/i;

/** Gives the one spelling under which a crawl knows a URL, or nothing for one that it cannot follow. */
export function normalize(written: string, base?: string): string | undefined {
  const url = URL.parse(written, base);
  if (!url || !/^https?:$/.test(url.protocol) || url.href.length > LONGEST_URL) return undefined;
  const unescaped = (text: string) =>
    text.replace(
      /%[\da-f]{2}/gi,
      (code) => /[\w.~-]/.exec(String.fromCharCode(Number.parseInt(code.slice(1), 16)))?.[0] ?? code.toUpperCase(),
    );
  const nameOf = (pair: string) => pair.split('=')[0];
  const pairs = unescaped(url.search.slice(1))
    .split('&')
    .filter((pair) => pair && !TRACKING.test(pair));
  url.search = pairs.sort((a, b) => Number(nameOf(a) > nameOf(b)) - Number(nameOf(a) < nameOf(b))).join('&');
  url.pathname = unescaped(url.pathname);
  url.hash = '';
  return url.href;
}

export interface ScopeRules {
  readonly starts: readonly string[];
  readonly hosts: readonly string[];
  readonly include: readonly string[];
  readonly exclude: readonly string[];
}

const siteOf = ({ host }: URL) => host.replace(/^www\./, '');

/** Finds the pieces between stars in turn, so that no URL makes it slow. */
function matches(url: string, pattern: string): boolean {
  let at = 0;
  return `${pattern}`.split('*').every((piece) => {
    const found = `${url}$`.indexOf(piece, at);
    at = found + piece.length;
    return found >= 0;
  });
}

/** Which URLs belong to a crawl. */
export class Scope {
  private readonly starts: Set<string>;
  private readonly sites: Set<string>;
  private readonly isNamed: (host: string) => boolean;

  constructor(private readonly rules: ScopeRules) {
    this.starts = new Set(rules.starts);
    this.sites = new Set(rules.starts.map((start) => siteOf(new URL(start))));
    this.isNamed = rules.hosts.length > 0 ? domainFilter(rules.hosts) : () => false;
  }

  hasHostOf(href: string): boolean {
    const url = new URL(href);
    return this.sites.has(siteOf(url)) || this.isNamed(url.hostname);
  }

  excludes(url: string): boolean {
    return (
      !this.starts.has(url) && (!this.hasHostOf(url) || this.rules.exclude.some((pattern) => matches(url, pattern)))
    );
  }

  has(url: string): boolean {
    const { include } = this.rules;
    return !this.excludes(url) && (include.length === 0 || include.some((pattern) => matches(url, pattern)));
  }
}

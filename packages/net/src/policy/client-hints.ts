// https://wicg.github.io/ua-client-hints/
import type { LRUCache } from 'lru-cache';
import { lruCache } from '../libraries.js';
import { type HeaderList, headerTokens } from '../messages.js';
import { isTrustworthy } from '../sites.js';

export interface Brand {
  readonly brand: string;
  readonly version: string;
}

/** What client hints and `navigator.userAgentData` say. */
export interface UserAgentData {
  readonly brands: readonly Brand[];
  readonly fullVersionList: readonly Brand[];
  readonly uaFullVersion: string;
  readonly mobile: boolean;
  readonly platform: string;
  readonly platformVersion: string;
  readonly architecture: string;
  readonly bitness: string;
  readonly model: string;
  readonly wow64: boolean;
  readonly formFactors: readonly string[];
}

/** The browsers built on Chromium, by the token that sets each apart. */
const PRODUCTS: [token: RegExp, brand: string][] = [
  [/\blb\/([\d.]+)/, 'lb'],
  [/\bEdgA?\/([\d.]+)/, 'Microsoft Edge'],
  [/\bOPR\/([\d.]+)/, 'Opera'],
  [/\bSamsungBrowser\/([\d.]+)/, 'Samsung Internet'],
  [/\bHeadlessChrome\/([\d.]+)/, 'HeadlessChrome'],
  [/\bChrome\/([\d.]+)/, 'Google Chrome'],
];

const PLATFORMS: [token: RegExp, platform: string][] = [
  [/Android ?([\d.]*)/, 'Android'],
  [/Windows(?: NT ([\d.]+))?/, 'Windows'],
  [/Mac OS X ?([\d_.]*)/, 'macOS'],
  [/CrOS(?: \S+ ([\d.]+))?/, 'Chrome OS'],
  [/Linux|X11/, 'Linux'],
];

/** Every request asks, and nearly always about the same one. */
let last: { userAgent: string; implied: UserAgentData } | undefined;

/** What goes with a user agent. A browser without Chrome's token has no client hints, unless `given` names some. */
export function userAgentDataOf(userAgent: string, given?: Partial<UserAgentData>): UserAgentData | undefined {
  if (!given && !userAgent.includes('Chrome/')) return undefined;
  if (last?.userAgent !== userAgent) last = { userAgent, implied: readUserAgent(userAgent) };
  return given ? { ...last.implied, ...given } : last.implied;
}

function readUserAgent(userAgent: string): UserAgentData {
  const chrome = /Chrome\/([\d.]+)/.exec(userAgent)?.[1];
  const [token, brand = ''] = PRODUCTS.find(([each]) => each.test(userAgent)) ?? [];
  const [sign, platform = ''] = PLATFORMS.find(([each]) => each.test(userAgent)) ?? [];
  const version = token?.exec(userAgent)?.[1] ?? '';
  const fullVersionList = chrome
    ? [
        { brand: 'Chromium', version: chrome },
        { brand: 'Not=A?Brand', version: '24.0.0.0' },
        { brand, version },
      ]
    : [];
  const [isHandheld, mobile] = [platform === 'Android', /\bMobile\b/.test(userAgent)];
  const systemVersion = sign?.exec(userAgent)?.[1];
  return {
    brands: fullVersionList.map((each) => ({ ...each, version: each.version.split('.')[0] })),
    fullVersionList,
    uaFullVersion: chrome ?? '',
    mobile,
    platform,
    platformVersion: systemVersion ? [...systemVersion.split(/[._]/), '0', '0'].slice(0, 3).join('.') : '',
    architecture: isHandheld ? '' : /aarch64|arm/i.test(userAgent) ? 'arm' : 'x86',
    bitness: isHandheld ? '' : '64',
    model: /Android [\d.]+; ([^;)]+?)(?: Build\/|\))/.exec(userAgent)?.[1] ?? '',
    wow64: userAgent.includes('WOW64'),
    formFactors: [mobile ? 'Mobile' : isHandheld ? 'Tablet' : 'Desktop'],
  };
}

const quoted = (text: string) => `"${text.replace(/[^ -~]/g, '').replace(/["\\]/g, '\\$&')}"`;
const flag = (isOn: boolean) => (isOn ? '?1' : '?0');
const listed = (brands: readonly Brand[]) =>
  brands.map(({ brand, version }) => `${quoted(brand)};v=${quoted(version)}`).join(', ');

const HINTS = new Map<string, (data: UserAgentData) => string>([
  ['sec-ch-ua', (data) => listed(data.brands)],
  ['sec-ch-ua-mobile', (data) => flag(data.mobile)],
  ['sec-ch-ua-platform', (data) => quoted(data.platform)],
  ['sec-ch-ua-full-version', (data) => quoted(data.uaFullVersion)],
  ['sec-ch-ua-full-version-list', (data) => listed(data.fullVersionList)],
  ['sec-ch-ua-platform-version', (data) => quoted(data.platformVersion)],
  ['sec-ch-ua-arch', (data) => quoted(data.architecture)],
  ['sec-ch-ua-bitness', (data) => quoted(data.bitness)],
  ['sec-ch-ua-model', (data) => quoted(data.model)],
  ['sec-ch-ua-wow64', (data) => flag(data.wow64)],
  ['sec-ch-ua-form-factors', (data) => data.formFactors.map(quoted).join(', ')],
]);
const UNASKED = ['sec-ch-ua', 'sec-ch-ua-mobile', 'sec-ch-ua-platform'];

/** Keeps the hints that each origin has asked for with `Accept-CH`. */
export class ClientHints {
  private asked: LRUCache<string, string[]> | undefined;

  /** Takes the response for a top document. Gives whether it insists on a hint that its request did not have. */
  learn(url: URL, headers: HeaderList): boolean {
    if (!headers.some(([name]) => name === 'accept-ch') || !isTrustworthy(url)) return false;
    const named = (header: string) => headerTokens(headers, header).map((name) => name.toLowerCase());
    const before = this.asked?.get(url.origin) ?? [];
    const now = named('accept-ch').filter((name) => HINTS.has(name) && !UNASKED.includes(name));
    this.asked ??= new (lruCache().LRUCache)({ max: 1000 });
    this.asked.set(url.origin, now);
    return named('critical-ch').some((name) => now.includes(name) && !before.includes(name));
  }

  /** A third party gets only those that need no asking. `topLevelUrl` is null for a top document. */
  headersFor(url: URL, topLevelUrl: string | null, data: UserAgentData | undefined): HeaderList {
    if (!data || !isTrustworthy(url)) return [];
    const isFirstParty = topLevelUrl === null || topLevelUrl.startsWith(`${url.origin}/`);
    const names = [...UNASKED, ...((isFirstParty && this.asked?.get(url.origin)) || [])];
    return names.map((name) => [name, HINTS.get(name)?.(data) ?? '']);
  }
}

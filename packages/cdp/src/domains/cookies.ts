import type { Cookie } from '@lb/net/cookies';
import type { BrowserContext } from '../browser/context.js';
import type { Session } from '../browser/session.js';
import { fail, invalid, type Protocol } from '../protocol/types.js';
import type { Handlers } from './handlers.js';

const SAME_SITE = { strict: 'Strict', lax: 'Lax', none: 'None', unspecified: undefined } as const;

const STORAGE_TYPES: Record<string, string> = {
  local: 'local_storage',
  database: 'indexeddb',
  cache: 'cache_storage',
  files: 'file_systems',
  workers: 'service_workers',
  scripts: 'service_workers',
};

/** The jar holds bytes, as headers do. */
const [toText, toBytes] = [
  (bytes: string) => Buffer.from(bytes, 'latin1').toString(),
  (text: string) => Buffer.from(text).toString('latin1'),
];
const domainOf = ({ domain, hostOnly }: Cookie) => (hostOnly ? domain : `.${domain}`);

function describe(cookie: Cookie): Protocol.Network.Cookie {
  const { name, value, path, expires, httpOnly, secure } = cookie;
  return {
    name: toText(name),
    value: toText(value),
    domain: domainOf(cookie),
    path,
    expires: expires === null ? -1 : expires / 1000,
    size: name.length + value.length,
    httpOnly,
    secure,
    session: expires === null,
    sameSite: SAME_SITE[cookie.sameSite],
    priority: 'Medium',
    sourceScheme: secure ? 'Secure' : 'NonSecure',
    sourcePort: -1,
  };
}

function parse({
  name,
  value,
  url,
  domain,
  path,
  expires,
  secure,
  httpOnly = false,
  sameSite,
}: Protocol.Network.CookieParam): Cookie {
  const address = url ? (URL.parse(url) ?? invalid('Invalid cookie URL')) : undefined;
  if (address && !/^https?:$/.test(address.protocol)) fail('URL must have scheme http or https');
  const host = (
    domain ||
    address?.hostname ||
    invalid('At least one of the url and domain needs to be specified')
  ).toLowerCase();
  if (/[;=\p{Cc}]/u.test(name) || /[;\p{Cc}]/u.test(value) || name + value === '') invalid('Invalid cookie fields');
  return {
    name: toBytes(name),
    value: toBytes(value),
    domain: host.replace(/^\./, ''),
    hostOnly: !host.startsWith('.'),
    path: path || address?.pathname.replace(/\/[^/]*$/, '') || '/',
    expires: expires === undefined || expires < 0 ? null : expires * 1000,
    secure: secure ?? address?.protocol === 'https:',
    httpOnly,
    sameSite: (sameSite?.toLowerCase() ?? 'unspecified') as Cookie['sameSite'],
    created: Date.now(),
  };
}

const fitsHost = ({ domain, hostOnly }: Cookie, host: string) =>
  host === domain || (!hostOnly && host.endsWith(`.${domain}`));
const fitsPath = ({ path }: Cookie, wanted: string) =>
  wanted === path || wanted.startsWith(path.endsWith('/') ? path : `${path}/`);

const contextOf = ({ browser, target }: Session, id?: string): BrowserContext =>
  (!id && target.context) || browser.contextById(id);

function setAll(context: BrowserContext, given: readonly Protocol.Network.CookieParam[]): void {
  for (const cookie of given.map(parse)) context.live.putCookie(cookie);
}

function remove({ live }: BrowserContext, test: (cookie: Cookie) => boolean = () => true): void {
  for (const cookie of live.cookies().filter(test)) live.putCookie({ ...cookie, expires: 0 });
}

function urlsOfFrames({ frame, childFrames = [] }: Protocol.Page.FrameTree): string[] {
  return [frame.url, ...childFrames.flatMap(urlsOfFrames)];
}

export const cookies: Handlers = {
  'Storage.getCookies': ({ browserContextId }, session) => ({
    cookies: contextOf(session, browserContextId).live.cookies().map(describe),
  }),
  'Storage.setCookies': (params, session) => setAll(contextOf(session, params.browserContextId), params.cookies),
  'Storage.clearCookies': ({ browserContextId }, session) => remove(contextOf(session, browserContextId)),
  'Storage.clearDataForOrigin'({ origin, storageTypes }, session) {
    const url = URL.parse(origin) ?? invalid('Invalid origin');
    const context = contextOf(session);
    const wants = (type: string) => storageTypes.split(',').some((each) => [type, 'all'].includes(each.trim()));
    if (wants('cookies')) remove(context, (cookie) => fitsHost(cookie, url.hostname));
    context.live.clearStorage((area) => {
      const [owner, kind = 'local'] = area.split(' ');
      return owner === url.origin && wants(STORAGE_TYPES[kind]);
    });
  },

  'Network.getAllCookies': (_, session) => ({ cookies: contextOf(session).live.cookies().map(describe) }),
  async 'Network.getCookies'({ urls }, session) {
    const written =
      urls ?? (session.target.type === 'page' ? urlsOfFrames((await session.ask('Page.getFrameTree')).frameTree) : []);
    const addresses = written.flatMap((each) => URL.parse(each) ?? []);
    const fits = (cookie: Cookie) =>
      addresses.some(({ hostname, pathname }) => fitsHost(cookie, hostname) && fitsPath(cookie, pathname));
    return { cookies: contextOf(session).live.cookies().filter(fits).map(describe) };
  },
  'Network.setCookie'(cookie, session) {
    setAll(contextOf(session), [cookie]);
    return { success: true };
  },
  'Network.setCookies': (params, session) => setAll(contextOf(session), params.cookies),
  'Network.deleteCookies'({ name, url, domain, path }, session) {
    const address = url ? URL.parse(url) : null;
    if (!address && !domain) invalid('At least one of the url and domain needs to be specified');
    remove(contextOf(session), (cookie) => {
      const isHere = domain ? domainOf(cookie) === domain : fitsHost(cookie, address?.hostname ?? '');
      const isBelow = path ? cookie.path === path : !address || fitsPath(cookie, address.pathname);
      return toText(cookie.name) === name && isHere && isBelow;
    });
  },
  'Network.clearBrowserCookies': (_, session) => remove(contextOf(session)),
};

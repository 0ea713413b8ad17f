// What Chrome's switches mean to lb.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ServeOptions } from '@lb/cdp';
import { integer, usageError } from '@lb/flags';
import { liveTransport } from '@lb/net';
import { resolverOf } from './host-rules.js';
import type { Switches } from './switches.js';

type Refuse = (what: string, why: string) => void;

/** Switches that lb cannot honour, by why not. */
const CANNOT: readonly [RegExp, string][] = [
  [/^(load-extension|disable-extensions-except)$/, 'lb runs no extensions'],
  [/^(disable-web-security|allow-running-insecure-content)$/, 'the same-origin policy always holds'],
  [/^(proxy-pac-url|proxy-auto-detect)$/, 'lb reads no proxy scripts; use --proxy-server'],
  [/^(auto-open-devtools-for-tabs|kiosk|start-fullscreen)$/, 'lb shows no window'],
  [
    /^(disable-(local-storage|databases|http2|notifications|remote-fonts)|enable-blink-features)$/,
    'lb has no such setting',
  ],
];

/** These concern parts of Chrome that lb lacks: its interface, processes, graphics, sound, updates and reports. */
const MEANINGLESS = new RegExp(
  `^(${`disable-.* no-.* hide-.* ash-.* edge-.* log-.* use-(gl|angle|mock-keychain) .*-swiftshader .*gpu.* ozone-.* font-.*
    enable-(automation|features|logging|unsafe-extension-debugging|network-.*|use-zoom-for-dsf) v vmodule mute-audio autoplay-policy
    allow-pre-commit-input force-color-profile metrics-recording-only password-store export-tagged-pdf test-type noerrdialogs
    generate-pdf-document-outline unsafely-disable-devtools-self-xss-warnings single-process site-per-process window-position
    start-maximized screen-info (disk|media)-cache-.* homedir data-path crash-dumps-dir safebrowsing-.* simulate-outdated-no-au
    optimization-guide-.* do-not-de-elevate`
    .split(/\s+/)
    .join('|')})$`,
);

const LOOPBACK = 'localhost,127.0.0.0/8,::1,169.254.0.0/16';

function proxyOf(switches: Switches, refuse: Refuse): ServeOptions['proxy'] {
  const [rules, list = ''] = [switches.get('proxy-server'), switches.get('proxy-bypass-list')];
  if (switches.has('no-proxy-server') || rules === 'direct://') return { server: 'localhost', bypass: '*' };
  if (!rules) return undefined;
  const servers = new Set(rules.split(/[;,]/).map((rule) => rule.replace(/^socks=/, 'socks5://').replace(/^\w+=/, '')));
  const [server] = servers;
  if (servers.size > 1) refuse('--proxy-server', `lb has one proxy for all requests, and takes ${server}`);
  return { server, bypass: list.includes('<-loopback>') ? list : `${list},${LOOPBACK}` };
}

function viewportOf(size: string | undefined): ServeOptions['viewport'] {
  if (size === undefined) return undefined;
  const [, width, height] = /^(\d+)\s*[,x]\s*(\d+)$/.exec(size) ?? [];
  if (!width) throw usageError(`--window-size takes WIDTH,HEIGHT, not '${size}'`);
  return { width: Number(width), height: Number(height) };
}

function runsScripts(switches: Switches, refuse: Refuse): boolean {
  const settings = switches.all('blink-settings').flatMap((list) => list.split(','));
  for (const setting of settings) {
    if (!/^(scriptEnabled|(primary|available)(Hover|Pointer)Types?)=/.test(setting))
      refuse(`--blink-settings=${setting}`, 'lb has no such setting');
  }
  return !switches.has('disable-javascript') && !settings.includes('scriptEnabled=false');
}

function storeOf(switches: Switches, refuse: Refuse): string | undefined {
  const [folder, profile = 'Default'] = [switches.get('user-data-dir'), switches.get('profile-directory')];
  if (switches.has('incognito') || !folder) return undefined;
  if (['Cookies', 'Network/Cookies'].some((file) => existsSync(path.join(folder, profile, file))))
    refuse('--user-data-dir', "lb cannot read Chrome's cookies and storage, and keeps its own beside them");
  return path.resolve(folder, profile, 'lb.sqlite');
}

function startUrlsOf(switches: Switches): string[] {
  const urls = [...switches.all('app'), ...switches.urls].map((text) =>
    existsSync(text) ? pathToFileURL(text).href : (URL.parse(text) ?? URL.parse(`http://${text}`))?.href,
  );
  return urls.length > 0 || switches.has('no-startup-window')
    ? urls.map((url) => url ?? 'about:blank')
    : ['about:blank'];
}

/** Lays the switches over lb's own options, and tells `refuse` of each one that lb cannot honour. */
export function withSwitches(own: ServeOptions, switches: Switches, refuse: Refuse): ServeOptions {
  const proxy = proxyOf(switches, refuse) ?? own.proxy;
  const rules = switches.get('host-resolver-rules');
  const resolve =
    rules && resolverOf(rules, (rule) => refuse(`the host rule '${rule}'`, 'lb maps names only, and no ports'));
  const scale = switches.get('force-device-scale-factor');
  const origins = switches.all('remote-allow-origins').flatMap((list) => list.split(','));
  const languages = switches.get('accept-lang')?.split(',');
  const options: ServeOptions = {
    ...own,
    // Chrome lets a page have gigabytes, and what is launched in its place serves one program.
    heapMb: own.heapMb ?? 1024,
    port: integer('remote-debugging-port', switches.get('remote-debugging-port'), 0, 65_535),
    host: switches.get('remote-debugging-address') ?? own.host,
    allowedOrigins: [...(own.allowedOrigins ?? []), ...origins],
    proxy,
    transport: resolve ? liveTransport({ proxy, resolve }) : undefined,
    ignoreHTTPSErrors: switches.has('ignore-certificate-errors') || own.ignoreHTTPSErrors,
    locale: switches.get('lang')?.split(',')[0].replaceAll('_', '-') || undefined,
    languages: languages?.map((language) => language.split(';')[0].trim()),
    timeZone: switches.get('time-zone-for-testing'),
    colorScheme: switches.has('force-dark-mode') ? 'dark' : undefined,
    viewport: viewportOf(switches.get('window-size')),
    deviceScaleFactor: scale === undefined ? undefined : Number(scale),
    hasMouse: switches.all('blink-settings').some((list) => list.includes('primaryPointerType=4')),
    scripts: runsScripts(switches, refuse),
    store: storeOf(switches, refuse),
    startUrls: startUrlsOf(switches),
  };
  if (!switches.has('headless')) refuse('a start without --headless', 'lb shows no window');
  for (const name of switches.unread()) {
    const why = CANNOT.find(([pattern]) => pattern.test(name))?.[1];
    if (why || !MEANINGLESS.test(name)) refuse(`--${name}`, why ?? 'lb does not know it');
  }
  return options;
}

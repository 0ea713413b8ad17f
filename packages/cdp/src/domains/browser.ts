import type { Browser } from '../browser/browser.js';
import type { BrowserContext } from '../browser/context.js';
import type { Session } from '../browser/session.js';
import type { Target } from '../browser/target.js';
import { fail, invalid, type Protocol } from '../protocol/types.js';
import type { Handlers } from './handlers.js';

/** The names of the Permissions API for those of the protocol that differ by more than their form. */
const PERMISSION_NAMES: Record<string, readonly string[] | undefined> = {
  audioCapture: ['microphone'],
  clipboardReadWrite: ['clipboard-read', 'clipboard-write'],
  clipboardSanitizedWrite: ['clipboard-write'],
  durableStorage: ['persistent-storage'],
  midiSysex: ['midi'],
  sensors: ['accelerometer', 'gyroscope', 'magnetometer'],
  videoCapture: ['camera'],
  wakeLockScreen: ['screen-wake-lock'],
};
const DOMAINS =
  `Accessibility Audits Browser CSS DOM DOMDebugger DOMSnapshot DOMStorage Debugger Emulation Fetch IO Input Log
  Network Page Performance Runtime Schema Security Storage Target Tracing`.split(/\s+/);

const permissionKey = (name: string, origin?: string) =>
  origin ? `${URL.parse(origin)?.origin ?? invalid('Invalid origin')} ${name}` : name;

/** Each page is alone in a window, whose size is that of its viewport. */
const windowIdOf = ({ id }: Target) => Number.parseInt(id.slice(-7), 16) + 1;
const pageIn = (browser: Browser, windowId: number) =>
  browser.pages.find((page) => windowIdOf(page) === windowId) ?? fail('Browser window not found');

function boundsOf(browser: Browser, page: Target): Protocol.Browser.Bounds {
  return {
    left: 0,
    top: 0,
    ...(browser.options.viewport ?? { width: 1280, height: 800 }),
    windowState: 'normal',
    ...page.bounds,
  };
}

function resize({ browser }: Session, windowId: number, bounds: Protocol.Browser.Bounds): void {
  const page = pageIn(browser, windowId);
  const { width = 0, height = 0 } = { ...boundsOf(browser, page), ...bounds };
  if (Math.min(width, height) < 1 || Math.max(width, height) > 100_000)
    invalid('Width and height must be from 1 to 100000');
  page.bounds = { ...page.bounds, ...bounds };
  page.group?.post({ kind: 'resize', width, height });
}

export function setDownloadBehavior(
  context: BrowserContext,
  session: Session,
  wish: Protocol.Browser.SetDownloadBehaviorRequest,
) {
  const { behavior, downloadPath } = wish;
  if (behavior.startsWith('allow') && !downloadPath) invalid('downloadPath not provided');
  context.downloads = { behavior, downloadPath, by: session.client };
}

export const browser: Handlers = {
  'Browser.getVersion': (_, session) => session.browser.version,
  'Browser.getBrowserCommandLine': (_, session) => ({
    arguments: [...(session.browser.options.commandLine ?? ['lb', 'serve'])],
  }),
  'Browser.close': (_, session) => void setImmediate(session.browser.shutDown),
  'Schema.getDomains': () => ({ domains: DOMAINS.map((name) => ({ name, version: '1.3' })) }),

  'Browser.setDownloadBehavior'(params, session) {
    setDownloadBehavior(session.browser.contextById(params.browserContextId), session, params);
    session.enabled[params.eventsEnabled ? 'add' : 'delete']('downloads');
  },
  'Browser.cancelDownload': ({ guid }, { browser: { downloads } }) =>
    downloads.has(guid) ? downloads.get(guid)?.cancel() : invalid('No download item found for the given GUID'),

  'Browser.grantPermissions'({ permissions, origin, browserContextId }, session) {
    const context = session.browser.contextById(browserContextId);
    const names = permissions.flatMap(
      (name) =>
        (Object.hasOwn(PERMISSION_NAMES, name) && PERMISSION_NAMES[name]) ||
        name.replace(/[A-Z]/g, '-$&').toLowerCase(),
    );
    const granted = names.map((name) => [permissionKey(name, origin), 'granted'] as const);
    // All others are denied.
    const rest = permissionKey('*', origin);
    const isElsewhere = (key: string) => key.replace(/\S+$/, '*') !== rest;
    const kept = Object.entries(context.permissions).filter(([key]) => isElsewhere(key));
    context.setPermissions(Object.fromEntries([...kept, [rest, 'denied'], ...granted]));
  },
  'Browser.setPermission'({ permission, setting, origin, browserContextId }, session) {
    const context = session.browser.contextById(browserContextId);
    context.setPermissions({ ...context.permissions, [permissionKey(permission.name, origin)]: setting });
  },
  'Browser.resetPermissions': ({ browserContextId }, session) =>
    session.browser.contextById(browserContextId).setPermissions({}),

  'Browser.getWindowForTarget'({ targetId }, session) {
    const found = targetId ? session.browser.targetById(targetId) : session.target;
    const page = found.page ?? found;
    if (page.type !== 'page') fail('No web contents in the target');
    return { windowId: windowIdOf(page), bounds: boundsOf(session.browser, page) };
  },
  'Browser.getWindowBounds': ({ windowId }, session) => ({
    bounds: boundsOf(session.browser, pageIn(session.browser, windowId)),
  }),
  'Browser.setWindowBounds': ({ windowId, bounds }, session) => resize(session, windowId, bounds),
  'Browser.setContentsSize': ({ windowId, ...size }, session) => resize(session, windowId, size),

  'Security.setIgnoreCertificateErrors'({ ignore }, session) {
    session.network.ignoresCertificates = ignore;
  },
};

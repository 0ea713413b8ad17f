import type { ContextOptions } from '@lb/core';
import { type PageSettings, userAgentDataOf } from '@lb/core/engine';
import type { CDPSession, Protocol } from './protocol.js';

/** The client hints of a user agent that the user has chosen. */
function hintsOf({ userAgent }: ContextOptions): Protocol.Emulation.UserAgentMetadata | undefined {
  const data = userAgent === undefined ? undefined : userAgentDataOf(userAgent);
  if (!data) return undefined;
  const { uaFullVersion: fullVersion, brands, fullVersionList, formFactors, ...rest } = data;
  return {
    ...rest,
    fullVersion,
    brands: [...brands],
    fullVersionList: [...fullVersionList],
    formFactors: [...formFactors],
  };
}

export function resize(
  session: CDPSession,
  { viewport, screen = viewport, deviceScaleFactor = 1, mobile = false }: PageSettings,
): Promise<void> {
  return session.send('Emulation.setDeviceMetricsOverride', {
    ...viewport,
    screenWidth: screen.width,
    screenHeight: screen.height,
    deviceScaleFactor,
    mobile,
  });
}

/** Runs in the page. */
function hideServiceWorkers(): void {
  Reflect.deleteProperty(Reflect.get(globalThis, 'Navigator').prototype, 'serviceWorker');
}

/** Sends the commands that make a page or frame present the device of its settings. */
export function emulate(
  session: CDPSession,
  settings: PageSettings,
  userAgent: string,
  isTop: boolean,
  options: ContextOptions,
): Promise<unknown>[] {
  const {
    locale = 'en-US',
    timeZone,
    platform,
    touchPoints,
    mediaType,
    mediaFeatures,
    geolocation,
    offline,
    scripts,
  } = settings;
  const acceptLanguage = (settings.languages ?? [...new Set([locale, locale.split('-')[0]])]).join();
  const features = Object.entries(mediaFeatures ?? {}).map(([name, value]) => ({ name, value }));
  // Pages in one process share these two, and the browser refuses to set them twice.
  const shared = (command: Promise<void>) =>
    command.catch((error) => /already in effect/.test(error.message) || Promise.reject(error));
  return [
    session.send('Emulation.setUserAgentOverride', {
      userAgent,
      acceptLanguage,
      platform,
      userAgentMetadata: hintsOf(options),
    }),
    shared(session.send('Emulation.setLocaleOverride', { locale })),
    timeZone && shared(session.send('Emulation.setTimezoneOverride', { timezoneId: timeZone })),
    (mediaType || mediaFeatures) && session.send('Emulation.setEmulatedMedia', { media: mediaType, features }),
    settings.serviceWorkers === false && session.send('Network.setBypassServiceWorker', { bypass: true }),
    settings.serviceWorkers === false &&
      session.send('Page.addScriptToEvaluateOnNewDocument', { source: `(${hideServiceWorkers})()` }),
    !scripts && session.send('Emulation.setScriptExecutionDisabled', { value: true }),
    offline &&
      session.send('Network.emulateNetworkConditions', {
        offline,
        latency: 0,
        downloadThroughput: -1,
        uploadThroughput: -1,
      }),
    isTop && resize(session, settings),
    isTop && session.send('Emulation.setFocusEmulationEnabled', { enabled: true }),
    isTop &&
      touchPoints &&
      session.send('Emulation.setTouchEmulationEnabled', { enabled: true, maxTouchPoints: touchPoints }),
    isTop && geolocation && session.send('Emulation.setGeolocationOverride', { accuracy: 0, ...geolocation }),
  ].filter((command) => command instanceof Promise);
}

import { fail, invalid, type Protocol, timestamp } from '../../protocol/types.js';
import type { Handlers } from '../call.js';
import type { Session } from '../session.js';

const LARGEST = 100_000;

const override = (session: Session, overrides: Parameters<Session['agent']['emulator']['set']>[1]) =>
  session.agent.emulator.set(session, overrides);

function setUserAgent(
  { userAgent, acceptLanguage, platform, userAgentMetadata }: Protocol.Emulation.SetUserAgentOverrideRequest,
  session: Session,
): void {
  if (/[\0\r\n]/.test(userAgent + acceptLanguage)) invalid('Invalid characters found in userAgent');
  const languages = acceptLanguage ? acceptLanguage.split(',').map((each) => each.split(';')[0].trim()) : undefined;
  const { fullVersion, ...hints } = userAgentMetadata ?? {};
  const userAgentData = userAgentMetadata && { ...hints, ...(fullVersion && { uaFullVersion: fullVersion }) };
  override(session, { userAgent: userAgent || undefined, userAgentData, languages, platform: platform || undefined });
}

/** Gives what `Intl` makes of a name, which it throws for if it is not valid. */
function checked<T>(message: string, read: () => T): T {
  try {
    return read();
  } catch {
    return invalid(message);
  }
}

export const emulation: Handlers = {
  'Emulation.setDeviceMetricsOverride'(
    { width, height, deviceScaleFactor, mobile, screenWidth, screenHeight, screenOrientation },
    session,
  ) {
    if (Math.min(width, height) < 0 || Math.max(width, height) > LARGEST)
      invalid(`Width and height values must be positive, not greater than ${LARGEST}`);
    if (deviceScaleFactor < 0) invalid('deviceScaleFactor must be non-negative');
    const now = session.agent.host.group.options.viewport;
    override(session, {
      viewport: width || height ? { width: width || now.width, height: height || now.height } : undefined,
      screen: screenWidth && screenHeight ? { width: screenWidth, height: screenHeight } : undefined,
      deviceScaleFactor: deviceScaleFactor || undefined,
      mobile,
      orientation: screenOrientation && {
        ...screenOrientation,
        type: screenOrientation.type.replace(/[A-Z]/, '-$&').toLowerCase(),
      },
    });
  },
  'Emulation.clearDeviceMetricsOverride': (_, session) =>
    override(session, {
      viewport: undefined,
      screen: undefined,
      deviceScaleFactor: undefined,
      mobile: undefined,
      orientation: undefined,
    }),
  'Emulation.setTouchEmulationEnabled': ({ enabled, maxTouchPoints = 1 }, session) =>
    override(session, { touchPoints: enabled ? maxTouchPoints : undefined }),
  'Emulation.setEmulatedMedia'({ media, features = [] }, session) {
    const given = features.filter(({ value }) => value).map(({ name, value }) => [name, value]);
    override(session, {
      mediaType: media === 'print' || media === 'screen' ? media : undefined,
      mediaFeatures: given.length > 0 ? Object.fromEntries(given) : undefined,
    });
  },
  'Emulation.setUserAgentOverride': setUserAgent,
  'Network.setUserAgentOverride': setUserAgent,
  'Emulation.setLocaleOverride': ({ locale }, session) =>
    override(session, {
      locale: locale
        ? checked('Invalid locale name', () => Intl.getCanonicalLocales(locale.replaceAll('_', '-'))[0])
        : undefined,
    }),
  'Emulation.setTimezoneOverride'({ timezoneId }, session) {
    // The database has zones for whole hours, with their signs reversed.
    const timeZone = timezoneId.replace(
      /^GMT([+-])0?(\d+)(:00)?$/,
      (_, sign, hours) => `Etc/GMT${sign === '+' ? '-' : '+'}${hours}`,
    );
    if (timeZone) checked('Invalid timezone id', () => new Intl.DateTimeFormat('en', { timeZone }));
    override(session, { timeZone: timeZone || undefined });
  },
  'Emulation.setGeolocationOverride'({ latitude, longitude, accuracy }, session) {
    if (Math.abs(latitude ?? 0) > 90 || Math.abs(longitude ?? 0) > 180) fail('Invalid geolocation');
    override(session, {
      geolocation: latitude === undefined || longitude === undefined ? undefined : { latitude, longitude, accuracy },
    });
  },
  'Emulation.clearGeolocationOverride': (_, session) => override(session, { geolocation: undefined }),
  'Emulation.setScriptExecutionDisabled': ({ value }, session) =>
    override(session, { scripts: value ? false : undefined }),
  'Emulation.setCPUThrottlingRate'({ rate }) {
    if (rate > 1) fail('lb cannot slow its scripts down: use Chromium for this');
  },
  'Emulation.setEmulatedVisionDeficiency'({ type }) {
    if (type !== 'none') fail('lb cannot filter its pictures: use Chromium for this');
  },
  'Network.setBypassServiceWorker': ({ bypass }, session) =>
    override(session, { bypassesServiceWorkers: bypass || undefined }),
  'Network.overrideNetworkState': ({ offline }, session) => override(session, { seemsOffline: offline || undefined }),
  'Emulation.setVirtualTimePolicy'({ policy, budget }, session) {
    session.agent.inspector.grantTime(
      policy === 'pause' ? 0 : (budget ?? Number.POSITIVE_INFINITY),
      policy !== 'advance',
    );
    session.toggle('timeBudget', policy !== 'pause');
    return { virtualTimeTicksBase: timestamp() * 1000 };
  },
};

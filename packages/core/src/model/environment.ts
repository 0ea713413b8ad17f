import { acceptLanguage, type HeaderList } from '@lb/net';
import type { Emulation } from '@lb/web';
import { LbError } from './errors.js';
import { type ContextOptions, checkRange, given } from './options.js';

/** Who and where the user seems to be. An option that is given wins over what a device or profile implies. */
export interface EnvironmentOptions extends Omit<Emulation, 'userAgentData' | 'orientation'> {
  /** One of `DEVICES`: its viewport, density, touch screen and header profile. */
  device?: string;
  /** One of `HEADER_PROFILES`: a browser's user agent and client hints. The TLS handshake stays that of Node. */
  headerProfile?: string;
  colorScheme?: 'light' | 'dark';
}

const CHROME = 140;
const FIREFOX = 143;
const WINDOWS = 'Windows NT 10.0; Win64; x64';
const chrome = (system: string, mobile = '') =>
  `Mozilla/5.0 (${system}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${CHROME}.0.0.0 ${mobile}Safari/537.36`;
const firefox = (system: string) => `Mozilla/5.0 (${system}; rv:${FIREFOX}.0) Gecko/20100101 Firefox/${FIREFOX}.0`;
const safari = (system: string, mobile = '') =>
  `Mozilla/5.0 (${system}) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.5 ${mobile}Safari/${mobile ? '604.1' : '605.1.15'}`;

const profiles: Record<string, string> = {
  'chrome-mac': chrome('Macintosh; Intel Mac OS X 10_15_7'),
  'chrome-windows': chrome(WINDOWS),
  'chrome-linux': chrome('X11; Linux x86_64'),
  'chrome-android': chrome('Linux; Android 10; K', 'Mobile '),
  'firefox-mac': firefox('Macintosh; Intel Mac OS X 10.15'),
  'firefox-windows': firefox(WINDOWS),
  'firefox-linux': firefox('X11; Linux x86_64'),
  'safari-mac': safari('Macintosh; Intel Mac OS X 10_15_7'),
  'safari-iphone': safari('iPhone; CPU iPhone OS 18_5 like Mac OS X', 'Mobile/15E148 '),
  'safari-ipad': safari('iPad; CPU OS 18_5 like Mac OS X', 'Mobile/15E148 '),
};

/** The viewport is the whole screen. A device with a header profile is a phone or tablet. */
const devices: Record<string, [width: number, height: number, density: number, headerProfile?: string]> = {
  'iPhone SE': [375, 667, 2, 'safari-iphone'],
  'iPhone 13': [390, 844, 3, 'safari-iphone'],
  'iPhone 14': [390, 844, 3, 'safari-iphone'],
  'iPhone 15': [393, 852, 3, 'safari-iphone'],
  'iPhone 15 Pro Max': [430, 932, 3, 'safari-iphone'],
  'iPad Mini': [768, 1024, 2, 'safari-ipad'],
  'iPad Pro 11': [834, 1194, 2, 'safari-ipad'],
  'Pixel 7': [412, 915, 2.625, 'chrome-android'],
  'Galaxy S24': [360, 780, 3, 'chrome-android'],
  Laptop: [1440, 900, 2],
  Desktop: [1920, 1080, 1],
};

export const DEVICES: readonly string[] = Object.keys(devices);
export const HEADER_PROFILES: readonly string[] = Object.keys(profiles);

/** Case, spaces and dashes do not count. */
function lookUp<T>(kind: string, table: Record<string, T>, name: string | undefined): T | undefined {
  if (name === undefined) return undefined;
  const plain = (text: string) => `${text}`.toLowerCase().replace(/[\s_-]/g, '');
  const found = Object.keys(table).find((key) => plain(key) === plain(name));
  if (!found) throw new LbError('BAD_OPTION', `there is no ${kind} '${name}', only ${Object.keys(table).join(', ')}`);
  return table[found];
}

function canonical(kind: string, value: string | undefined, read: (value: string) => string): string | undefined {
  try {
    return value === undefined ? undefined : read(value);
  } catch {
    throw new LbError('BAD_OPTION', `'${value}' is not a ${kind}`);
  }
}

/** Checks the options, and fills in what the names among them imply. */
export function withEnvironment<Options extends ContextOptions>(options: Options): Options {
  const [width, height = 0, deviceScaleFactor, handheld] = lookUp('device', devices, options.device) ?? [];
  const headerProfile = options.headerProfile ?? handheld;
  const userAgent = lookUp('header profile', profiles, headerProfile);
  const { colorScheme, geolocation } = options;
  if (colorScheme !== undefined && colorScheme !== 'light' && colorScheme !== 'dark')
    throw new LbError('BAD_OPTION', "colorScheme must be 'light' or 'dark'");
  checkRange('deviceScaleFactor', options.deviceScaleFactor, 0.1, 10);
  checkRange('geolocation.latitude', geolocation && (geolocation.latitude ?? Number.NaN), -90, 90);
  checkRange('geolocation.longitude', geolocation && (geolocation.longitude ?? Number.NaN), -180, 180);
  const implied = {
    viewport: width && { width, height },
    deviceScaleFactor,
    userAgent,
    headerProfile,
    ...(handheld && { mobile: true, touchPoints: 5 }),
  };
  const checked = {
    locale: canonical('locale such as de-DE', options.locale, (tag) => Intl.getCanonicalLocales(tag)[0]),
    timeZone: canonical(
      'time zone such as Europe/Berlin',
      options.timeZone,
      (timeZone) => new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone,
    ),
    mediaFeatures: colorScheme && { ...options.mediaFeatures, 'prefers-color-scheme': colorScheme },
  };
  return { ...given(implied), ...given(options), ...given(checked) };
}

const EMULATED = [
  'locale',
  'languages',
  'timeZone',
  'platform',
  'screen',
  'deviceScaleFactor',
  'touchPoints',
  'hasMouse',
  'mobile',
  'mediaType',
  'mediaFeatures',
  'geolocation',
  'offline',
  'permissions',
] as const satisfies (keyof Emulation)[];

export function emulationOf(options: ContextOptions): Emulation {
  return given(Object.fromEntries(EMULATED.map((name) => [name, options[name]])));
}

/** What requests say of the browser beyond its user agent and the client hints that follow from it. */
export function clientHeadersOf({ locale, languages }: ContextOptions): HeaderList {
  const tags = languages ?? (locale && [...new Set([locale, locale.split('-')[0]])]);
  return tags ? [['accept-language', acceptLanguage(tags)]] : [];
}

import type { Viewport } from '@lb/css';
import { findElement, headOf } from '@lb/dom';
import { acceptLanguage, type NetRequest, type UserAgentData } from '@lb/net';
import type { GroupOptions } from '../embedder.js';
import type { Page } from '../page.js';
import type { WindowRecord } from '../scope.js';

/** The device and the user that a tab presents to its pages. */
export interface Emulation {
  /** A language tag, which is `Intl`'s default. Without it, `en-US`. */
  readonly locale?: string;
  /** `navigator.languages` and `Accept-Language`. Without it, they follow the locale. */
  readonly languages?: readonly string[];
  /** An IANA name. Without it, that of the process. */
  readonly timeZone?: string;
  /** Without it, `navigator.platform` follows the user agent. */
  readonly platform?: string;
  /** Replaces the client hints that the user agent implies. */
  readonly userAgentData?: Partial<UserAgentData>;
  /** Without it, the screen is the viewport. */
  readonly screen?: { readonly width: number; readonly height: number };
  readonly deviceScaleFactor?: number;
  readonly touchPoints?: number;
  /** Media queries find a fine pointer that can hover, unless there is a touch screen. */
  readonly hasMouse?: boolean;
  /** Without it, that of the screen's shape. */
  readonly orientation?: { readonly type: string; readonly angle: number };
  /** Lays pages out as a phone does: as `<meta name=viewport>` says, and else 980 pixels wide. */
  readonly mobile?: boolean;
  readonly mediaType?: 'screen' | 'print';
  /** Such as `{ 'prefers-color-scheme': 'dark' }`. */
  readonly mediaFeatures?: Readonly<Record<string, string>>;
  readonly geolocation?: { readonly latitude: number; readonly longitude: number; readonly accuracy?: number };
  /** Requests fail, and `navigator.onLine` is false. */
  readonly offline?: boolean;
  /** Only the latter, for an embedder that fails requests itself. */
  readonly seemsOffline?: boolean;
  /** By the names of the Permissions API. A name after an origin and a space holds for that origin alone, and `*` is every other name. */
  readonly permissions?: Readonly<Record<string, 'granted' | 'denied' | 'prompt'>>;
}

const DESKTOP_WIDTH = 980;
const MOUSE = { hover: 'hover', 'any-hover': 'hover', pointer: 'fine', 'any-pointer': 'fine' };

export const localeOf = ({ locale = 'en-US' }: Emulation): string => locale;

export function languagesOf(options: Emulation): readonly string[] {
  const locale = localeOf(options);
  return options.languages ?? [...new Set([locale, locale.split('-')[0]])];
}

/** Adds what a tab says of its browser and its user. */
export function withClient(request: NetRequest, options: GroupOptions): NetRequest {
  const { userAgent, userAgentData } = options;
  const clientHeaders: NetRequest['headers'] = [
    ['user-agent', userAgent],
    ['accept-language', acceptLanguage(languagesOf(options))],
  ];
  return { ...request, clientHeaders, ...(userAgentData && { userAgentData }) };
}

/** The tab's viewport, with all else that a media query can ask. */
export function mediumOf(options: GroupOptions): Viewport {
  const { viewport, deviceScaleFactor = 1, touchPoints, mediaType = 'screen', mediaFeatures } = options;
  const features = {
    resolution: deviceScaleFactor,
    '-webkit-device-pixel-ratio': deviceScaleFactor,
    ...(touchPoints ? { pointer: 'coarse', 'any-pointer': 'coarse' } : options.hasMouse && MOUSE),
    ...mediaFeatures,
  };
  return { width: viewport.width, height: viewport.height, media: { type: mediaType, features } };
}

/** https://drafts.csswg.org/css-viewport/#viewport-meta, for a page that is zoomed out to fit. */
export function mobileViewport({ dom, tab }: Page, window: WindowRecord): Viewport {
  const isViewportMeta = (element: WindowRecord['document']) =>
    dom.tag(element) === 'meta' && dom.attribute(element, 'name')?.toLowerCase() === 'viewport';
  const meta = findElement(dom, headOf(dom, window.document), isViewportMeta);
  const content = (meta && dom.attribute(meta, 'content')) || '';
  const given = /(?:^|[\s,;])width\s*=\s*([\w-]+)/i.exec(content)?.[1];
  const scale = Number(/initial-scale\s*=\s*([\d.]+)/i.exec(content)?.[1]);
  const { medium } = tab;
  const asked = Math.max(
    given === 'device-width' ? medium.width : Number(given) || 0,
    scale > 0 ? medium.width / scale : 0,
  );
  const width = Math.round(Math.min(asked || DESKTOP_WIDTH, 10_000));
  return { ...medium, width, height: Math.round((medium.height * width) / medium.width) };
}

/** Formatters hold no state, so all pages share them. */
const zoneFormats = new Map<string, Intl.DateTimeFormat>();

/** How many seconds a zone is ahead of UTC at a time. */
export function utcOffsetIn(timeZone: string, time: number): number {
  const format = zoneFormats.get(timeZone) ?? new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  zoneFormats.set(timeZone, format);
  const text = format.format(Math.max(-8.64e15, Math.min(time, 8.64e15)));
  const [, sign, hours = 0, minutes = 0, seconds = 0] = /GMT(\D)(\d+):(\d+)(?::(\d+))?/.exec(text) ?? [];
  return (sign === '+' ? 1 : -1) * (+hours * 3600 + +minutes * 60 + +seconds);
}

export function timeZoneNameOf({ timeZone, locale = 'en' }: Emulation, time: number): string {
  const key = `${locale} ${timeZone}`;
  const format = zoneFormats.get(key) ?? new Intl.DateTimeFormat(locale, { timeZone, timeZoneName: 'long' });
  zoneFormats.set(key, format);
  return format.formatToParts(time).find(({ type }) => type === 'timeZoneName')?.value ?? '';
}

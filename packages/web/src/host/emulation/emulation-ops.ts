import { userAgentDataOf } from '@lb/net';
import { number, op, scope, string } from '../bridge/op.js';
import type { GroupOptions } from '../embedder.js';
import { topOf } from '../scope.js';
import type { Tab } from '../tab.js';
import { requestRendering } from '../time/rendering.js';
import { languagesOf, localeOf, mediumOf, timeZoneNameOf } from './emulation.js';

const PLATFORMS: [RegExp, string][] = [
  [/Windows/, 'Win32'],
  [/iPhone/, 'iPhone'],
  [/iPad/, 'iPad'],
  [/Macintosh/, 'MacIntel'],
  [/Android/, 'Linux armv81'],
];

/** Changes the options of a tab that may have a page open. */
export function configure(tab: Tab, change: Partial<GroupOptions>): void {
  const { page, loop } = tab;
  tab.options = { ...tab.options, ...change };
  const medium = mediumOf(tab.options);
  if (JSON.stringify(medium) !== JSON.stringify(tab.medium)) tab.medium = medium;
  loop.extendHorizon();
  for (const window of page.windowsByDocument.values()) {
    if (topOf(window.frame) === window.frame) window.styles?.setViewport(page.viewportOf(window));
    requestRendering(page, window);
  }
  for (const { id, context } of page.scopes.values()) if (context) loop.queue({ kind: 'emulation', scope: id });
}

export const emulationOps = {
  userAgent: op([], (page) => page.tab.options.userAgent),
  hasUserAgentData: op([], ({ tab: { options } }) => !!userAgentDataOf(options.userAgent, options.userAgentData)),
  /** As JSON. A user agent that has lost Chrome's token since the page began has no brands. */
  userAgentData: op([], ({ tab: { options } }) =>
    JSON.stringify(userAgentDataOf(options.userAgent, options.userAgentData ?? {})),
  ),
  platform: op([], ({ tab: { options } }) => {
    return options.platform ?? PLATFORMS.find(([sign]) => sign.test(options.userAgent))?.[1] ?? 'Linux x86_64';
  }),
  locale: op([], (page) => localeOf(page.tab.options)),
  timeZoneName: op([number], (page, time) => timeZoneNameOf(page.tab.options, time)),
  /** Separated by commas. */
  languages: op([], (page) => languagesOf(page.tab.options).join()),
  /** Text that differs whenever the answer to a media query may. */
  medium: op([], (page) => JSON.stringify(page.tab.medium)),
  isOnline: op([], ({ tab: { options } }) => !options.offline && !options.seemsOffline),
  touchPoints: op([], (page) => page.tab.options.touchPoints ?? 0),
  /** As JSON. */
  orientation: op([], ({ tab: { options } }) => {
    const { width, height } = options.screen ?? options.viewport;
    return JSON.stringify(
      options.orientation ?? { type: width >= height ? 'landscape-primary' : 'portrait-primary', angle: 0 },
    );
  }),
  devicePixelRatio: op([], (page) => page.tab.options.deviceScaleFactor ?? 1),
  /** As JSON, which is null if the position is unknown. */
  geolocation: op([], (page) => JSON.stringify(page.tab.options.geolocation ?? null)),
  /** Null unless the user has decided. */
  permissionState: op([scope, string], ({ tab: { options } }, owner, name) => {
    const { permissions = {} } = options;
    const key = [`${owner?.origin} ${name}`, `${owner?.origin} *`, name, '*'].find((each) =>
      Object.hasOwn(permissions, each),
    );
    return key ? permissions[key] : null;
  }),
};

import { followStyles } from '../animations/style-changes.js';
import { fixUpFocus } from '../html/focus.js';
import { loadLazyFramesInView } from '../navigation/frames.js';
import type { Page } from '../page.js';
import type { WindowRecord } from '../scope.js';

const FRAME_MS = 16;
/** An animation that has run this long gets few frames: it ends at the same time, for a fraction of the work. */
const SMOOTH_FOR_MS = 1000;
const SLOW_FRAME_MS = 96;

/** Schedules https://html.spec.whatwg.org/#update-the-rendering for a window, unless that has been done. */
export function requestRendering(page: Page, window: WindowRecord): void {
  const { loop } = page.tab;
  if (loop.hasTimer(window.load.renderTimer)) return;
  const isLongAnimation = loop.now - loop.chain.startedAt > SMOOTH_FOR_MS && loop.chain.timerNesting > 60;
  const period = isLongAnimation ? SLOW_FRAME_MS : FRAME_MS;
  window.load.renderTimer = loop.setTimer(period - (loop.now % period), { kind: 'render', scope: window.id });
}

export function renderIfChanged(page: Page): void {
  for (const window of page.windowsByDocument.values())
    if (window.watchesGeometry || window.focused || window.followsStyles) requestRendering(page, window);
}

export function render(page: Page, window: WindowRecord): void {
  page.images.loadLazyInView(window);
  if (page.tab.options.isDriven) loadLazyFramesInView(page, window);
  fixUpFocus(page, window);
  if (window.context) page.guest.call('render', window.id);
  // Sheets that are still arriving would each be indexed in vain.
  if (window.followsStyles && window.load.phase !== 'parsing' && page.isActive(window)) followStyles(page, window);
}

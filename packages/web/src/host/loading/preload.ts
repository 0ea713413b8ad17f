import { matchesMedia } from '@lb/css';
import type { PreloadScanner } from '@lb/html';
import { allowsPreload } from '../html/csp.js';
import { corsSettings } from '../network/request-init.js';
import type { Page } from '../page.js';
import type { WindowRecord } from '../scope.js';
import { moduleRequest } from './modules.js';
import { loadResource } from './resources.js';

type Hint = Parameters<ConstructorParameters<typeof PreloadScanner>[1]>[0];

/** Fetches a script or sheet before the parser has reached it. */
export function preload(page: Page, window: WindowRecord, { url, kind, crossOrigin, media }: Hint): void {
  if (!allowsPreload(window, kind === 'style' ? 'style-src-elem' : 'script-src-elem', url)) return;
  if (kind === 'style') {
    if (media && !matchesMedia(media, page.tab.medium)) return;
    loadResource(page, window, { url, destination: 'style', ...corsSettings(crossOrigin) });
  } else if (page.dom.document(window.document).scripting) {
    const classic = { url, destination: 'script', ...corsSettings(crossOrigin) } as const;
    loadResource(page, window, kind === 'module' ? moduleRequest(url) : classic);
  }
}

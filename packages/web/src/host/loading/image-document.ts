import { imageSize } from '@lb/layout';
import type { Page } from '../page.js';
import type { WindowRecord } from '../scope.js';

const escaped = (text: string) => text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** The markup of https://html.spec.whatwg.org/#read-media, whose image need not be fetched again. */
export function imageDocument(page: Page, window: WindowRecord, bytes: Uint8Array): string {
  const url = page.urlOf(window);
  const size = imageSize(bytes);
  page.images.learn(url, size || 'broken');
  const name = url.startsWith('data:') ? '' : new URL(url).pathname.split('/').at(-1);
  const title = `${name}${size ? ` (${size.width}×${size.height})` : ''}`;
  return `<title>${escaped(title)}</title><body style="margin: 0"><img style="display: block; margin: auto" src="${escaped(url)}">`;
}

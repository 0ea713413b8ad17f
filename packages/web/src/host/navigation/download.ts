import { headerValue, type ResponseHead } from '@lb/net';
import type { NetworkEvent } from '../embedder.js';
import type { InFlight } from '../network/requests.js';
import type { Page } from '../page.js';
import type { Frame } from '../scope.js';
import type { Tab } from '../tab.js';

/** In bytes, by which file systems count. */
const LONGEST_NAME = 200;
/** On Windows these name devices, in any folder. */
const DEVICE = /^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/i;

export const isAttachment = (head: ResponseHead) =>
  /^\s*attachment/i.test(headerValue(head.headers, 'content-disposition') ?? '');

const percentDecoded = (text: string) => new URLSearchParams(`a=${text.replace(/[+&]/g, encodeURIComponent)}`).get('a');

/** https://html.spec.whatwg.org/#getting-the-suggested-filename, made safe to join to a folder. */
function suggestedName(head: ResponseHead, proposed: string | undefined): string {
  const disposition = headerValue(head.headers, 'content-disposition') ?? '';
  const encoded = /filename\*\s*=\s*utf-8'[^']*'([^;]+)/i.exec(disposition)?.[1];
  const plain = /filename\s*=\s*(?:"([^"]*)"|([^;]+))/i.exec(disposition);
  const path = head.url.startsWith('http') ? new URL(head.url).pathname.split('/').at(-1) : '';
  const name =
    (encoded && percentDecoded(encoded)) || plain?.[1] || plain?.[2] || proposed || percentDecoded(path ?? '');
  const safe = (name ?? '').replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}/\\:*?"<>|]/gu, '_');
  const tail = Buffer.from(safe).subarray(-LONGEST_NAME).toString();
  return tail.replace(/^[.\s\ufffd]+|[.\s]+$/g, '').replace(DEVICE, '_') || 'download';
}

/** Turns a navigation's response into a download, which outlives the frame's document. */
export function startDownload(page: Page, frame: Frame, id: number, head: ResponseHead, proposed?: string): void {
  const { tab } = page;
  Object.assign(tab.requests.inFlight.get(id) as InFlight, {
    scope: 0,
    purpose: { kind: 'download', frame: frame.id },
  });
  frame.navigation = null;
  tab.tell({ kind: 'navigationAborted', frame: frame.id, request: id, fault: null, isDownload: true });
  announceDownload(tab, frame, id, head, proposed);
}

export function announceDownload(tab: Tab, frame: Frame, id: number, head: ResponseHead, proposed?: string): void {
  const length = headerValue(head.headers, 'content-encoding') ? null : headerValue(head.headers, 'content-length');
  const about = { url: head.url, name: suggestedName(head, proposed), size: length ? Number(length) : null };
  tab.tell({ kind: 'downloadStarted', frame: frame.id, request: id, ...about });
}

export function receiveDownload(tab: Tab, frame: number, event: NetworkEvent): void {
  const { request } = event;
  if (event.kind === 'data') tab.tell({ kind: 'downloadData', frame, request, bytes: event.bytes });
  else if (event.kind !== 'head') {
    const fault = event.kind === 'error' ? { code: event.code, message: event.message } : null;
    tab.tell({ kind: 'downloadEnded', frame, request, fault });
  }
}

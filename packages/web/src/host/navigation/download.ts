import type { ResponseHead } from '@lb/net';
import type { NetworkEvent } from '../embedder.js';
import { headerOf } from '../network/request-init.js';
import type { InFlight } from '../network/requests.js';
import type { Page } from '../page.js';
import type { Frame } from '../scope.js';
import type { Tab } from '../tab.js';

const LONGEST_NAME = 200;

export const isAttachment = (head: ResponseHead) => /^\s*attachment/i.test(headerOf(head, 'content-disposition') ?? '');

const percentDecoded = (text: string) => new URLSearchParams(`a=${text.replace(/[+&]/g, encodeURIComponent)}`).get('a');

/** https://html.spec.whatwg.org/#getting-the-suggested-filename, made safe to join to a folder. */
function suggestedName(head: ResponseHead, proposed: string | undefined): string {
  const disposition = headerOf(head, 'content-disposition') ?? '';
  const encoded = /filename\*\s*=\s*utf-8'[^']*'([^;]+)/i.exec(disposition)?.[1];
  const plain = /filename\s*=\s*(?:"([^"]*)"|([^;]+))/i.exec(disposition);
  const path = head.url.startsWith('http') ? new URL(head.url).pathname.split('/').at(-1) : '';
  const name =
    (encoded && percentDecoded(encoded)) || plain?.[1] || plain?.[2] || proposed || percentDecoded(path ?? '');
  const safe = (name ?? '').replace(/[\p{Cc}\p{Cf}/\\:*?"<>|]/gu, '_').replace(/^[.\s]+|[.\s]+$/g, '');
  return safe.slice(-LONGEST_NAME) || 'download';
}

/** Turns a navigation's response into a download, which outlives the frame's document. */
export function startDownload(page: Page, frame: Frame, id: number, head: ResponseHead, proposed?: string): void {
  const { tab } = page;
  Object.assign(tab.requests.inFlight.get(id) as InFlight, {
    scope: 0,
    purpose: { kind: 'download', frame: frame.id },
  });
  frame.navigation = null;
  const length = headerOf(head, 'content-encoding') ? null : headerOf(head, 'content-length');
  const about = { url: head.url, name: suggestedName(head, proposed), size: length ? Number(length) : null };
  tab.tell({ kind: 'navigationAborted', frame: frame.id, request: id, fault: null, isDownload: true });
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

import { receiveAnswer } from '../context/questions.js';
import { noteCookies } from '../cookies/cookie-ops.js';
import type { NetworkEvent } from '../embedder.js';
import { receiveLock } from '../indexeddb/database.js';
import { advance, receiveDocument } from '../loading/document-loader.js';
import { receiveResource } from '../loading/resources.js';
import { receiveNavigation } from '../navigation/commit.js';
import { receiveDownload } from '../navigation/download.js';
import { noteResourceTiming } from '../performance/resource-timing.js';
import type { Tab } from '../tab.js';
import { receiveForScript } from './fetch-ops.js';

/** Hands a network event to whatever made the request. */
export function deliver(tab: Tab, event: NetworkEvent): void {
  const { page, requests } = tab;
  const request = requests.inFlight.get(event.request);
  if (!request) return;
  const isLast = event.kind === 'end' || event.kind === 'error';
  if (isLast) requests.inFlight.delete(event.request);
  const { purpose } = request;
  if (event.kind === 'head') noteCookies(page);
  if (purpose.kind === 'download') receiveDownload(tab, purpose.frame, event);
  else if (purpose.kind === 'lock') receiveLock(tab, purpose.database);
  const scope = page.scopes.get(request.scope);
  if (!scope) return;
  if (isLast) noteResourceTiming(page, scope, request);
  switch (purpose.kind) {
    case 'navigation':
      receiveNavigation(page, request, purpose, event);
      break;
    case 'document':
      if (scope.kind === 'window') receiveDocument(page, scope, event);
      break;
    case 'resource':
      receiveResource(page, purpose.resource, event);
      if (isLast) advance(page, scope);
      break;
    case 'image':
      if (page.images.receive(purpose, event)) advance(page, scope);
      break;
    case 'question':
      receiveAnswer(page, purpose, event);
      break;
    case 'script':
      receiveForScript(page, scope, request, event);
  }
}

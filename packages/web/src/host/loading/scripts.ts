import { childText, type NodeId, resolveUrl, State, XLINK_NS } from '@lb/dom';
import { decodeText } from '@lb/html';
import { headerValue } from '@lb/net';
import { noteScript } from '../animations/style-changes.js';
import { allowsInline, allowsScript } from '../html/csp.js';
import { fireEvent, queueEvent } from '../html/fire-event.js';
import { contentTypeOf, corsSettings } from '../network/request-init.js';
import type { Page } from '../page.js';
import type { WindowRecord } from '../scope.js';
import { advanceSoon } from './document-loader.js';
import { registerImportMap } from './import-map.js';
import { addInlineModule, graphState, isJavaScriptType, rewriteImports } from './modules.js';
import { bodyOf, failedResource, matchesIntegrity, type Resource, takeResource } from './resources.js';
import { inPlace } from './script-places.js';

export type Script =
  | { readonly kind: 'inline'; readonly element: NodeId; readonly source: string; readonly byParser?: boolean }
  | { readonly kind: 'external'; readonly element: NodeId; readonly resource: Resource }
  | { readonly kind: 'module'; readonly element: NodeId; readonly name: string; readonly isExternal: boolean };

function typeOf({ dom }: Page, element: NodeId): 'classic' | 'module' | 'importmap' | null {
  const language = dom.attribute(element, 'language');
  const written = dom.attribute(element, 'type') ?? (language ? `text/${language}` : '');
  const type = written.trim().toLowerCase();
  if (written === '' || isJavaScriptType(type)) return 'classic';
  return type === 'module' || type === 'importmap' ? type : null;
}

function sourceAttribute({ dom }: Page, element: NodeId): string | null {
  if (dom.tag(element)) return dom.attribute(element, 'src');
  return dom.attribute(element, 'href') ?? dom.findAttribute(element, XLINK_NS, 'href')?.value ?? null;
}

/** https://html.spec.whatwg.org/#prepare-the-script-element */
export function prepareScript(page: Page, window: WindowRecord, element: NodeId): void {
  const { dom } = page;
  if (dom.hasState(element, State.AlreadyStarted)) return;
  const byParser = dom.hasState(element, State.ParserInserted);
  dom.setState(element, State.ParserInserted, false);
  const source = childText(dom, element);
  const src = sourceAttribute(page, element);
  const type = typeOf(page, element);
  if ((src === null && source === '') || !type || !dom.isConnected(element)) return;
  dom.setState(element, State.AlreadyStarted, true);
  if (dom.owner(element) !== window.document || !dom.document(element).scripting) return;
  if (type === 'classic' && dom.hasAttribute(element, 'nomodule')) return;

  if (src !== null) {
    const url = src === '' || type === 'importmap' ? null : resolveUrl(dom, element, src);
    if (url === null) queueEvent(page, element, 'error');
    else schedule(page, window, externalScript(page, window, element, url, type === 'module', byParser), byParser);
  } else if (!allowsInline(page, window, source, element, byParser)) return;
  else if (type === 'importmap') registerImportMap(page, window, source);
  else if (type === 'module') {
    const name = addInlineModule(page, window, source);
    schedule(page, window, { kind: 'module', element, name, isExternal: false }, byParser);
  } else if (byParser && window.load.insertionPoints <= 1 && window.load.sheets.some((sheet) => sheet.blocksScripts)) {
    window.load.blockingScript = { kind: 'inline', element, source, byParser };
  } else executeScript(page, window, { kind: 'inline', element, source, byParser });
}

function externalScript(
  page: Page,
  window: WindowRecord,
  element: NodeId,
  url: string,
  isModule: boolean,
  byParser: boolean,
): Script {
  if (!allowsScript(page, window, url, element, byParser)) {
    return { kind: 'external', element, resource: failedResource(url) };
  }
  if (isModule) return { kind: 'module', element, name: url, isExternal: true };
  const cors = corsSettings(page.dom.attribute(element, 'crossorigin'));
  return { kind: 'external', element, resource: takeResource(page, window, { url, destination: 'script', ...cors }) };
}

function schedule(page: Page, window: WindowRecord, script: Script, byParser: boolean): void {
  const { dom } = page;
  const { load } = window;
  const { element } = script;
  if (dom.hasAttribute(element, 'async') || !dom.hasState(element, State.NotForceAsync)) load.asyncScripts.push(script);
  else if (!byParser) load.orderedScripts.push(script);
  else if (script.kind === 'module' || dom.hasAttribute(element, 'defer')) load.deferredScripts.push(script);
  else load.blockingScript = script;
  if (isReady(page, window, script)) advanceSoon(page, window);
}

export function isReady(page: Page, window: WindowRecord, script: Script): boolean {
  if (script.kind === 'module') return graphState(page, window, script.name) !== 'loading';
  return script.kind === 'inline' || script.resource.state !== 'loading';
}

/** Runs the scripts that wait for nothing but their own arrival, or for that of those inserted before them. */
export function runReadyScripts(page: Page, window: WindowRecord): void {
  const { orderedScripts, asyncScripts } = window.load;
  while (orderedScripts.length > 0 && isReady(page, window, orderedScripts[0])) {
    executeScript(page, window, orderedScripts.shift() as Script);
  }
  for (const script of asyncScripts.filter((each) => isReady(page, window, each))) {
    asyncScripts.splice(asyncScripts.indexOf(script), 1);
    executeScript(page, window, script);
  }
}

/** Why a fetched classic script must not run, if there is a reason. */
function refusalOf(page: Page, element: NodeId, resource: Resource): string | null {
  if (!resource.head) return null;
  const { essence } = contentTypeOf(resource.head);
  const noSniff = headerValue(resource.head.headers, 'x-content-type-options')?.toLowerCase() === 'nosniff';
  if (noSniff ? !isJavaScriptType(essence) : /^(image|audio|video)\/|^text\/csv$/.test(essence)) {
    return `its type is ${essence || 'missing'}`;
  }
  return matchesIntegrity(resource, page.dom.attribute(element, 'integrity')) ? null : 'it fails its integrity check';
}

/** https://html.spec.whatwg.org/#execute-the-script-element */
export function executeScript(page: Page, window: WindowRecord, script: Script): void {
  const { dom, guest } = page;
  const { element } = script;
  const { load } = window;
  if (dom.owner(element) !== window.document || !page.isActive(window)) return;
  if (script.kind === 'inline') {
    noteScript(window, script.source);
    const source = script.byParser ? inPlace(load, script.source) : script.source;
    const name = page.sources.keep(page.urlOf(window), source, true);
    guest.call('runScript', window.id, element, rewriteImports(source, page.baseUrlOf(window)), name, false);
    return;
  }
  load.ignoreDestructiveWrites++;
  const ran = script.kind === 'module' ? runModule(page, window, script.name) : runFetched(page, window, script);
  load.ignoreDestructiveWrites--;
  if (!ran) fireEvent(page, element, 'error');
  else if (script.kind === 'external' || script.isExternal) fireEvent(page, element, 'load');
}

function runModule(page: Page, window: WindowRecord, name: string): boolean {
  if (graphState(page, window, name) === 'failed') return false;
  page.guest.call('runModule', window.id, name);
  return true;
}

function runFetched(page: Page, window: WindowRecord, { element, resource }: Script & { kind: 'external' }): boolean {
  const { dom } = page;
  const { head } = resource;
  if (resource.state === 'failed' || !head) return false;
  const refusal = refusalOf(page, element, resource);
  if (refusal) {
    page.tab.warn('RESOURCE_FAILED', `${resource.url} was not run: ${refusal}`);
    return false;
  }
  const label = contentTypeOf(head).charset ?? dom.attribute(element, 'charset');
  const source = decodeText(bodyOf(resource), label, dom.document(element).encoding);
  noteScript(window, source);
  const name = page.sources.keep(resource.url, source, false);
  page.guest.call('runScript', window.id, element, rewriteImports(source, head.url), name, head.type === 'opaque');
  return true;
}

import { NONE, type NodeId } from '@lb/dom';
import type { DocumentParser } from '@lb/html';
import { document, fail, op, string, window } from '../bridge/op.js';
import { replaceAll } from '../dom/mutation.js';
import { cancelNavigation } from '../navigation/navigate.js';
import type { Page } from '../page.js';
import type { WindowRecord } from '../scope.js';
import { abortLoading, advanceSoon, finishParsing, parseToScript, startParser } from './document-loader.js';

/** A script that writes a script that writes a script is cut off at this depth, as in Chromium. */
const MAX_WRITE_DEPTH = 21;

function checkWritable(page: Page, target: NodeId): void {
  if (!page.dom.document(target).isHtml) fail('InvalidStateError', 'Only HTML documents can be written to.');
  if (page.customElements.constructionsForParser > 0 && page.windowOf(target)?.load.isParsing) {
    fail('InvalidStateError', 'A custom element that the parser is making cannot write to the document.');
  }
}

function isOpen(page: Page, target: NodeId): boolean {
  const load = page.windowOf(target)?.load;
  if (!load) return page.looseParsers.has(target);
  return load.parser !== null && (load.insertionPoints > 0 || load.isScriptCreated);
}

/** https://html.spec.whatwg.org/#document-open-steps, after the guest has removed the listeners. */
function open(page: Page, target: NodeId, caller: WindowRecord | undefined): void {
  const { dom } = page;
  const owner = page.windowOf(target);
  replaceAll(page, target, NONE);
  dom.document(target).mode = 'no-quirks';
  if (!owner) {
    const parser = page.tab.embedder.parser.createParser(dom, target);
    parser.pushInsertionPoint();
    page.looseParsers.set(target, parser);
    return;
  }
  cancelNavigation(page, owner.frame);
  abortLoading(page, owner);
  if (caller && caller !== owner) {
    Object.assign(dom.document(target), { url: page.urlOf(caller).split('#')[0], aboutBaseUrl: null });
  }
  owner.isInitial = false;
  startParser(page, owner).pushInsertionPoint();
  owner.load.isScriptCreated = true;
  page.tab.tell({ kind: 'documentOpened', frame: owner.frame.id });
}

function runLoose(parser: DocumentParser): void {
  while (parser.run() !== NONE);
}

function parseWritten(page: Page, owner: WindowRecord): void {
  const { load } = owner;
  while (owner.load === load && !load.blockingScript && parseToScript(page, owner));
}

/** https://html.spec.whatwg.org/#document-write-steps */
function write(page: Page, target: NodeId, text: string): void {
  const owner = page.windowOf(target);
  if (!isOpen(page, target) || (owner && owner.load.insertionPoints > MAX_WRITE_DEPTH)) return;
  const parser = (owner?.load.parser ?? page.looseParsers.get(target)) as DocumentParser;
  parser.insert(text);
  if (owner) parseWritten(page, owner);
  else runLoose(parser);
}

/** https://html.spec.whatwg.org/#dom-document-close */
function close(page: Page, target: NodeId): void {
  checkWritable(page, target);
  const owner = page.windowOf(target);
  const parser = owner ? owner.load.isScriptCreated && owner.load.parser : page.looseParsers.get(target);
  if (!parser) return;
  page.looseParsers.delete(target);
  if (owner) owner.load.isScriptCreated = false;
  parser.popInsertionPoint();
  parser.end();
  if (!owner) {
    runLoose(parser);
    return;
  }
  parseWritten(page, owner);
  if (parser.finished && owner.load.parser === parser) finishParsing(page, owner);
  advanceSoon(page, owner);
}

/** Opens, writes and closes a window's document for the user. */
export function replaceContent(page: Page, owner: WindowRecord, html: string): void {
  Object.assign(page.dom.document(owner.document), { isHtml: true, contentType: 'text/html' });
  if (owner.context) page.guest.call('lifecycle', owner.id, 'reopen');
  open(page, owner.document, undefined);
  write(page, owner.document, html);
  close(page, owner.document);
}

export const documentWriteOps = {
  /** Whether `document.open()`, or a write that implies it, would replace the document. */
  wouldReopen: op([document, string], (page, target, caller) => {
    checkWritable(page, target);
    const load = page.windowOf(target)?.load;
    if (caller === 'open') return !load?.parser || load.insertionPoints === 0;
    return !isOpen(page, target) && !load?.ignoreDestructiveWrites;
  }),
  openDocument: op([document, window], open),
  writeDocument: op([document, string], write),
  closeDocument: op([document], close),
};

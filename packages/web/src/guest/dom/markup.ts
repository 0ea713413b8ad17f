import type { NodeId } from '@lb/dom';
import { Impl } from '../bindings/impl.js';
import { host, NO_NODE } from '../host.js';
import { currentWindow } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';
import { ElementImpl } from './element.js';
import type { NodeImpl } from './node.js';
import { nodeOf, packIds } from './node-table.js';

/** The parent and the following child of a place such as `afterbegin`. */
function placeAt({ nodeId }: ElementImpl, where: string): [parent: NodeId, before: NodeId] {
  switch (where.toLowerCase()) {
    case 'beforebegin':
      return [host.parent(nodeId), nodeId];
    case 'afterbegin':
      return [nodeId, host.firstChild(nodeId)];
    case 'beforeend':
      return [nodeId, NO_NODE];
    case 'afterend':
      return [host.parent(nodeId), host.nextSibling(nodeId)];
  }
  throw domException('SyntaxError', `'${where}' is not 'beforebegin', 'afterbegin', 'beforeend' or 'afterend'.`);
}

function checkParent(parent: NodeId): void {
  if (!parent || host.owner(parent) === parent) {
    throw domException('NoModificationAllowedError', 'The element has no parent that can hold markup.');
  }
}

/** @idl Element ShadowRoot */
export class InnerMarkup extends ElementImpl {
  get innerHTML(): string {
    return host.innerMarkup(this.nodeId);
  }

  set innerHTML(markup: string) {
    host.setInnerMarkup(this.nodeId, markup, false);
  }

  setHTMLUnsafe(markup: string): void {
    host.setInnerMarkup(this.nodeId, markup, true);
  }

  getHTML(options: { serializableShadowRoots: boolean; shadowRoots: NodeImpl[] }): string {
    return host.getHtml(this.nodeId, options.serializableShadowRoots, packIds(options.shadowRoots));
  }
}

/** @idl Element */
export class AdjacentMarkup extends ElementImpl {
  get outerHTML(): string {
    return host.outerMarkup(this.nodeId);
  }

  set outerHTML(markup: string) {
    const parent = host.parent(this.nodeId);
    if (!parent) return;
    checkParent(parent);
    host.replaceChild(parent, host.parseInside(parent, markup, false), this.nodeId);
  }

  insertAdjacentHTML(where: string, markup: string): void {
    const [context] = placeAt(this, where);
    checkParent(context);
    const fragment = host.parseInside(context, markup, false);
    host.insert(context, fragment, placeAt(this, where)[1]);
  }

  insertAdjacentElement(where: string, node: NodeImpl): NodeImpl | null {
    const [parent, before] = placeAt(this, where);
    if (parent) host.insert(parent, node.nodeId, before);
    return parent ? node : null;
  }

  insertAdjacentText(where: string, text: string): void {
    this.insertAdjacentElement(where, this.nodeDocument.createTextNode(text));
  }
}

export class DOMParserImpl extends Impl {
  private readonly window = currentWindow();

  parseFromString(markup: string, type: string): NodeImpl {
    return nodeOf(host.parseDocument(markup, type, this.window.document.URL, false));
  }
}

export class XMLSerializerImpl extends Impl {
  serializeToString(node: NodeImpl): string {
    if (node.nodeId) return host.serializeXml(node.nodeId);
    return (node.nodeValue as string).replace(
      /[&<>"]/g,
      (c) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;' })[c] ?? '&quot;',
    );
  }
}

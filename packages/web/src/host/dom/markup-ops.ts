import { children, DOCUMENT_FRAGMENT_NODE, DOCUMENT_NODE, filterElements, NONE, type NodeId, State } from '@lb/dom';
import {
  createXmlParser,
  parseFragment,
  parseXmlFragment,
  serializeChildren,
  serializeNode,
  serializeXml,
} from '@lb/html';
import { boolean, element, fail, node, nodeList, op, string } from '../bridge/op.js';
import type { Page } from '../page.js';
import { replaceAll } from './mutation.js';

/** https://html.spec.whatwg.org/#fragment-parsing-algorithm-steps */
function parseInContext(page: Page, context: NodeId, markup: string, shadowRoots = false): NodeId {
  const { dom } = page;
  const fragment =
    dom.document(context).isHtml || shadowRoots
      ? (page.tab.embedder.parser.parseFragment?.(dom, context, markup, { shadowRoots }) ??
        parseFragment(dom, context, markup, { shadowRoots }))
      : parseXmlFragment(dom, context, markup) || fail('SyntaxError', 'The markup is not well-formed XML.');
  if (dom.tag(context) !== 'template') {
    page.customElements.upgradeTree(fragment);
    page.steps.created(fragment);
  }
  return fragment;
}

/** Parses markup as it would be read inside a node. A root that is no fit context counts as a body. */
export function parseInside(page: Page, id: NodeId, markup: string, runScripts: boolean): NodeId {
  const { dom } = page;
  const isRoot = [DOCUMENT_NODE, DOCUMENT_FRAGMENT_NODE].includes(dom.type(id));
  const isUnfit = isRoot || (dom.tag(id) === 'html' && dom.document(id).isHtml);
  const fragment = parseInContext(page, isUnfit ? dom.createElement(dom.owner(id), 'body') : id, markup);
  const scripts = runScripts ? filterElements(dom, fragment, (each) => dom.localName(each) === 'script') : [];
  for (const script of scripts) dom.setState(script, State.AlreadyStarted, false);
  return fragment;
}

function wellFormedXml({ dom }: Page, id: NodeId): string {
  try {
    return serializeXml(dom, id, true);
  } catch (error) {
    return fail('InvalidStateError', (error as Error).message);
  }
}

const contentOf = ({ dom }: Page, id: NodeId) => (dom.tag(id) === 'template' ? dom.templateContent(id) : id);

export const markupOps = {
  innerMarkup: op([node], (page, id) => {
    const { dom } = page;
    if (dom.document(id).isHtml) return serializeChildren(dom, id);
    return children(dom, contentOf(page, id)).reduce((markup, child) => markup + wellFormedXml(page, child), '');
  }),
  outerMarkup: op([element], (page, id) =>
    page.dom.document(id).isHtml ? serializeNode(page.dom, id) : wellFormedXml(page, id),
  ),
  getHtml: op([node, boolean, nodeList], ({ dom }, id, serializableShadowRoots, shadowRoots) =>
    serializeChildren(dom, id, { serializableShadowRoots, shadowRoots }),
  ),
  serializeXml: op([node], ({ dom }, id) => serializeXml(dom, id, false)),

  setInnerMarkup: op([node, string, boolean], (page, id, markup, shadowRoots) => {
    const context = page.dom.shadowHost(id) || element(id, page);
    const fragment =
      markup === '' && page.dom.tag(id) !== 'html' ? NONE : parseInContext(page, context, markup, shadowRoots);
    replaceAll(page, contentOf(page, id), fragment);
  }),
  parseInside: op([node, string, boolean], parseInside),
  /** A document without a window, whose scripts will never run. */
  parseDocument: op([string, string, string, boolean], ({ dom, tab }, markup, contentType, url, shadowRoots) => {
    const isHtml = contentType === 'text/html';
    const id = dom.createDocument({ url, contentType, isHtml });
    const parser = isHtml ? tab.embedder.parser.createParser(dom, id, {}, { shadowRoots }) : createXmlParser(dom, id);
    parser.append(markup);
    parser.end();
    while (parser.run() !== NONE);
    for (const script of filterElements(dom, id, (each) => dom.localName(each) === 'script')) {
      dom.setState(script, State.AlreadyStarted, true);
    }
    return id;
  }),
};

// How much a page shows. Styles alone are asked, and only as far as the first few words, so that no layout is forced.
import { bodyOf, type Dom, flatParent, isText, NONE, type NodeId, nextFlatSibling } from '@lb/dom';
import { isEditingHost } from '../aria/role.js';
import { MAX_DEPTH, Reader } from '../reader.js';
import type { PageSource } from '../source.js';

/** Fewer characters than this, with nothing to act on, are next to no content. */
const FEW_CHARACTERS = 100;
/** So many elements are no empty shell, and styling the rest could take seconds. */
const MANY_ELEMENTS = 50_000;
const MOUNT_ID = /^(root|app|__next|__nuxt|___gatsby|svelte|react-root|app-root)$/;
const CONTROLS = new Set('a audio button canvas embed frame iframe input object select textarea video'.split(' '));
/** An app shows these before it has anything to say. */
const SURROUNDINGS = /^(header|nav|footer|banner|navigation|contentinfo)$/;
const PICTURES = new Set(['img', 'meter', 'progress', 'svg']);

export type Amount = 'none' | 'little' | 'enough';

/** Whether it is where a framework puts its app. */
export const isMount = (dom: Dom, element: NodeId): boolean =>
  MOUNT_ID.test(dom.attribute(element, 'id') ?? '') || dom.tag(element) === 'app-root';

export function amountIn(reader: Reader, root: NodeId, depthOfRoot = 0): Amount {
  const { dom } = reader;
  let [shown, visited] = [0, 0];
  const visit = (element: NodeId, depth: number) => {
    if (++visited > MANY_ELEMENTS) shown = FEW_CHARACTERS;
    const style = reader.styleOf(element);
    if (!style || style.opacity === 0 || depth > MAX_DEPTH) return;
    const isVisible = style.visibility === 'visible';
    const name = dom.localName(element);
    if (element !== root && SURROUNDINGS.test(dom.attribute(element, 'role') ?? name)) {
      if (shown === 0 && amountIn(reader, element, depth) !== 'none') shown++;
      return;
    }
    if (isVisible && (CONTROLS.has(name) || isEditingHost(dom, element))) shown += FEW_CHARACTERS;
    if (isVisible && PICTURES.has(name)) shown++;
    for (let child = reader.firstChild(element); child && shown < FEW_CHARACTERS; child = nextFlatSibling(dom, child)) {
      if (dom.isElement(child)) visit(child, depth + 1);
      else if (isVisible && isText(dom, child)) shown += dom.data(child).trim().length;
    }
  };
  if (!hiderOf(reader, flatParent(dom, root), false)) visit(root, depthOfRoot);
  return shown >= FEW_CHARACTERS ? 'enough' : shown > 0 ? 'little' : 'none';
}

/** The outermost inclusive ancestor whose style hides an element, with the declaration that does. */
export function hiderOf(reader: Reader, element: NodeId, byVisibility = true): [NodeId, string] | undefined {
  const { dom, layout } = reader;
  let found: [NodeId, string] | undefined;
  let isInvisible = byVisibility;
  for (let node = element; dom.isElement(node); node = flatParent(dom, node)) {
    const { display, opacity, visibility } = layout.style(node);
    isInvisible &&= visibility !== 'visible';
    if (display === 'none') found = [node, 'display: none'];
    else if (opacity === 0) found = [node, 'opacity: 0'];
    else if (isInvisible) found = [node, `visibility: ${visibility}`];
  }
  return found;
}

/** The body of a document that came from somewhere, and is HTML. */
export function bodyToJudge({ dom, document }: PageSource): NodeId {
  const { contentType, url } = dom.document(document);
  return contentType.includes('html') && !url.startsWith('about:') ? bodyOf(dom, document) : NONE;
}

function firstWords(dom: Dom, reader: Reader, parent: NodeId, depth: number): NodeId {
  if (depth > MAX_DEPTH || /^(script|style|noscript|template)$/.test(dom.localName(parent))) return NONE;
  for (let child = reader.firstChild(parent); child; child = nextFlatSibling(dom, child)) {
    if (isText(dom, child) && dom.data(child).trim()) return parent;
    const found = dom.isElement(child) ? firstWords(dom, reader, child, depth + 1) : NONE;
    if (found) return found;
  }
  return NONE;
}

/** Undefined if the page shows anything. Otherwise `hiddenBy` says what hides its text, if it has any. */
export function blankness(source: PageSource): { hiddenBy?: string } | undefined {
  const { dom } = source;
  const body = bodyToJudge(source);
  const reader = body && new Reader(source);
  if (!reader || amountIn(reader, body) !== 'none') return undefined;
  const [hider, declaration] = hiderOf(reader, firstWords(dom, reader, body, 0)) ?? [];
  if (!hider) return {};
  const id = dom.attribute(hider, 'id');
  return { hiddenBy: `${declaration} on ${dom.localName(hider)}${id ? `#${id}` : ''}` };
}

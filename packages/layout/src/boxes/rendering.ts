import { childWithTag, type Dom, isDropDown, type NodeId, SVG_NS } from '@lb/dom';

// Which nodes take part in rendering, as far as markup and style tell. The box tree and the style-only answers share it.

/** The part of a computed style that can hide an element. */
export interface Appearance {
  readonly display: string;
  readonly visibility: string;
  readonly opacity: number;
  readonly contentVisibility: string;
}

/** The style stage is one, and so are the styles in a real browser's snapshot. */
export interface Appearances {
  /** Differs once any style may. */
  readonly version: number;
  computed(element: NodeId, pseudo?: 'details-content'): Appearance;
}

/** Elements nested deeper get no box, so that layout may recurse. */
export const MAX_DEPTH = 1024;

const REPLACED = new Set([
  'img',
  'video',
  'audio',
  'canvas',
  'iframe',
  'embed',
  'frame',
  'input',
  'select',
  'textarea',
  'progress',
  'meter',
]);

/** Whether an element is drawn as a whole, with no boxes for its children. */
export function isReplaced(dom: Dom, element: NodeId): boolean {
  const { html, local, namespace } = dom.name(element);
  if (html === '') return local === 'svg' && namespace === SVG_NS;
  return REPLACED.has(html) || (html === 'object' && dom.hasAttribute(element, 'data'));
}

/** These two have boxes inside them after all. */
export const isListBox = (dom: Dom, element: NodeId): boolean =>
  dom.tag(element) === 'select' && !isDropDown(dom, element);

export function isForeignObject(dom: Dom, node: NodeId): boolean {
  return dom.isElement(node) && dom.localName(node) === 'foreignObject' && dom.name(node).namespace === SVG_NS;
}

export const UNRENDERED_IN_SVG = /^(defs|symbol|clipPath|mask|marker|pattern|filter|(linear|radial)Gradient)$/;

export function isDisplayed(dom: Dom, element: NodeId, { display }: Appearance): boolean {
  return display !== 'none' && (display !== 'contents' || !isReplaced(dom, element));
}

/** Whether `content-visibility` skips all the children of an element. */
export function skipsContents({ contentVisibility, display }: Appearance): boolean {
  return contentVisibility === 'hidden' && display !== 'inline' && display !== 'contents';
}

/** For a closed `<details>`, the one child that it shows, which may be `NONE`. Undefined for any other element. */
export function onlyShownChild(dom: Dom, styles: Appearances, element: NodeId): NodeId | undefined {
  const isClosed =
    dom.tag(element) === 'details' && styles.computed(element, 'details-content').contentVisibility === 'hidden';
  return isClosed ? childWithTag(dom, element, 'summary') : undefined;
}

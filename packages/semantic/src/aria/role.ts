import {
  childWithTag,
  type Dom,
  elementById,
  flatParent,
  inputType,
  isDropDown,
  MATHML_NS,
  type NodeId,
  rootOf,
  SVG_NS,
  splitOnWhitespace,
} from '@lb/dom';
import { hrefOf } from '../reader.js';

export const words = (list: string): ReadonlySet<string> => new Set(splitOnWhitespace(list));

const ARIA_ROLES = words(`alert alertdialog application article banner blockquote button caption cell checkbox code
  columnheader combobox comment complementary contentinfo definition deletion dialog document emphasis feed figure form
  generic grid gridcell group heading image insertion link list listbox listitem log main mark marquee math menu menubar
  menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph progressbar radio radiogroup region
  row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong subscript suggestion
  superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem
  doc-backlink doc-biblioref doc-glossref doc-noteref`);
const SYNONYMS = new Map([
  ['img', 'image'],
  ['presentation', 'none'],
  ['directory', 'list'],
]);

export const pairs = (list: string) =>
  new Map(splitOnWhitespace(list).map((pair) => pair.split(':') as [string, string]));

const ELEMENT_ROLES = pairs(`address:group article:article aside:complementary audio:audio blockquote:blockquote
  button:button caption:caption code:code dd:definition del:deletion details:group dfn:term dialog:dialog dt:term
  em:emphasis fieldset:group figure:figure form:form frame:iframe h1:heading h2:heading h3:heading h4:heading h5:heading
  h6:heading hgroup:group hr:separator iframe:iframe ins:insertion li:listitem main:main mark:mark menu:list meter:meter
  nav:navigation ol:list optgroup:group option:option output:status p:paragraph progress:progressbar s:deletion
  search:search strong:strong sub:subscript sup:superscript table:table td:cell textarea:textbox time:time tr:row ul:list
  video:video`);
const INPUT_ROLES = pairs(`button:button checkbox:checkbox color:colorwell date:date datetime-local:datetime file:button
  hidden:none image:button month:datetime number:spinbutton radio:radio range:slider reset:button search:searchbox
  submit:button time:inputtime week:datetime`);
const FOCUSABLE = words('button input select textarea summary iframe');
const SECTIONS = words('article aside main nav section');
const GLOBAL_ARIA = words(
  'aria-label aria-labelledby aria-describedby aria-description aria-controls aria-live aria-owns',
);

/** The roles of what an agent can act on. */
export const CONTROL_ROLES =
  words(`audio button checkbox colorwell combobox date datetime disclosuretriangle inputtime link
  listbox menuitem menuitemcheckbox menuitemradio option radio searchbox slider spinbutton switch tab textbox treeitem
  video doc-backlink doc-biblioref doc-glossref doc-noteref`);

/** The role or an ARIA attribute of an element, or else the default that its `ElementInternals` give. */
export const ariaOf = (dom: Dom, element: NodeId, name: string): string | null =>
  dom.attribute(element, name) ?? dom.ariaDefaults(element)?.[name] ?? null;

function hasAuthorName(dom: Dom, element: NodeId): boolean {
  return ['aria-label', 'aria-labelledby', 'title'].some((name) => ariaOf(dom, element, name)?.trim());
}

function hasAriaAttribute(dom: Dom, element: NodeId): boolean {
  return dom.attributes(element).some(({ name }) => GLOBAL_ARIA.has(name.plain));
}

function isFocusable(dom: Dom, element: NodeId): boolean {
  if (FOCUSABLE.has(dom.tag(element))) return !dom.hasAttribute(element, 'disabled');
  return dom.hasAttribute(element, 'tabindex') || (dom.tag(element) === 'a' && dom.hasAttribute(element, 'href'));
}

export function isEditingHost(dom: Dom, element: NodeId): boolean {
  const value = dom.attribute(element, 'contenteditable')?.toLowerCase();
  return value === '' || value === 'true' || value === 'plaintext-only';
}

function explicitRole(dom: Dom, element: NodeId): string | undefined {
  const attribute = ariaOf(dom, element, 'role');
  if (!attribute) return undefined;
  for (const token of splitOnWhitespace(attribute.toLowerCase())) {
    const role = SYNONYMS.get(token) ?? token;
    if (!ARIA_ROLES.has(role) || (role === 'region' && !hasAuthorName(dom, element))) continue;
    if (role !== 'none') return role;
    // https://w3c.github.io/aria/#conflict_resolution_presentation_none
    return isFocusable(dom, element) || hasAriaAttribute(dom, element) ? undefined : role;
  }
  return undefined;
}

function hasSuggestions(dom: Dom, input: NodeId): boolean {
  const id = dom.attribute(input, 'list');
  return id !== null && dom.tag(elementById(dom, rootOf(dom, input), id)) === 'datalist';
}

function isInSection(dom: Dom, element: NodeId): boolean {
  for (let node = flatParent(dom, element); dom.isElement(node); node = flatParent(dom, node)) {
    if (SECTIONS.has(dom.tag(node)) || dom.attribute(node, 'role') === 'main') return true;
  }
  return false;
}

/** https://w3c.github.io/html-aam/#html-element-role-mappings, where Chromium agrees with it. */
function nativeRole(dom: Dom, element: NodeId): string {
  const { html: tag, local, namespace } = dom.name(element);
  switch (tag) {
    case 'div':
    case 'span':
      return 'generic';
    case 'a':
    case 'area':
      return dom.hasAttribute(element, 'href') || dom.hasAttribute(element, 'onclick') ? 'link' : 'generic';
    case 'input': {
      const type = inputType(dom, element);
      const role = INPUT_ROLES.get(type) ?? 'textbox';
      const suggests = hasSuggestions(dom, element) && type !== 'password' && /^(text|search)box|^spin/.test(role);
      return suggests ? 'combobox' : role;
    }
    case 'select':
      return isDropDown(dom, element) ? 'combobox' : 'listbox';
    case 'img':
      return dom.attribute(element, 'alt') === '' && !hasAriaAttribute(dom, element) ? 'none' : 'image';
    case 'header':
      return isInSection(dom, element) ? 'generic' : 'banner';
    case 'footer':
      return isInSection(dom, element) ? 'generic' : 'contentinfo';
    case 'section':
      return hasAuthorName(dom, element) ? 'region' : 'generic';
    case 'summary': {
      const parent = dom.parent(element);
      const opens = dom.tag(parent) === 'details' && childWithTag(dom, parent, 'summary') === element;
      return opens ? 'disclosuretriangle' : 'generic';
    }
    case 'th':
      return /^row/i.test(dom.attribute(element, 'scope') ?? '') ? 'rowheader' : 'columnheader';
    case '':
      if (namespace === MATHML_NS && local === 'math') return 'math';
      if (namespace === SVG_NS && local === 'svg') return 'image';
      return namespace === SVG_NS && local === 'a' && hrefOf(dom, element) !== null ? 'link' : 'generic';
    default:
      return ELEMENT_ROLES.get(tag) ?? 'generic';
  }
}

/** The role that Chromium gives an element, in lower case. */
export function roleOf(dom: Dom, element: NodeId): string {
  return explicitRole(dom, element) ?? nativeRole(dom, element);
}

// The accessibility tree as Chromium exposes it to tools: every node, with none of the semantic tree's shortening.
import {
  collapseWhitespace,
  controlValue,
  descendantText,
  elementById,
  inputType,
  isDisabled,
  isText,
  isTextField,
  type NodeId,
  optionLabel,
  optionsOf,
  rootOf,
  State,
  selectedOptions,
  splitOnWhitespace,
  titleOf,
} from '@lb/dom';
import { exactNameOf, NAMED_BY_CONTENT } from '../aria/name.js';
import { childrenInTree } from '../aria/ownership.js';
import { ariaOf, CONTROL_ROLES, isEditingHost, pairs, roleOf, words } from '../aria/role.js';
import { shownValue, statesOf } from '../aria/states.js';
import { isInline, MAX_DEPTH, Reader, transformText } from '../reader.js';
import type { PageSource, Style } from '../source.js';

export interface ExposedNode {
  /** For an anonymous node, the element that it is part of. */
  readonly node: NodeId;
  readonly isAnonymous?: boolean;
  /** In lower case. `none` is a node that only holds others. */
  readonly role: string;
  readonly name: string;
  /** It is, or is inside, an element with `aria-hidden`. Its role is then `none`. */
  readonly hiddenAs?: 'element' | 'subtree';
  readonly description?: string;
  readonly value?: string | number;
  /** Under the names that the DevTools Protocol has for them. */
  readonly properties: Record<string, string | number | boolean>;
  readonly children: ExposedNode[];
}

const ROLES_BY_TAG = pairs('html:none body:none label:labeltext legend:legend br:linebreak');
const CHECKABLE = words('checkbox menuitemcheckbox menuitemradio radio switch');
const RANGES = words('meter progressbar scrollbar slider spinbutton');
const FIELDS = words('button input select textarea');

function propertiesOf(reader: Reader, element: NodeId, role: string): ExposedNode['properties'] {
  const { dom } = reader;
  const tag = dom.tag(element);
  const states = statesOf(dom, element, role);
  const aria = (name: string) => ariaOf(dom, element, `aria-${name}`) ?? undefined;
  const tristate = (state: string | true | undefined) => (state === 'mixed' ? state : `${!!state}`);
  const isField = isTextField(dom, element);
  const isDropDown = tag === 'select' && role === 'combobox';
  const isFocusable = CONTROL_ROLES.has(role) || dom.hasAttribute(element, 'tabindex') || isEditingHost(dom, element);
  const bound = (name: string, byDefault: number) =>
    Number(aria(`value${name}`) ?? dom.attribute(element, name) ?? byDefault);
  const all = {
    disabled: states.disabled,
    invalid: FIELDS.has(tag) || states.invalid ? `${!!states.invalid}` : undefined,
    focusable: (isFocusable && !isDisabled(dom, element)) || undefined,
    focused: states.focused,
    editable: isField ? 'plaintext' : isEditingHost(dom, element) ? 'richtext' : undefined,
    settable: (isField && !states.readonly && !states.disabled) || undefined,
    multiline: isField ? tag === 'textarea' : undefined,
    readonly: isField ? !!states.readonly : states.readonly,
    required: isField ? !!states.required : states.required,
    hasPopup: isDropDown
      ? 'menu'
      : aria('haspopup')
          ?.replace('true', 'menu')
          .replace(/^false$/, '') || undefined,
    expanded: states.expanded ?? (states.collapsed || isDropDown ? false : undefined),
    checked: CHECKABLE.has(role) ? tristate(states.checked) : undefined,
    pressed: aria('pressed') === undefined ? undefined : tristate(states.pressed),
    selected: role === 'tab' || role === 'option' ? !!states.selected : states.selected,
    modal: role.endsWith('dialog') ? dom.hasState(element, State.Modal) || aria('modal') === 'true' : undefined,
    level: states.level && Number(states.level),
    valuemin: RANGES.has(role) ? bound('min', 0) : undefined,
    valuemax: RANGES.has(role) ? bound('max', role === 'slider' ? 100 : tag === 'input' ? 0 : 1) : undefined,
    url:
      role === 'link'
        ? reader.target(element)
        : tag === 'img'
          ? reader.resolve(dom.attribute(element, 'src'))
          : undefined,
  };
  return Object.fromEntries(
    Object.entries(all).filter(([, value]) => value !== undefined),
  ) as ExposedNode['properties'];
}

function valueFor({ dom }: Reader, element: NodeId, role: string): ExposedNode['value'] {
  if (inputType(dom, element) === 'password') return '•'.repeat(controlValue(dom, element).length) || undefined;
  const [option] = role === 'combobox' && dom.tag(element) === 'select' ? selectedOptions(dom, element) : [];
  const text = option ? optionLabel(dom, option) : shownValue(dom, element);
  return text === '' ? undefined : RANGES.has(role) && Number.isFinite(Number(text)) ? Number(text) : text;
}

function descriptionOf({ dom }: Reader, element: NodeId, name: string): string | undefined {
  const ids = splitOnWhitespace(dom.attribute(element, 'aria-describedby') ?? '');
  const texts = ids
    .flatMap((id) => elementById(dom, rootOf(dom, element), id) || [])
    .map((each) => descendantText(dom, each));
  const text =
    collapseWhitespace(texts.join(' ')) ||
    dom.attribute(element, 'aria-description') ||
    dom.attribute(element, 'title');
  return text && text !== name ? text : undefined;
}

function optionsIn({ dom }: Reader, select: NodeId, role: string): ExposedNode[] {
  const selected = selectedOptions(dom, select);
  const children = optionsOf(dom, select).map((node) => {
    const properties = {
      ...(isDisabled(dom, node) ? { disabled: true } : { focusable: true }),
      selected: selected.includes(node),
    };
    return {
      node,
      role: 'option',
      name: optionLabel(dom, node),
      properties: properties as ExposedNode['properties'],
      children: [],
    };
  });
  return role === 'combobox'
    ? [{ node: select, isAnonymous: true, role: 'menulistpopup', name: '', properties: {}, children }]
    : children;
}

function exposeText(reader: Reader, node: NodeId, style: Style | null): ExposedNode[] {
  const { dom, layout } = reader;
  const data = dom.data(node);
  if (!/\S/.test(data) || /^(display|content-visibility|visibility)$/.test(layout.hiddenBy(node)?.reason ?? ''))
    return [];
  const isInlineAt = (sibling: NodeId) =>
    !!sibling && (!dom.isElement(sibling) || isInline(layout.style(sibling).display));
  let name = style?.whiteSpaceCollapse === 'collapse' ? data.replace(/[\t\n\f\r ]+/g, ' ') : data;
  if (!isInlineAt(dom.previousSibling(node))) name = name.trimStart();
  if (!isInlineAt(dom.nextSibling(node))) name = name.trimEnd();
  return [{ node, role: 'statictext', name: transformText(name, style), properties: {}, children: [] }];
}

function exposeChildren(reader: Reader, parent: NodeId, style: Style | null, depth: number): ExposedNode[] {
  const { dom } = reader;
  const exposed: ExposedNode[] = [];
  for (const child of depth < MAX_DEPTH ? childrenInTree(reader, parent) : []) {
    const nodes = dom.isElement(child)
      ? expose(reader, child, depth + 1)
      : isText(dom, child)
        ? exposeText(reader, child, style)
        : [];
    for (const node of nodes) exposed.push(node);
  }
  return exposed;
}

function hide(exposed: ExposedNode, hiddenAs: ExposedNode['hiddenAs'] = 'subtree'): ExposedNode {
  const { node, isAnonymous, children } = exposed;
  return {
    node,
    isAnonymous,
    role: 'none',
    name: '',
    hiddenAs,
    properties: {},
    children: children.map((child) => hide(child)),
  };
}

function expose(reader: Reader, element: NodeId, depth: number): ExposedNode[] {
  const { dom, layout } = reader;
  const tag = dom.tag(element);
  const style = reader.styleOf(element);
  const isHidden = dom.attribute(element, 'aria-hidden') === 'true' && ROLES_BY_TAG.get(tag) !== 'none';
  if (!style || dom.hasAttribute(element, 'inert') || layout.hiddenBy(element)?.reason === 'content-visibility')
    return [];
  const ownRole = roleOf(dom, element);
  const role = (!dom.hasAttribute(element, 'role') && ROLES_BY_TAG.get(tag)) || ownRole;
  const children = tag === 'select' ? optionsIn(reader, element, role) : exposeChildren(reader, element, style, depth);
  if (isHidden) return [hide({ node: element, role, name: '', properties: {}, children }, 'element')];
  if (style.visibility !== 'visible') return children;
  if (role === 'none') return children.length > 0 ? [{ node: element, role, name: '', properties: {}, children }] : [];
  const name = tag === 'br' ? '\n' : exactNameOf(reader, element, NAMED_BY_CONTENT.has(role));
  const properties = propertiesOf(reader, element, role);
  if (role === 'generic' && !name && !properties.focusable && (isInline(style.display) || children.length === 0))
    return children;
  const [description, value] = [descriptionOf(reader, element, name), valueFor(reader, element, role)];
  return [{ node: element, role, name, description, value, properties, children }];
}

/** The tree of one document. A frame's element has no children: its document has a tree of its own. */
export function exposedTree(source: PageSource): ExposedNode {
  const { dom, document } = source;
  const reader = new Reader(source, { isBare: true });
  const { url, topLayer } = dom.document(document);
  const modal = topLayer.findLast((element) => dom.hasState(element, State.Modal));
  const children = modal ? expose(reader, modal, 0) : exposeChildren(reader, document, null, 0);
  return {
    node: document,
    role: 'rootwebarea',
    name: titleOf(dom, document),
    properties: { focusable: true, url },
    children,
  };
}

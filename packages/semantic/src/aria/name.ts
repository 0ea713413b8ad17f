import {
  children,
  childWithTag,
  collapseWhitespace,
  controlValue,
  descendantText,
  elementById,
  inputType,
  isText,
  labelsOf,
  NONE,
  type NodeId,
  optionLabel,
  rootOf,
  State,
  SVG_NS,
  selectedOptions,
  splitOnWhitespace,
} from '@lb/dom';
import { formulaOf } from '../inline/formula.js';
import { marked } from '../inline/marks.js';
import { oneLine } from '../plain-text.js';
import { MAX_DEPTH, Reader, transformText } from '../reader.js';
import type { PageSource } from '../source.js';
import { isDataTable } from '../tables/data-table.js';
import { childrenInTree } from './ownership.js';
import { ariaOf, roleOf, words } from './role.js';

export const NAMED_BY_CONTENT =
  words(`button cell checkbox columnheader disclosuretriangle gridcell heading link menuitem
  menuitemcheckbox menuitemradio option radio rowheader switch tab tooltip treeitem doc-backlink doc-biblioref doc-glossref
  doc-noteref`);
/** Containers whose content Chromium leaves out of an ancestor's name. */
const OPAQUE =
  words(`alert alertdialog application article audio banner blockquote combobox comment complementary contentinfo
  dialog document feed figure form grid group iframe image listbox log main marquee math menu menubar meter navigation note
  progressbar radiogroup scrollbar search separator slider spinbutton status suggestion tablist tabpanel timer toolbar tree
  treegrid video`);
/** Roles that may not be named, so that their tooltip adds nothing to an ancestor's name. */
const NAMELESS = words(`caption code definition deletion emphasis generic insertion mark none paragraph strong subscript
  superscript term time`);
const LABELABLE = words('button input meter output progress select textarea');
const DEFAULT_LABELS: Record<string, string> = {
  submit: 'Submit',
  reset: 'Reset',
  image: 'Submit',
  file: 'Choose File',
};
/** Bounds the work for one name, since headings and links can nest. */
const NODE_BUDGET = 500;

export interface Naming {
  name: string;
  /** The name holds all of the element's text. */
  fromContent: boolean;
}

/** https://w3c.github.io/accname/#computation-steps */
class NameComputation {
  fromContent = false;
  private budget = NODE_BUDGET;
  private readonly open: NodeId[] = [];
  private inLabelledBy = false;
  private includesHidden = false;

  /** The tooltip of a part that Chromium passes over. */
  private innerTitle = '';

  /** `isForReader` adds to Chromium's name what an agent needs: marks, formulas, and a part's tooltip if all else fails. */
  constructor(
    private readonly reader: Reader,
    private readonly isForReader: boolean,
  ) {}

  of(element: NodeId, byContent: boolean): string {
    this.open.push(element);
    const given = this.labelledBy(element) || this.attribute(element, 'aria-label') || this.native(element);
    if (given) return given;
    const content = byContent ? this.content(element) : '';
    if (this.isForReader ? oneLine(content) : content.trim()) {
      this.fromContent = this.budget > 0;
      return this.withMarks(element, content);
    }
    return this.attribute(element, 'title') || this.placeholder(element) || (this.isForReader ? this.innerTitle : '');
  }

  private attribute(element: NodeId, name: string): string {
    return ariaOf(this.reader.dom, element, name)?.trim() ?? '';
  }

  private withMarks(element: NodeId, text: string): string {
    const style = this.isForReader && this.reader.styleOf(element);
    return style ? marked(this.reader, element, style, text) : text;
  }

  private placeholder(element: NodeId): string {
    const tag = this.reader.dom.tag(element);
    const native = tag === 'input' || tag === 'textarea' ? this.attribute(element, 'placeholder') : '';
    return native || this.attribute(element, 'aria-placeholder');
  }

  private labelledBy(element: NodeId): string {
    const { dom, layout } = this.reader;
    const ids = this.inLabelledBy ? null : dom.attribute(element, 'aria-labelledby');
    if (!ids) return '';
    const root = rootOf(dom, element);
    const { includesHidden } = this;
    this.inLabelledBy = true;
    const parts = splitOnWhitespace(ids).map((id) => {
      const label = elementById(dom, root, id);
      if (!label) return '';
      const isHidden = /display|visibility/.test(layout.hiddenBy(label)?.reason ?? '');
      this.includesHidden = isHidden || dom.attribute(label, 'aria-hidden') === 'true';
      return this.contribution(label, true);
    });
    this.inLabelledBy = false;
    this.includesHidden = includesHidden;
    return parts.join(' ').trim();
  }

  private native(element: NodeId): string {
    const { dom } = this.reader;
    const tag = dom.tag(element);
    const from = (source: NodeId) => (source && !this.open.includes(source) ? this.descendant(source).trim() : '');
    const isLabelable = LABELABLE.has(tag) || dom.hasState(element, State.FormAssociated);
    const labels = isLabelable && dom.names.has('label', dom.name(element).namespace) ? labelsOf(dom, element) : [];
    const labelled = labels.map(from).join(' ').trim();
    if (labelled) return labelled;
    switch (tag) {
      case 'img':
      case 'area':
        return this.attribute(element, 'alt');
      case 'input':
        return buttonLabel(this.reader, element);
      case 'fieldset':
        return from(childWithTag(dom, element, 'legend'));
      case 'table':
        return from(childWithTag(dom, element, 'caption')) || this.attribute(element, 'summary');
      case 'optgroup':
        return this.attribute(element, 'label');
      case 'option':
        return optionLabel(dom, element);
      default: {
        if (dom.name(element).namespace !== SVG_NS) return '';
        const title = children(dom, element).find((child) => dom.localName(child) === 'title') ?? NONE;
        return descendantText(dom, title).trim();
      }
    }
  }

  private content(element: NodeId): string {
    const { reader } = this;
    let text = this.generated(element, 'before');
    for (const child of childrenInTree(reader, element)) {
      if (this.budget-- <= 0) break;
      if (reader.dom.isElement(child)) text += this.open.includes(child) ? '' : this.descendant(child);
      else if (isText(reader.dom, child) && this.isVisible(element))
        text += transformText(reader.dom.data(child), reader.layout.style(element));
    }
    return text + this.generated(element, 'after');
  }

  private generated(element: NodeId, pseudo: 'before' | 'after'): string {
    const { layout } = this.reader;
    const text = this.includesHidden ? '' : layout.generatedText(element, pseudo);
    if (!text) return '';
    const { display, visibility } = layout.style(element, pseudo);
    if (visibility !== 'visible') return '';
    return display === 'inline' ? text : ` ${text} `;
  }

  private isVisible(element: NodeId): boolean {
    if (this.includesHidden || this.reader.layout.style(element).visibility === 'visible') return true;
    return this.isForReader && this.reader.willFadeIn(element);
  }

  private descendant(element: NodeId): string {
    const { dom } = this.reader;
    const style = this.reader.styleOf(element);
    if (/^(script|style|noscript)$/.test(dom.localName(element)) || this.open.length > MAX_DEPTH / 4) return '';
    if (!this.includesHidden && (!style || ariaOf(dom, element, 'aria-hidden') === 'true')) return '';
    if (dom.tag(element) === 'br' || dom.tag(element) === 'wbr') return ' ';
    const formula = this.isForReader ? formulaOf(this.reader, element) : undefined;
    const text = formula ?? this.withMarks(element, this.contribution(element, false));
    const flowsWithText = style?.display === 'inline' && dom.tag(element) !== 'img';
    return flowsWithText || dom.tag(element) === 'slot' ? text : ` ${text} `;
  }

  /** What an element adds to the name of another. */
  private contribution(element: NodeId, isReferenced: boolean): string {
    const role = roleOf(this.reader.dom, element);
    const isSelf = this.open[0] === element;
    this.open.push(element);
    let text = '';
    if (this.isVisible(element) && role !== 'none') {
      text = (isSelf ? '' : this.embeddedValue(element, role)) || this.labelledBy(element);
      text ||= this.attribute(element, 'aria-label') || this.native(element);
    }
    if (text) text = ` ${text} `;
    else if (this.inLabelledBy || !this.isOpaque(element, role)) text = this.content(element);
    if (!text.trim() && this.isVisible(element) && (isReferenced || !NAMELESS.has(role))) {
      const fallback = this.attribute(element, 'title') || this.placeholder(element);
      if (fallback) text = ` ${fallback} `;
    }
    if (this.isVisible(element)) this.innerTitle ||= this.attribute(element, 'title');
    this.open.pop();
    return text;
  }

  private isOpaque(element: NodeId, role: string): boolean {
    const { dom } = this.reader;
    if (dom.hasAttribute(element, 'role')) return OPAQUE.has(role) || role === 'table' || role === 'row';
    if (role === 'table') return isDataTable(dom, element);
    return OPAQUE.has(role) && !/^(address|details|footer|svg)$/.test(dom.localName(element));
  }

  private embeddedValue(element: NodeId, role: string): string {
    const { dom } = this.reader;
    const tag = dom.tag(element);
    if (tag === 'select')
      return selectedOptions(dom, element)
        .map((option) => optionLabel(dom, option))
        .join(' ');
    if (!/^(textbox|searchbox|combobox|slider|spinbutton)$/.test(role) || inputType(dom, element) === 'password')
      return '';
    const declared = this.attribute(element, 'aria-valuetext') || this.attribute(element, 'aria-valuenow');
    return declared || (tag === 'input' || tag === 'textarea' ? controlValue(dom, element) : '');
  }
}

/** The text on an `<input>` that is a button. */
export function buttonLabel({ dom }: Reader, input: NodeId): string {
  const type = inputType(dom, input);
  const value = dom.attribute(input, 'value');
  if (type === 'image') return dom.attribute(input, 'alt') || value || dom.attribute(input, 'title') || 'Submit';
  if (type === 'submit' || type === 'reset' || type === 'button') return value ?? DEFAULT_LABELS[type] ?? '';
  return DEFAULT_LABELS[type] ?? '';
}

export function nameOf(reader: Reader, element: NodeId, byContent: boolean): Naming {
  const computation = new NameComputation(reader, !reader.options.isBare);
  return { name: oneLine(computation.of(element, byContent)), fromContent: computation.fromContent };
}

/** Chromium's name to the character: it collapses only ASCII white space. */
export function exactNameOf(reader: Reader, element: NodeId, byContent: boolean): string {
  return collapseWhitespace(new NameComputation(reader, false).of(element, byContent));
}

/** The name that Chromium gives an element, less the glyphs of icon fonts. */
export function accessibleName(source: PageSource, element: NodeId): string {
  const reader = new Reader(source, { isBare: true }, source.dom.owner(element));
  return nameOf(reader, element, NAMED_BY_CONTENT.has(roleOf(source.dom, element))).name;
}

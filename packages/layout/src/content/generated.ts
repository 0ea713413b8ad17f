import { type ComputedStyle, type ContentItem, counterChanges, quoteMarks, type Styles } from '@lb/css';
import { type Dom, firstFlatChild, type NodeId, nextFlatSibling } from '@lb/dom';
import { MAX_DEPTH } from '../boxes/rendering.js';
import { formatCounter, markerText, ordinalOf } from './markers.js';

interface Counter {
  readonly name: string;
  value: number;
  /** The depth of the element that created it. It ends with that element's parent. */
  readonly depth: number;
}

const VERBS = ['reset', 'increment', 'set'] as const;
const dependsOnOthers = ({ kind }: ContentItem) => kind === 'counter' || kind.endsWith('quote');

/** One walk through a document that tracks counters and quotes: https://drafts.csswg.org/css-lists/#auto-numbering */
class Numbering {
  readonly texts = { before: new Map<NodeId, string>(), after: new Map<NodeId, string>() };
  private readonly counters: Counter[] = [];
  private readonly changes = new Map<ComputedStyle, ReturnType<typeof counterChanges>[]>();
  private quoteDepth = 0;

  constructor(
    private readonly dom: Dom,
    private readonly styles: Styles,
  ) {}

  walk(parent: NodeId, depth: number): void {
    const { dom, counters } = this;
    for (let node = firstFlatChild(dom, parent); node && depth < MAX_DEPTH; node = nextFlatSibling(dom, node)) {
      const style = dom.isElement(node) ? this.styles.computed(node) : undefined;
      if (!style || style.display === 'none') continue;
      this.apply(style, depth);
      this.generate(node, 'before', depth + 1);
      this.walk(node, depth + 1);
      this.generate(node, 'after', depth + 1);
      while (counters.length > 0 && counters[counters.length - 1].depth > depth) counters.pop();
    }
  }

  textOf(items: readonly ContentItem[], element: NodeId, style: ComputedStyle): string {
    const text = (item: ContentItem): string => {
      switch (item.kind) {
        case 'text':
          return item.text;
        case 'attribute':
          return this.dom.attribute(element, item.text) ?? '';
        case 'image':
          return '';
        case 'counter': {
          if (item.name === 'list-item' && this.dom.tag(element) === 'li')
            return formatCounter(ordinalOf(this.dom, element), item.style);
          const values = this.counters.filter(({ name }) => name === item.name).map(({ value }) => value);
          const shown = item.separator === null || values.length === 0 ? [values.at(-1) ?? 0] : values;
          return shown.map((value) => formatCounter(value, item.style)).join(item.separator ?? '');
        }
        default: {
          const opens = item.kind.includes('open');
          if (!opens && this.quoteDepth === 0) return '';
          const level = opens ? this.quoteDepth++ : --this.quoteDepth;
          const marks = item.kind.startsWith('no-') ? [] : quoteMarks(style);
          return marks[Math.min(2 * level, marks.length - 2) + Number(!opens)] ?? '';
        }
      }
    };
    return items.map(text).join('');
  }

  private generate(element: NodeId, pseudo: 'before' | 'after', depth: number): void {
    const style = this.styles.generated(element, pseudo);
    if (!style || typeof style.content === 'string') return;
    this.apply(style, depth);
    if (style.content.items.some(dependsOnOthers))
      this.texts[pseudo].set(element, this.textOf(style.content.items, element, style));
  }

  private apply(style: ComputedStyle, depth: number): void {
    const { counters } = this;
    const changes = this.changes.get(style) ?? VERBS.map((verb) => counterChanges(style, verb));
    this.changes.set(style, changes);
    VERBS.forEach((verb, index) => {
      for (const [name, amount] of changes[index]) {
        let counter = counters.findLast((each) => each.name === name);
        if (!counter || (verb === 'reset' && counter.depth !== depth)) {
          counter = { name, value: 0, depth };
          counters.push(counter);
        }
        counter.value = verb === 'increment' ? counter.value + (amount ?? 1) : (amount ?? 0);
      }
    });
  }
}

/** The text of pseudo-elements. The document is walked only if some of it has counters or quotes. */
export class GeneratedContent {
  private numbering: Numbering | undefined;
  private version = -1;

  constructor(
    private readonly dom: Dom,
    private readonly document: NodeId,
    private readonly styles: Styles,
  ) {}

  /** Whether a pseudo-element's text depends on other elements. */
  counts({ content }: ComputedStyle): boolean {
    return typeof content === 'object' && content.items.some(dependsOnOthers);
  }

  /** With `spoken`, the alternative text is given where there is one. */
  text(element: NodeId, pseudo: 'before' | 'after' | 'marker', spoken = false): string {
    const { dom, styles } = this;
    if (pseudo === 'marker' && styles.computed(element).display !== 'list-item') return '';
    const style = pseudo === 'marker' ? styles.computed(element, pseudo) : styles.generated(element, pseudo);
    if (!style) return '';
    if (typeof style.content === 'string')
      return style.content === 'normal' ? markerText(dom, element, styles.computed(element)) : '';
    const alternative = spoken ? style.content.alternative : null;
    if (alternative || pseudo === 'marker' || !this.counts(style))
      return new Numbering(dom, styles).textOf(alternative ?? style.content.items, element, style);
    if (!this.numbering || this.version !== styles.version) {
      this.numbering = new Numbering(dom, styles);
      this.numbering.walk(this.document, 0);
      this.version = styles.version;
    }
    return this.numbering.texts[pseudo].get(element) ?? '';
  }
}

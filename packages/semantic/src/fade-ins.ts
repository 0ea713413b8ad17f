// Sites keep a section transparent until it is scrolled to. A person who reads the page sees it, so the views do too.
import { flatParent, isText, type NodeId, nextFlatSibling } from '@lb/dom';
import type { Reader } from './reader.js';

/** A script may watch a section, and fade in what lies this far inside it. */
const LEVELS = 3;
const MOST_NODES = 200;
/** These are kept transparent until they are pointed at or opened. */
const POPS_UP = /^(tooltip|dialog|alertdialog|menu|listbox|tabpanel|alert|status)$/;

/** Libraries that listen for scrolling, and give an element no transition until its turn has come, mark it so. */
const MARKS_REVEAL = /^data-(sr-id|aos|sal|scroll|reveal|animat(e|ion))(-|$)/;

export class FadeIns {
  /** For an element, whether each veil on it and on its ancestors waits for scrolling. */
  private readonly lifts = new Map<NodeId, boolean>();

  constructor(
    private readonly reader: Reader,
    private readonly fold: number,
  ) {}

  has(node: NodeId): boolean {
    const { dom, layout } = this.reader;
    return this.veilsLift(dom.isElement(node) ? node : flatParent(dom, node)) && !layout.hiddenBy(node, true);
  }

  private veilsLift(element: NodeId): boolean {
    const { dom, layout } = this.reader;
    if (!dom.isElement(element)) return true;
    let lifts = this.lifts.get(element);
    if (lifts === undefined) {
      const parent = flatParent(dom, element);
      const { opacity, visibility } = layout.style(element);
      const turnsHidden =
        visibility !== 'visible' && (!dom.isElement(parent) || layout.style(parent).visibility === 'visible');
      lifts = this.veilsLift(parent) && ((opacity !== 0 && !turnsHidden) || this.waits(element));
      this.lifts.set(element, lifts);
    }
    return lifts;
  }

  /** It has its place in the flow, has not been in full view, and something is ready to animate it. */
  private waits(element: NodeId): boolean {
    const { dom, layout, source } = this.reader;
    const { position = 'static', opacity } = layout.style(element);
    const box = this.reader.boxOf(element);
    if (!box || /absolute|fixed/.test(position) || (box.y >= 0 && box.y + box.height <= this.fold)) return false;
    if (POPS_UP.test(dom.attribute(element, 'role') ?? '') || dom.attribute(element, 'aria-hidden') === 'true')
      return false;
    if (this.liesUnderSibling(element)) return false;
    if (source.isAwaited?.(element) || dom.attributes(element).some(({ name }) => MARKS_REVEAL.test(name.plain)))
      return true;
    const value = (property: string) => layout.resolvedValue?.(element, property) || 'none';
    const inline = dom.attribute(element, 'style') ?? '';
    const isHeld = /animation-name: *none/.test(inline) || value('animation-name') !== 'none';
    if (opacity !== 0) return isHeld;
    if (isHeld || (value('transform') !== 'none' && /opacity/.test(inline))) return true;
    const eases = /opacity|all/.test(value('transition-property')) && /[1-9]/.test(value('transition-duration'));
    // A row's buttons and a heading's anchor ease in too, but under the pointer.
    if (!this.holdsProse(element)) return eases && value('transform') !== 'none' && box.y >= this.fold;
    let around = element;
    for (let level = 0; level < LEVELS && !eases; level++) {
      around = flatParent(dom, around);
      if (dom.isElement(around) && source.isAwaited?.(around)) return true;
    }
    return eases;
  }

  /** As the slides of a carousel do. */
  private liesUnderSibling(element: NodeId): boolean {
    const { dom, layout } = this.reader;
    const own = layout.boundingRect(element);
    let count = 0;
    for (
      let other = this.reader.firstChild(flatParent(dom, element));
      own && other && count++ < MOST_NODES;
      other = nextFlatSibling(dom, other)
    ) {
      const isPeer = other !== element && dom.isElement(other) && !layout.hiddenBy(other);
      const box = isPeer && layout.boundingRect(other);
      if (box && Math.abs(box.x - own.x) < 2 && Math.abs(box.y - own.y) < 2 && Math.abs(box.width - own.width) < 2)
        return true;
    }
    return false;
  }

  /** Whether it has words that are no control's. */
  private holdsProse(element: NodeId): boolean {
    const { dom } = this.reader;
    const open = [element];
    for (let at = 0; at < Math.min(open.length, MOST_NODES); at++) {
      const node = open[at];
      if (isText(dom, node) && /[\p{L}\p{N}]/u.test(dom.data(node))) return true;
      if (/^(a|button|script|style|svg)$/.test(dom.isElement(node) ? dom.localName(node) : '')) continue;
      for (let child = this.reader.firstChild(node); child; child = nextFlatSibling(dom, child)) open.push(child);
    }
    return false;
  }
}

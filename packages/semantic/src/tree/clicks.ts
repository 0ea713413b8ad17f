import { flatParent, type NodeId } from '@lb/dom';
import { roleOf } from '../aria/role.js';
import type { Reader } from '../reader.js';
import type { PageSource } from '../source.js';

/** Which elements a script makes clickable. */
export class Clicks {
  /** For a node, whether it or an ancestor listens. */
  private readonly heard = new Map<NodeId, boolean>();

  constructor(private readonly source: PageSource) {}

  /** Whether the element has a listener of its own. One on the whole page says nothing of what it is for. */
  isHeardBy(element: NodeId): boolean {
    const tag = this.source.dom.tag(element);
    return tag !== 'html' && tag !== 'body' && this.listens(element);
  }

  /**
   * Whether the page offers an element with the pointer's hand, and an ancestor listens. The hand is inherited, so it
   * counts where it begins, and on each item of a list or table that has it.
   */
  isDelegated(reader: Reader, element: NodeId): boolean {
    const { dom, layout } = reader;
    if (layout.style(element).cursor !== 'pointer' || this.source.hasFirstRefs) return false;
    const parent = flatParent(dom, element);
    if (/^(html|body|label)$/.test(dom.tag(element))) return false;
    const isInherited = dom.isElement(parent) && layout.style(parent).cursor === 'pointer';
    return (!isInherited || /^(listitem|row)$/.test(roleOf(dom, element))) && this.isHeardAbove(parent);
  }

  private listens(node: NodeId): boolean {
    const { dom, listensForClicks } = this.source;
    return listensForClicks?.(node) || (dom.isElement(node) && dom.hasAttribute(node, 'onclick'));
  }

  private isHeardAbove(node: NodeId): boolean {
    if (!node) return false;
    if (!this.heard.has(node))
      this.heard.set(node, this.listens(node) || this.isHeardAbove(flatParent(this.source.dom, node)));
    return this.heard.get(node) as boolean;
  }
}

import { Impl } from '../bindings/impl.js';
import { host, NO_NODE } from '../host.js';
import { currentWindow } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';
import { DocumentImpl } from './document.js';
import type { NodeImpl } from './node.js';
import { nodeOf } from './node-table.js';

/** Tells the host to stop moving a range or iterator that no script holds any more. */
export const liveObjects = new FinalizationRegistry<number>((id) => host.releaseRange(id));

export abstract class AbstractRangeImpl extends Impl {
  abstract readonly startContainer: NodeImpl;
  abstract readonly startOffset: number;
  abstract readonly endContainer: NodeImpl;
  abstract readonly endOffset: number;

  get collapsed(): boolean {
    return this.startContainer === this.endContainer && this.startOffset === this.endOffset;
  }
}

export class StaticRangeImpl extends AbstractRangeImpl {
  declare readonly startContainer: NodeImpl;
  declare readonly startOffset: number;
  declare readonly endContainer: NodeImpl;
  declare readonly endOffset: number;

  constructor(init: Pick<AbstractRangeImpl, 'startContainer' | 'startOffset' | 'endContainer' | 'endOffset'>) {
    super();
    if ([init.startContainer, init.endContainer].some(({ nodeType }) => nodeType === 2 || nodeType === 10)) {
      throw domException('InvalidNodeTypeError', 'A range cannot start or end in this kind of node.');
    }
    Object.assign(this, init);
  }
}

function parentOf(node: NodeImpl): NodeImpl {
  if (!node.parentNode) throw domException('InvalidNodeTypeError', 'The node has no parent.');
  return node.parentNode;
}

export class RangeImpl extends AbstractRangeImpl {
  readonly rangeId: number;

  constructor(document: DocumentImpl = currentWindow().document) {
    super();
    this.rangeId = host.createRange(document.nodeId);
    liveObjects.register(this, this.rangeId);
  }

  get startContainer(): NodeImpl {
    return nodeOf(host.rangeNode(this.rangeId, 'start'));
  }

  get startOffset(): number {
    return host.rangeOffset(this.rangeId, 'start');
  }

  get endContainer(): NodeImpl {
    return nodeOf(host.rangeNode(this.rangeId, 'end'));
  }

  get endOffset(): number {
    return host.rangeOffset(this.rangeId, 'end');
  }

  get commonAncestorContainer(): NodeImpl {
    return nodeOf(host.rangeAncestor(this.rangeId));
  }

  setStart(node: NodeImpl, offset: number): void {
    host.setRangePoint(this.rangeId, 'start', node.nodeId, offset);
  }

  setEnd(node: NodeImpl, offset: number): void {
    host.setRangePoint(this.rangeId, 'end', node.nodeId, offset);
  }

  setStartBefore(node: NodeImpl): void {
    this.setStart(parentOf(node), host.nodeIndex(node.nodeId));
  }

  setStartAfter(node: NodeImpl): void {
    this.setStart(parentOf(node), host.nodeIndex(node.nodeId) + 1);
  }

  setEndBefore(node: NodeImpl): void {
    this.setEnd(parentOf(node), host.nodeIndex(node.nodeId));
  }

  setEndAfter(node: NodeImpl): void {
    this.setEnd(parentOf(node), host.nodeIndex(node.nodeId) + 1);
  }

  collapse(toStart: boolean): void {
    if (toStart) this.setEnd(this.startContainer, this.startOffset);
    else this.setStart(this.endContainer, this.endOffset);
  }

  selectNode(node: NodeImpl): void {
    this.setStartBefore(node);
    this.setEndAfter(node);
  }

  selectNodeContents(node: NodeImpl): void {
    this.setStart(node, 0);
    this.setEnd(node, host.nodeLength(node.nodeId));
  }

  compareBoundaryPoints(how: number, other: RangeImpl): number {
    if (how > 3) throw domException('NotSupportedError', `${how} is not a way to compare ranges.`);
    return host.compareRanges(
      this.rangeId,
      how === 1 || how === 2 ? 'end' : 'start',
      other.rangeId,
      how < 2 ? 'start' : 'end',
    );
  }

  deleteContents(): void {
    host.rangeContents(this.rangeId, 'delete');
  }

  extractContents(): NodeImpl {
    return nodeOf(host.rangeContents(this.rangeId, 'extract'));
  }

  cloneContents(): NodeImpl {
    return nodeOf(host.rangeContents(this.rangeId, 'clone'));
  }

  insertNode(node: NodeImpl): void {
    host.insertIntoRange(this.rangeId, node.nodeId);
  }

  surroundContents(parent: NodeImpl): void {
    if (host.rangeSplitsElement(this.rangeId))
      throw domException('InvalidStateError', 'The range holds only part of a node.');
    if ([9, 10, 11].includes(parent.nodeType))
      throw domException('InvalidNodeTypeError', 'This node cannot surround anything.');
    const contents = this.extractContents();
    if (parent.hasChildNodes()) host.replaceChildren(parent.nodeId, NO_NODE);
    this.insertNode(parent);
    parent.appendChild(contents);
    this.selectNode(parent);
  }

  cloneRange(): RangeImpl {
    const copy = new RangeImpl(this.startContainer.nodeDocument);
    copy.setStart(this.startContainer, this.startOffset);
    copy.setEnd(this.endContainer, this.endOffset);
    return copy;
  }

  detach(): void {
    // The standard keeps this method and gives it nothing to do.
  }

  isPointInRange(node: NodeImpl, offset: number): boolean {
    return host.comparePoint(this.rangeId, node.nodeId, offset) === 0;
  }

  comparePoint(node: NodeImpl, offset: number): number {
    const position = host.comparePoint(this.rangeId, node.nodeId, offset);
    if (position === null) throw domException('WrongDocumentError', 'The node is in another tree.');
    return position;
  }

  intersectsNode(node: NodeImpl): boolean {
    return host.rangeIntersects(this.rangeId, node.nodeId);
  }

  createContextualFragment(markup: string): NodeImpl {
    const start = this.startContainer;
    const context = start.nodeType === 1 ? start : (start.parentElement ?? start.nodeDocument);
    return nodeOf(host.parseInside(context.nodeId, markup, true));
  }

  override toString(): string {
    return host.rangeText(this.rangeId);
  }
}

/** @idl Document */
export class RangeFactory extends DocumentImpl {
  createRange(): RangeImpl {
    return new RangeImpl(this);
  }
}

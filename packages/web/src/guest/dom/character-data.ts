import { NodeBits } from '../../bridge/entries.js';
import { host } from '../host.js';
import { currentWindow } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';
import { NodeImpl } from './node.js';
import { nameAt, nodeOf } from './node-table.js';

export abstract class CharacterDataImpl extends NodeImpl {
  get data(): string {
    return host.data(this.nodeId);
  }

  set data(value: string) {
    host.replaceData(this.nodeId, 0, Number.POSITIVE_INFINITY, value);
  }

  override get nodeValue(): string {
    return host.data(this.nodeId);
  }

  override set nodeValue(value: string | null) {
    this.data = value ?? '';
  }

  override get textContent(): string {
    return host.data(this.nodeId);
  }

  override set textContent(value: string | null) {
    this.data = value ?? '';
  }

  get length(): number {
    return host.nodeLength(this.nodeId);
  }

  substringData(offset: number, count: number): string {
    if (offset > this.length) throw domException('IndexSizeError', `The offset ${offset} is larger than the length.`);
    return this.data.slice(offset, offset + count);
  }

  appendData(data: string): void {
    this.replaceData(this.length, 0, data);
  }

  insertData(offset: number, data: string): void {
    this.replaceData(offset, 0, data);
  }

  deleteData(offset: number, count: number): void {
    this.replaceData(offset, count, '');
  }

  replaceData(offset: number, count: number, data: string): void {
    host.replaceData(this.nodeId, offset, count, data);
  }
}

export class TextImpl extends CharacterDataImpl {
  static construct(data: string): NodeImpl {
    return currentWindow().document.createTextNode(data);
  }

  get nodeType(): number {
    return 3;
  }

  get nodeName(): string {
    return '#text';
  }

  get wholeText(): string {
    let first: NodeImpl = this;
    while (first.previousSibling instanceof TextImpl) first = first.previousSibling;
    let text = '';
    for (let node: NodeImpl | null = first; node instanceof TextImpl; node = node.nextSibling) text += node.data;
    return text;
  }

  splitText(offset: number): TextImpl {
    return nodeOf(host.splitText(this.nodeId, offset));
  }
}

export class CDATASectionImpl extends TextImpl {
  override get nodeType(): number {
    return 4;
  }

  override get nodeName(): string {
    return '#cdata-section';
  }
}

export class ProcessingInstructionImpl extends CharacterDataImpl {
  static construct(target: string, data: string): NodeImpl {
    return currentWindow().document.createProcessingInstruction(target, data);
  }

  get nodeType(): number {
    return 7;
  }

  get nodeName(): string {
    return this.target;
  }

  get target(): string {
    return nameAt(host.describeNode(this.nodeId) >> NodeBits.NameShift).local;
  }
}

export class CommentImpl extends CharacterDataImpl {
  static construct(data: string): NodeImpl {
    return currentWindow().document.createComment(data);
  }

  get nodeType(): number {
    return 8;
  }

  get nodeName(): string {
    return '#comment';
  }
}

// https://html.spec.whatwg.org/#drag-and-drop-processing-model

import type { DragData } from '../../bridge/input.js';
import type { ElementImpl } from '../dom/element.js';
import type { FileImpl } from '../file/blob.js';
import { host } from '../host.js';
import { DataTransferImpl } from '../html/data-transfer.js';
import { HTMLElementImpl } from '../html/element.js';
import { fireMouse, type Place } from './events.js';

const EFFECTS = ['copy', 'move', 'link'];

export class Drag {
  private readonly dataTransfer = new DataTransferImpl();
  private target: ElementImpl | null = null;
  private operation = 'none';
  /** The target has had `dragenter`, and no `dragover` yet. */
  private hasJustEntered = false;

  private constructor(private readonly source: ElementImpl | null) {}

  static fromOutside({ items, effectAllowed }: DragData, files: readonly FileImpl[]): Drag {
    const drag = new Drag(null);
    const { dataTransfer } = drag;
    dataTransfer.effectAllowed = effectAllowed;
    for (const { type, data } of items) dataTransfer.setData(type, data);
    for (const file of files) dataTransfer.items.add(file);
    return drag;
  }

  get data(): DragData {
    const { items, effectAllowed } = this.dataTransfer;
    return {
      items: items.all.flatMap(({ type, data }) => (typeof data === 'string' ? { type, data } : [])),
      effectAllowed,
    };
  }

  /** Null if nothing around the press is draggable, or a listener refuses. */
  static start(ancestry: readonly ElementImpl[], place: Place): Drag | null {
    const source = ancestry.find((each) => each instanceof HTMLElementImpl && each.draggable && each.isConnected);
    if (!source) return null;
    const drag = new Drag(source);
    const reference = source.attribute(source.localName === 'img' ? 'src' : 'href');
    const url = reference !== null && host.resolveUrl(source.nodeId, reference);
    if (url) for (const type of ['text/plain', 'text/uri-list']) drag.dataTransfer.setData(type, url);
    drag.dataTransfer.effectAllowed = 'uninitialized';
    if (!drag.fire(source, 'dragstart', place)) return null;
    if (drag.dataTransfer.effectAllowed === 'uninitialized') drag.dataTransfer.effectAllowed = 'all';
    return drag;
  }

  moveOver(target: ElementImpl | null, place: Place): void {
    const { dataTransfer, target: old } = this;
    const allowed = EFFECTS.filter((effect) => new RegExp(`all|${effect}`, 'i').test(dataTransfer.effectAllowed));
    const offer = (element: ElementImpl, type: string, relatedTarget: ElementImpl | null) => {
      dataTransfer.dropEffect = allowed[0] ?? 'none';
      const accepts = !this.fire(element, type, place, { relatedTarget });
      this.operation = accepts && allowed.includes(dataTransfer.dropEffect) ? dataTransfer.dropEffect : 'none';
    };
    if (!this.hasJustEntered || target !== old) this.fire(this.source, 'drag', place);
    this.hasJustEntered = target !== old;
    this.target = target;
    this.operation = 'none';
    if (target && target !== old) offer(target, 'dragenter', old);
    if (old && target !== old) this.fire(old, 'dragleave', place, { cancelable: false, relatedTarget: target });
    if (target === old && target) offer(target, 'dragover', null);
  }

  drop(under: ElementImpl | null, place: Place): void {
    if (under !== this.target) this.moveOver(under, place);
    if (this.hasJustEntered) this.moveOver(under, place);
    const { target, operation } = this;
    this.dataTransfer.dropEffect = operation;
    if (target)
      this.fire(target, operation === 'none' ? 'dragleave' : 'drop', place, { cancelable: operation !== 'none' });
    this.fire(this.source, 'dragend', place, { cancelable: false });
  }

  cancel(place: Place): void {
    this.dataTransfer.dropEffect = 'none';
    this.fire(this.source, 'dragend', place, { cancelable: false });
  }

  private fire(target: ElementImpl | null, type: string, place: Place, fields?: object): boolean {
    return (
      !target || fireMouse(target, type, place, { dataTransfer: this.dataTransfer, which: 1, ...fields }, 'DragEvent')
    );
  }
}

import { parseDouble } from '../bindings/reflection.js';
import { type HTMLCollectionImpl, liveCollection, type NodeListImpl } from '../dom/collections.js';
import type { ElementImpl } from '../dom/element.js';
import { host } from '../host.js';
import { HTMLElementImpl } from '../html/element.js';
import { formOf, labelsOf } from './control.js';

export class HTMLFieldSetElementImpl extends HTMLElementImpl {
  get type(): string {
    return 'fieldset';
  }

  get elements(): HTMLCollectionImpl {
    return this.sameObject('elements', () => liveCollection('listed', this));
  }
}

export class HTMLLegendElementImpl extends HTMLElementImpl {
  get form(): ElementImpl | null {
    const parent = this.parentNode;
    return parent instanceof HTMLFieldSetElementImpl ? formOf(parent) : null;
  }
}

export class HTMLOutputElementImpl extends HTMLElementImpl {
  declare private defaultOverride: string | undefined;

  get type(): string {
    return 'output';
  }

  get value(): string {
    return host.textContent(this.nodeId);
  }

  set value(value: string) {
    this.defaultOverride = this.defaultValue;
    this.textContent = value;
  }

  get defaultValue(): string {
    return this.defaultOverride ?? this.value;
  }

  set defaultValue(value: string) {
    if (this.defaultOverride === undefined) this.textContent = value;
    else this.defaultOverride = value;
  }

  resetControl(): void {
    this.textContent = this.defaultValue;
    this.defaultOverride = undefined;
  }
}

class Gauge extends HTMLElementImpl {
  get labels(): NodeListImpl {
    return labelsOf(this);
  }

  protected clamped(attribute: string, fallback: number, lowest: number, highest = Number.POSITIVE_INFINITY): number {
    const given = parseDouble(this.attribute(attribute));
    return Math.min(Math.max(Number.isNaN(given) ? fallback : given, lowest), highest);
  }
}

export class HTMLProgressElementImpl extends Gauge {
  get value(): number {
    return this.clamped('value', 0, 0, this.limit);
  }

  set value(value: number) {
    this.setOrRemove('value', `${value}`);
  }

  get position(): number {
    return this.attribute('value') === null ? -1 : this.value / this.limit;
  }

  private get limit(): number {
    return this.clamped('max', 1, 0) || 1;
  }
}

export class HTMLMeterElementImpl extends Gauge {
  get min(): number {
    return this.clamped('min', 0, Number.NEGATIVE_INFINITY);
  }

  set min(value: number) {
    this.setOrRemove('min', `${value}`);
  }

  get max(): number {
    return this.clamped('max', 1, this.min);
  }

  set max(value: number) {
    this.setOrRemove('max', `${value}`);
  }

  get value(): number {
    return this.clamped('value', 0, this.min, this.max);
  }

  set value(value: number) {
    this.setOrRemove('value', `${value}`);
  }

  get low(): number {
    return this.clamped('low', this.min, this.min, this.max);
  }

  set low(value: number) {
    this.setOrRemove('low', `${value}`);
  }

  get high(): number {
    return this.clamped('high', this.max, this.low, this.max);
  }

  set high(value: number) {
    this.setOrRemove('high', `${value}`);
  }

  get optimum(): number {
    return this.clamped('optimum', (this.min + this.max) / 2, this.min, this.max);
  }

  set optimum(value: number) {
    this.setOrRemove('optimum', `${value}`);
  }
}

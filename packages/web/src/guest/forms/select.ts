import { unwrap } from '../bindings/slot.js';
import { HTMLCollectionImpl, LiveIds, liveCollection, membersOf } from '../dom/collections.js';
import type { ElementImpl } from '../dom/element.js';
import { nodeOrNull } from '../dom/node-table.js';
import { host } from '../host.js';
import { HTMLElementImpl } from '../html/element.js';
import { currentWindow } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';
import { type Control, formOf } from './control.js';
import type { FormEntry } from './form-data.js';

const MAX_OPTIONS = 100_000;

export class HTMLOptionElementImpl extends HTMLElementImpl {
  static legacyFactory(
    text: string,
    value: string | undefined,
    defaultSelected: boolean,
    selected: boolean,
  ): ElementImpl {
    const option = currentWindow().document.createElement('option');
    option.textContent = text;
    if (value !== undefined) option.setOrRemove('value', value);
    if (defaultSelected) option.setOrRemove('selected', '');
    host.setSelected(option.nodeId, selected, false);
    return option;
  }

  get form(): ElementImpl | null {
    return this.select && formOf(this.select);
  }

  get label(): string {
    return this.attribute('label') ?? this.text;
  }

  set label(label: string) {
    this.setOrRemove('label', label);
  }

  get value(): string {
    return this.attribute('value') ?? this.text;
  }

  set value(value: string) {
    this.setOrRemove('value', value);
  }

  get text(): string {
    return host.optionText(this.nodeId);
  }

  set text(text: string) {
    this.textContent = text;
  }

  get selected(): boolean {
    return host.isSelected(this.nodeId);
  }

  set selected(on: boolean) {
    host.setSelected(this.nodeId, on, true);
  }

  get index(): number {
    return this.select ? membersOf(this.select.options.source).indexOf(this) : 0;
  }

  private get select(): HTMLSelectElementImpl | null {
    return nodeOrNull(host.selectOf(this.nodeId));
  }
}

export class HTMLOptionsCollectionImpl extends HTMLCollectionImpl {
  constructor(private readonly select: HTMLSelectElementImpl) {
    super(new LiveIds('options', select));
  }

  override get length(): number {
    return this.source.length;
  }

  override set length(length: number) {
    if (length > MAX_OPTIONS) return;
    for (const option of membersOf(this.source).slice(length)) host.remove(option.nodeId);
    for (let have = this.length; have < length; have++)
      this.select.appendChild(this.select.nodeDocument.createElement('option'));
  }

  get selectedIndex(): number {
    return this.select.selectedIndex;
  }

  set selectedIndex(index: number) {
    this.select.selectedIndex = index;
  }

  add(element: ElementImpl, before: ElementImpl | number | null): void {
    const reference = typeof before === 'number' ? this.item(before >>> 0) : before;
    if (reference && (reference === this.select || !this.select.contains(reference))) {
      throw domException('NotFoundError', 'The element is not in this select.');
    }
    if (reference !== element) (reference?.parentNode ?? this.select).insertBefore(element, reference);
  }

  remove(index: number): void {
    const option = this.item(index >>> 0);
    if (option) host.remove(option.nodeId);
  }

  setIndexed(index: number, value: unknown): void {
    const option = unwrap(value);
    const old = this.item(index);
    if (value === null || value === undefined) this.remove(index);
    else if (!(option instanceof HTMLOptionElementImpl)) throw new TypeError('The value is not an option.');
    else if (old) old.parentNode?.replaceChild(option, old);
    else if (index < MAX_OPTIONS) {
      this.length = index;
      this.select.appendChild(option);
    }
  }
}

export class HTMLSelectElementImpl extends HTMLElementImpl implements Control {
  get type(): string {
    return this.attribute('multiple') === null ? 'select-one' : 'select-multiple';
  }

  get options(): HTMLOptionsCollectionImpl {
    return this.sameObject('options', () => new HTMLOptionsCollectionImpl(this));
  }

  get selectedOptions(): HTMLCollectionImpl {
    return this.sameObject('selectedOptions', () => liveCollection('selectedOptions', this));
  }

  get length(): number {
    return this.options.length;
  }

  set length(length: number) {
    this.options.length = length;
  }

  get selectedIndex(): number {
    return host.selectedIndex(this.nodeId);
  }

  set selectedIndex(index: number) {
    host.selectIndex(this.nodeId, index);
  }

  get value(): string {
    return host.controlValue(this.nodeId);
  }

  set value(value: string) {
    host.selectValue(this.nodeId, value);
  }

  item(index: number): unknown {
    return this.options.item(index);
  }

  namedItem(name: string): unknown {
    return this.options.namedItem(name);
  }

  add(element: ElementImpl, before: ElementImpl | number | null): void {
    this.options.add(element, before);
  }

  remove(index?: number): void {
    if (index === undefined) host.remove(this.nodeId);
    else this.options.remove(index);
  }

  setIndexed(index: number, value: unknown): void {
    this.options.setIndexed(index, value);
  }

  formEntries(name: string): FormEntry[] {
    const chosen = name ? membersOf<HTMLOptionElementImpl>(this.selectedOptions.source) : [];
    return chosen.filter(({ nodeId }) => !host.isDisabled(nodeId)).map(({ value }) => [name, value]);
  }

  resetControl(): void {
    host.resetControl(this.nodeId);
  }
}

export class HTMLDataListElementImpl extends HTMLElementImpl {
  get options(): HTMLCollectionImpl {
    return this.sameObject('options', () => liveCollection('tags', this, 'option'));
  }
}

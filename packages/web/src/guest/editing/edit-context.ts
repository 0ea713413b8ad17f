// https://w3c.github.io/edit-context/
import type { Caret, Unit } from '../../bridge/editing.js';
import { Impl } from '../bindings/impl.js';
import type { ElementImpl } from '../dom/element.js';
import { isCustomElementName } from '../dom/element-interfaces.js';
import { EventImpl } from '../dom/event.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { DOMRectImpl } from '../geometry/rect.js';
import { host } from '../host.js';
import { HTMLElementImpl } from '../html/element.js';
import { domException } from '../webidl/dom-exception.js';
import type { Editor, InputDetails, Offsets } from './editor.js';

const HOSTS = /^(article|aside|blockquote|body|canvas|div|footer|h[1-6]|header|main|nav|p|section|span)$/;

export class EditContextImpl extends EventTargetImpl {
  text: string;
  selectionStart: number;
  selectionEnd: number;
  characterBoundsRangeStart = 0;
  element: ElementImpl | null = null;
  private bounds: readonly DOMRectImpl[] = [];

  constructor(init: { text: string; selectionStart: number; selectionEnd: number }) {
    super();
    this.text = init.text;
    this.selectionStart = Math.min(init.selectionStart, init.text.length);
    this.selectionEnd = Math.min(init.selectionEnd, init.text.length);
  }

  updateText(start: number, end: number, text: string): void {
    this.text = this.text.slice(0, Math.min(start, end)) + text + this.text.slice(Math.max(start, end));
  }

  updateSelection(start: number, end: number): void {
    this.selectionStart = Math.min(start, this.text.length);
    this.selectionEnd = Math.min(end, this.text.length);
  }

  updateControlBounds(): void {
    // Only the window of an input method would be placed by these, and there is none.
  }

  updateSelectionBounds(): void {
    // Likewise.
  }

  updateCharacterBounds(start: number, bounds: readonly DOMRectImpl[]): void {
    this.characterBoundsRangeStart = start;
    this.bounds = bounds.map(({ x, y, width, height }) => new DOMRectImpl(x, y, width, height));
  }

  characterBounds(): DOMRectImpl[] {
    return [...this.bounds];
  }

  attachedElements(): ElementImpl[] {
    return this.element ? [this.element] : [];
  }
}

export class TextFormatImpl extends Impl {
  declare readonly rangeStart: number;
  declare readonly rangeEnd: number;
  declare readonly underlineStyle: string;
  declare readonly underlineThickness: string;

  constructor(init: object) {
    super();
    Object.assign(this, init);
  }
}

export class TextFormatUpdateEventImpl extends EventImpl {
  declare private readonly textFormats: TextFormatImpl[] | undefined;

  getTextFormats(): TextFormatImpl[] {
    return [...(this.textFormats ?? [])];
  }
}

const slotOf = (element: ElementImpl) =>
  element.sameObject('edit context', () => ({ context: null as EditContextImpl | null }));

export const editContextOf = (element: ElementImpl): EditContextImpl | null => slotOf(element).context;

/** @idl HTMLElement */
export class ElementEditContext extends HTMLElementImpl {
  get editContext(): EditContextImpl | null {
    return editContextOf(this);
  }

  set editContext(context: EditContextImpl | null) {
    if (!HOSTS.test(this.localName) && !isCustomElementName(this.localName))
      throw domException('NotSupportedError', 'This element cannot have an EditContext.');
    if (context?.element && context.element !== this)
      throw domException('NotSupportedError', 'The EditContext belongs to another element.');
    const slot = slotOf(this);
    if (slot.context) slot.context.element = null;
    if (context) context.element = this;
    slot.context = context;
    host.setState(this.nodeId, 'EditContext', context !== null);
  }
}

/** Only text is entered and deleted here. The page hears of it from the context, and draws it by itself. */
export class ContextEditor implements Editor {
  readonly isReadOnly = false;

  constructor(
    readonly element: ElementImpl,
    readonly context: EditContextImpl,
  ) {}

  get text(): string {
    return this.context.text;
  }

  get selection(): Offsets {
    return { anchor: this.context.selectionStart, focus: this.context.selectionEnd };
  }

  select(anchor: number, focus: number): void {
    this.context.updateSelection(anchor, focus);
  }

  step({ at }: Caret, unit: Unit, isBack: boolean): Caret {
    return { at: host.stepInText(this.text, at, unit, isBack) };
  }

  targetRanges(): [] {
    return [];
  }

  apply(command: string, value: string, { inputType }: InputDetails): boolean {
    if ((command !== 'inserttext' && command !== 'delete') || /Paste|Cut/.test(inputType)) return false;
    const { anchor, focus } = this.selection;
    const [start, end, text] = [Math.min(anchor, focus), Math.max(anchor, focus), command === 'delete' ? '' : value];
    const caret = start + text.length;
    this.context.updateText(start, end, text);
    this.select(caret, caret);
    const update = { updateRangeStart: start, updateRangeEnd: end, text, selectionStart: caret, selectionEnd: caret };
    this.context.fire('textupdate', update, 'TextUpdateEvent');
    return true;
  }
}

/** What a snapshot leaves out, as elements each followed by the JSON of its state. */
export function probeStates(): (Element | string)[] {
  const found: (Element | string)[] = [];
  const visit = (root: Document | ShadowRoot) => {
    for (const element of root.querySelectorAll('*')) {
      const { validity, validationMessage, indeterminate, files } = element as HTMLInputElement;
      const state = {
        focus:
          (root.activeElement === element &&
            (element.localName === 'body' ? element.matches(':focus') : !/^i?frame$/.test(element.localName)) &&
            !element.shadowRoot?.activeElement) ||
          undefined,
        modal: (element.localName === 'dialog' && element.matches(':modal')) || undefined,
        indeterminate: indeterminate === true || undefined,
        edited: validity?.tooShort || validity?.tooLong || undefined,
        fault: validity?.customError ? validationMessage : undefined,
        files: files?.length ? Array.from(files, ({ name }) => name) : undefined,
      };
      if (Object.values(state).some(Boolean)) found.push(element, JSON.stringify(state));
      if (element.shadowRoot) visit(element.shadowRoot);
    }
  };
  visit(document);
  return found;
}

/** For a browser that takes no snapshots: each control's value, and whether it is checked or selected. */
export function readControls(): [string, boolean][] {
  const controls = document.querySelectorAll<HTMLInputElement & HTMLOptionElement>('input, textarea, option');
  return Array.from(controls, ({ value, checked, selected }) => [value, checked || selected === true]);
}

/** Gives whether the element moved. */
export function reveal(this: Element): boolean {
  const place = () => JSON.stringify([this.getBoundingClientRect(), scrollX, scrollY]);
  const before = place();
  const { x, y, width, height } = this.getBoundingClientRect();
  const root = this.getRootNode() as Document;
  const isInView = window === top && root.elementsFromPoint(x + width / 2, y + height / 2)[0] === this;
  if (!isInView) {
    this.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    // At the edge it may lie under a fixed bar.
    const moved = this.getBoundingClientRect();
    const hit = root.elementFromPoint(moved.x + moved.width / 2, moved.y + moved.height / 2);
    if (place() !== before || !this.contains(hit))
      this.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  }
  return place() !== before;
}

/** The middle of the first fragment that is in the element's own viewport. */
export function pointOf(this: Element): { x: number; y: number } | null {
  const inner = this.getBoundingClientRect().height === 0 ? [...this.querySelectorAll('*')] : [];
  for (const rect of [this, ...inner].flatMap((element) => [...element.getClientRects()])) {
    const [left, right] = [Math.max(rect.left, 0), Math.min(rect.right, innerWidth)];
    const [upper, lower] = [Math.max(rect.top, 0), Math.min(rect.bottom, innerHeight)];
    if (right > left && lower > upper) return { x: (left + right) / 2, y: (upper + lower) / 2 };
  }
  return null;
}

/** Called on the target, so that a closed shadow tree around it is searched too. */
export function elementAt(this: Element, x: number, y: number): Element | null {
  let hit = (this.getRootNode() as Document).elementFromPoint(x, y);
  for (let inner = hit; inner; inner = inner === hit ? null : inner) {
    hit = inner;
    inner = hit.shadowRoot?.elementFromPoint(x, y) ?? null;
  }
  // Text that is slotted counts as its host's, though a click on it goes through the shadow tree.
  const own = this.getRootNode() as ShadowRoot;
  const shadow = own.host === hit ? own : hit?.shadowRoot;
  return shadow?.elementsFromPoint(x, y).find((each) => shadow.contains(each)) ?? hit;
}

export function styleOf(this: Element, property: string): string {
  return getComputedStyle(this).getPropertyValue(property);
}

export function focus(this: HTMLInputElement, caret?: 'all' | 'end'): void {
  this.focus();
  const selection = getSelection();
  if (!caret || !selection) return;
  if (this.isContentEditable) selection.selectAllChildren(this);
  else this.select?.();
  if (caret !== 'end') return;
  if (typeof this.selectionEnd === 'number') this.setSelectionRange(this.value.length, this.value.length);
  else if (selection.rangeCount > 0) selection.modify('move', 'forward', 'character');
}

/** Keys go ahead of a page's tasks, so an editor would get one before it has heard of its selection or drawn a new line. */
export function catchUp(): Promise<void> {
  return new Promise((resolve) => {
    // A frame that is out of view is not drawn.
    setTimeout(resolve, 1000);
    requestAnimationFrame(() => setTimeout(resolve));
  });
}

/** The browser's own pickers are out of the protocol's reach, so these events are not trusted. */
export function pick(this: HTMLInputElement & HTMLSelectElement, choice: string | number[]): void {
  const read = () =>
    typeof choice === 'string' ? this.value : Array.from(this.options, ({ selected }) => selected).join();
  const before = read();
  if (typeof choice === 'string') this.value = choice;
  else for (const option of this.options) option.selected = choice.includes(option.index);
  if (read() === before) return;
  this.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  this.dispatchEvent(new Event('change', { bubbles: true }));
}

export function paste(this: Element, text: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  return this.dispatchEvent(
    new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true }),
  );
}

export function write(html: string): void {
  document.open();
  document.write(html);
  document.close();
}

/** False at the end of the page. */
export function scrollDown(): boolean {
  const before = scrollY;
  scrollBy({ top: innerHeight, behavior: 'instant' });
  return scrollY > before;
}

/** Outlines boxes, given in the viewport's coordinates, above all else. Without any, it takes them away again. */
export function drawMarks(marks: { ref: string; x: number; y: number; width: number; height: number }[]): void {
  const holder = globalThis as { marks?: HTMLElement };
  holder.marks?.remove();
  if (marks.length === 0) return;
  const layer = document.createElement('div');
  holder.marks = layer;
  layer.popover = 'manual';
  layer.style.cssText = `all:initial;position:absolute;left:${scrollX}px;top:${scrollY}px;pointer-events:none`;
  const root = layer.attachShadow({ mode: 'closed' });
  for (const { ref, x, y, width, height } of marks) {
    const box = root.appendChild(document.createElement('div'));
    box.style.cssText = `position:absolute;left:${x}px;top:${y}px;width:${width}px;height:${height}px;outline:2px solid #e0005a`;
    const label = box.appendChild(document.createElement('div'));
    label.textContent = ref;
    label.style.cssText = `position:absolute;left:-2px;top:${y < 14 ? 0 : -14}px;padding:0 2px;background:#e0005a;color:#fff;font:bold 11px/13px monospace`;
  }
  document.documentElement.append(layer);
  layer.showPopover();
}

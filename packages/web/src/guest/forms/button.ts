import type { Activatable } from '../dom/dispatch.js';
import type { ElementImpl } from '../dom/element.js';
import type { EventImpl } from '../dom/event.js';
import type { NodeImpl } from '../dom/node.js';
import { nodeOrNull } from '../dom/node-table.js';
import { host } from '../host.js';
import { HTMLElementImpl } from '../html/element.js';
import { HTMLDialogElementImpl } from '../html/elements/dialog.js';
import { isPopoverOpen, setPopoverOpen } from '../html/elements/popover.js';
import { focusElement } from '../html/focus.js';
import { simulateClick } from '../input/events.js';
import { type Control, formOf } from './control.js';
import type { FormEntry } from './form-data.js';

function actOnPopover(source: ElementImpl, popover: ElementImpl | null, action: string | undefined): void {
  if (!popover?.isConnected || popover.attribute('popover') === null) return;
  setPopoverOpen(popover, action === 'show' || (action !== 'hide' && !isPopoverOpen(popover)), source);
}

/** https://html.spec.whatwg.org/#attr-button-command */
function runCommand(source: ElementImpl, target: ElementImpl): void {
  const command = source.attribute('command') ?? '';
  if (!target.fire('command', { cancelable: true, command, source }, 'CommandEvent')) return;
  if (command.endsWith('-popover')) actOnPopover(source, target, command.split('-')[0]);
  else if (!(target instanceof HTMLDialogElementImpl)) return;
  else if (command === 'close') target.close(source.attribute('value') ?? undefined);
  else if (command === 'request-close') target.requestClose(source.attribute('value') ?? undefined);
  else if (command === 'show-modal' && target.attribute('open') === null) target.showModal();
}

export function activateButton(button: ElementImpl, type: string): void {
  if (host.isDisabled(button.nodeId)) return;
  const form = formOf(button);
  const commanded = button.referencedElement('commandfor');
  if (form && type === 'submit') form.submitFrom(button);
  else if (form && type === 'reset') form.reset();
  else if (commanded) runCommand(button, commanded);
  else
    actOnPopover(
      button,
      button.referencedElement('popovertarget'),
      button.attribute('popovertargetaction')?.toLowerCase(),
    );
}

export class HTMLButtonElementImpl extends HTMLElementImpl implements Activatable, Control {
  get type(): string {
    return host.buttonType(this.nodeId);
  }

  set type(type: string) {
    this.setOrRemove('type', type);
  }

  formEntries(name: string, submitter: ElementImpl | null): FormEntry[] {
    return name && submitter === this ? [[name, this.attribute('value') ?? '']] : [];
  }

  beginActivation(): (isCancelled: boolean) => void {
    return (isCancelled) => void (isCancelled || activateButton(this, this.type));
  }
}

const INTERACTIVE =
  'a[href], audio[controls], button, details, embed, iframe, img[usemap], input:not([type=hidden]), label, select, textarea, video[controls]';

export class HTMLLabelElementImpl extends HTMLElementImpl implements Activatable {
  get control(): HTMLElementImpl | null {
    return nodeOrNull(host.labeledControl(this.nodeId));
  }

  get form(): ElementImpl | null {
    return this.control && formOf(this.control);
  }

  focus(): void {
    if (!focusElement(this) && this.control) focusElement(this.control);
  }

  beginActivation(event: EventImpl): ((isCancelled: boolean) => void) | undefined {
    const clicked = event.target as NodeImpl;
    const element = (clicked.nodeType === 1 ? clicked : clicked.parentElement) as ElementImpl | null;
    const interactive = element?.closest(INTERACTIVE);
    if (interactive && interactive !== this && this.contains(interactive)) return undefined;
    return (isCancelled) => {
      const { control } = this;
      if (isCancelled || !control || control.contains(clicked)) return;
      focusElement(control);
      const { detail, clientX, clientY } = event as EventImpl & Record<string, number>;
      if (event.isTrusted) simulateClick(control, { detail, clientX, clientY });
      else control.click();
    };
  }
}

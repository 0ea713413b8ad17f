import type { ElementImpl } from '../../dom/element.js';
import { host, NO_NODE } from '../../host.js';
import { domException } from '../../webidl/dom-exception.js';
import { HTMLElementImpl } from '../element.js';
import { focusElement, focusedIn, moveFocus } from '../focus.js';
import { queueToggleEvent } from './details.js';
import { fireBeforeToggle, isPopoverOpen } from './popover.js';

export class HTMLDialogElementImpl extends HTMLElementImpl {
  declare private result: string | undefined;
  declare private previouslyFocused: ElementImpl | null | undefined;

  get returnValue(): string {
    return this.result ?? '';
  }

  set returnValue(value: string) {
    this.result = value;
  }

  show(): void {
    this.openAs(false);
  }

  showModal(): void {
    this.openAs(true);
  }

  /** https://html.spec.whatwg.org/#close-the-dialog */
  close(result?: string): void {
    if (!this.isOpen) return;
    fireBeforeToggle(this, false);
    queueToggleEvent(this, false);
    this.setOrRemove('open', null);
    host.setInTopLayer(this.nodeId, 'Modal', false, NO_NODE);
    this.result = result ?? this.result;
    if (this.previouslyFocused) focusElement(this.previouslyFocused);
    this.previouslyFocused = null;
    this.nodeDocument.defaultView?.queueTask(() => this.fire('close'));
  }

  requestClose(result?: string): void {
    if (this.isOpen && this.fire('cancel', { cancelable: true })) this.close(result);
  }

  private get isOpen(): boolean {
    return this.attribute('open') !== null;
  }

  private openAs(isModal: boolean): void {
    if (this.isOpen && host.hasState(this.nodeId, 'Modal') === isModal) return;
    if (this.isOpen || (isModal && (!this.isConnected || isPopoverOpen(this)))) {
      throw domException('InvalidStateError', 'The dialog is disconnected, or is open in another way.');
    }
    if (!fireBeforeToggle(this, true) || this.isOpen) return;
    queueToggleEvent(this, true);
    this.setOrRemove('open', '');
    if (isModal) host.setInTopLayer(this.nodeId, 'Modal', true, NO_NODE);
    const window = this.nodeDocument.defaultView;
    if (!window || !this.isConnected) return;
    this.previouslyFocused = focusedIn(window);
    moveFocus(window, (this.attribute('autofocus') === null && host.focusDelegate(this.nodeId)) || this.nodeId);
  }
}

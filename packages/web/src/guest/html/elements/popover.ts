import type { ElementImpl } from '../../dom/element.js';
import { nodesOf } from '../../dom/node-table.js';
import { host, NO_NODE } from '../../host.js';
import { domException } from '../../webidl/dom-exception.js';
import { HTMLElementImpl } from '../element.js';
import { moveFocus } from '../focus.js';
import { queueToggleEvent } from './details.js';

export const isPopoverOpen = ({ nodeId }: ElementImpl): boolean => host.hasState(nodeId, 'PopoverOpen');

/** Returns false if a listener has refused an opening. */
export function fireBeforeToggle(element: ElementImpl, opens: boolean): boolean {
  const [oldState, newState] = opens ? ['closed', 'open'] : ['open', 'closed'];
  return element.fire('beforetoggle', { cancelable: opens, oldState, newState }, 'ToggleEvent');
}

export const isAutoPopover = (popover: ElementImpl) => /^(auto)?$/i.test(popover.attribute('popover') ?? 'none');

/** https://html.spec.whatwg.org/#show-popover and #hide-popover-algorithm */
export function setPopoverOpen(popover: ElementImpl, opens: boolean, source?: ElementImpl): void {
  if (isPopoverOpen(popover) === opens || !fireBeforeToggle(popover, opens) || isPopoverOpen(popover) === opens) return;
  const others = isAutoPopover(popover)
    ? nodesOf<ElementImpl>(host.topLayer(popover.nodeId)).filter(isAutoPopover)
    : [];
  for (const other of others.reverse()) {
    if (other !== popover && (opens ? !other.contains(popover) : popover.contains(other))) setPopoverOpen(other, false);
  }
  host.setInTopLayer(popover.nodeId, 'PopoverOpen', opens, source?.nodeId ?? NO_NODE);
  queueToggleEvent(popover, opens);
  const window = popover.nodeDocument.defaultView;
  const wantsFocus = opens && host.autofocusCandidate(popover.nodeId);
  if (window && wantsFocus) moveFocus(window, wantsFocus);
}

/** @idl HTMLElement */
export class Popover extends HTMLElementImpl {
  showPopover({ source }: { source?: ElementImpl }): void {
    this.togglePopover({ force: true, source });
  }

  hidePopover(): void {
    this.togglePopover(false);
  }

  togglePopover(options: boolean | { force?: boolean; source?: ElementImpl }): boolean {
    if (this.attribute('popover') === null) throw domException('NotSupportedError', 'The element is not a popover.');
    const opens = (typeof options === 'boolean' ? options : options.force) ?? !isPopoverOpen(this);
    if (opens && (!this.isConnected || host.hasState(this.nodeId, 'Modal'))) {
      throw domException('InvalidStateError', 'The popover is disconnected, or is open as a modal dialog.');
    }
    setPopoverOpen(this, opens, typeof options === 'object' ? options.source : undefined);
    return isPopoverOpen(this);
  }
}

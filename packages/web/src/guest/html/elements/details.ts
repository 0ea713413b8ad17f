import type { Activatable } from '../../dom/dispatch.js';
import type { ElementImpl } from '../../dom/element.js';
import { nodesOf } from '../../dom/node-table.js';
import { host } from '../../host.js';
import { HTMLElementImpl } from '../element.js';

const pendingToggles = new WeakMap<ElementImpl, { oldState: string; newState: string }>();

/** Fires one `toggle` for however many changes come before its task. */
export function queueToggleEvent(element: ElementImpl, isOpen: boolean): void {
  const [oldState, newState] = isOpen ? ['closed', 'open'] : ['open', 'closed'];
  const pending = pendingToggles.get(element);
  pendingToggles.set(element, { oldState: pending?.oldState ?? oldState, newState });
  if (pending) return;
  element.nodeDocument.defaultView?.queueTask(() => {
    const init = pendingToggles.get(element);
    pendingToggles.delete(element);
    element.fire('toggle', init, 'ToggleEvent');
  });
}

export class HTMLDetailsElementImpl extends HTMLElementImpl {
  /** The `open` attribute has come or gone. */
  toggled(): void {
    const isOpen = this.attribute('open') !== null;
    const name = this.attribute('name');
    queueToggleEvent(this, isOpen);
    if (!isOpen || !name) return;
    for (const other of nodesOf<ElementImpl>(host.collect('tags', host.root(this.nodeId), 'details', 'open'))) {
      if (other !== this && other.attribute('name') === name) other.setOrRemove('open', null);
    }
  }
}

/** @idl HTMLElement */
export class SummaryActivation extends HTMLElementImpl implements Activatable {
  beginActivation(): ReturnType<NonNullable<Activatable['beginActivation']>> {
    const details = this.localName === 'summary' ? this.parentNode : null;
    if (!(details instanceof HTMLDetailsElementImpl)) return undefined;
    if (nodesOf(host.collect('childTags', details.nodeId, 'summary', null))[0] !== this) return undefined;
    return (isCancelled) => void (isCancelled || details.toggleAttribute('open', undefined));
  }
}

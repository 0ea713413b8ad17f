import type { Callback } from '../../bindings/impl.js';
import { membersOf } from '../../dom/collections.js';
import type { NodeImpl } from '../../dom/node.js';
import { nodeOf, nodesOf, packIds } from '../../dom/node-table.js';
import { host } from '../../host.js';
import { HTMLElementImpl } from '../element.js';
import { belongsToWindow } from '../event-handlers.js';

/** @idl HTMLScriptElement HTMLTitleElement */
export class ChildText extends HTMLElementImpl {
  get text(): string {
    const texts = membersOf<NodeImpl>(this.childNodes.source).filter(
      ({ nodeType }) => nodeType === 3 || nodeType === 4,
    );
    return texts.map(({ nodeValue }) => nodeValue).join('');
  }

  set text(text: string) {
    this.textContent = text;
  }
}

export class HTMLScriptElementImpl extends HTMLElementImpl {
  static supports(type: string): boolean {
    return ['classic', 'module', 'importmap'].includes(type);
  }

  get async(): boolean {
    return this.attribute('async') !== null || !host.hasState(this.nodeId, 'NotForceAsync');
  }

  set async(value: boolean) {
    host.setState(this.nodeId, 'NotForceAsync', true);
    this.setOrRemove('async', value ? '' : null);
  }
}

export class HTMLTemplateElementImpl extends HTMLElementImpl {
  get content(): NodeImpl {
    return nodeOf(host.templateContent(this.nodeId));
  }
}

const isInShadowTree = ({ nodeId }: NodeImpl) => host.shadowHost(host.root(nodeId)) !== 0;

export class HTMLSlotElementImpl extends HTMLElementImpl {
  /** With `flatten`: https://dom.spec.whatwg.org/#find-flattened-slotables. */
  assignedNodes({ flatten }: { flatten: boolean }): NodeImpl[] {
    const assigned = nodesOf(host.assignedNodes(this.nodeId));
    if (!flatten || !isInShadowTree(this)) return assigned;
    const shown =
      assigned.length > 0
        ? assigned
        : membersOf<NodeImpl>(this.childNodes.source).filter(({ nodeType }) => nodeType <= 4);
    return shown.flatMap((node) =>
      node instanceof HTMLSlotElementImpl && isInShadowTree(node) ? node.assignedNodes({ flatten }) : node,
    );
  }

  assignedElements(options: { flatten: boolean }): NodeImpl[] {
    return this.assignedNodes(options).filter(({ nodeType }) => nodeType === 1);
  }

  assign(...nodes: NodeImpl[]): void {
    host.assignSlot(this.nodeId, packIds(nodes));
  }
}

export class HTMLBaseElementImpl extends HTMLElementImpl {
  get href(): string {
    const href = this.attribute('href') ?? '';
    return host.parseUrl(href, this.nodeDocument.URL) ?? href;
  }

  set href(url: string) {
    this.setOrRemove('href', url);
  }
}

/** @idl HTMLBodyElement HTMLFrameSetElement */
export class WindowReflectingHandlers extends HTMLElementImpl {
  override getHandler(type: string): Callback | null {
    return belongsToWindow(this, type)
      ? (this.nodeDocument.defaultView?.getHandler(type) ?? null)
      : super.getHandler(type);
  }

  override setHandler(type: string, value: unknown): void {
    if (belongsToWindow(this, type)) this.nodeDocument.defaultView?.setHandler(type, value);
    else super.setHandler(type, value);
  }
}

import type { ShadowRootInit } from '@lb/dom';
import { host } from '../host.js';
import { currentWindow } from '../script/scopes.js';
import type { ElementImpl } from './element.js';
import { NodeImpl } from './node.js';
import { nodeOf } from './node-table.js';

export class DocumentFragmentImpl extends NodeImpl {
  static construct(): NodeImpl {
    return currentWindow().document.createDocumentFragment();
  }

  get nodeType(): number {
    return 11;
  }

  get nodeName(): string {
    return '#document-fragment';
  }
}

export class ShadowRootImpl extends DocumentFragmentImpl {
  /** It was attached once its host had become a custom element. */
  declare isAvailableToInternals: boolean | undefined;

  get host(): ElementImpl {
    return nodeOf(host.shadowHost(this.nodeId));
  }

  get mode(): string {
    return this.init.mode;
  }

  get delegatesFocus(): boolean {
    return this.init.delegatesFocus;
  }

  get slotAssignment(): string {
    return this.init.slotAssignment;
  }

  get clonable(): boolean {
    return this.init.clonable;
  }

  get serializable(): boolean {
    return this.init.serializable;
  }

  get init(): ShadowRootInit {
    return this.sameObject('init', () => JSON.parse(host.shadowInit(this.nodeId)));
  }
}

export class DocumentTypeImpl extends NodeImpl {
  get nodeType(): number {
    return 10;
  }

  get nodeName(): string {
    return this.name;
  }

  get name(): string {
    return host.doctypeField(this.nodeId, 'name');
  }

  get publicId(): string {
    return host.doctypeField(this.nodeId, 'publicId');
  }

  get systemId(): string {
    return host.doctypeField(this.nodeId, 'systemId');
  }
}

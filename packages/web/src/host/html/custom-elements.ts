import {
  type DomObserver,
  followingShadowIncluding,
  formOwner,
  isDefined,
  isDisabled,
  type Name,
  NONE,
  type NodeId,
  State,
} from '@lb/dom';
import type { Reaction } from '../../bridge/entries.js';
import { activeWindow, boolean, element, node, op, string } from '../bridge/op.js';
import type { Page } from '../page.js';
import type { WindowRecord } from '../scope.js';

/** What the host must know of a definition to queue its reactions. Its functions stay in the guest. */
export interface Definition {
  readonly name: string;
  readonly localName: string;
  readonly observedAttributes: readonly string[];
  readonly formAssociated: boolean;
}

/** Queues https://html.spec.whatwg.org/#custom-element-reactions as the tree changes. */
export class CustomElements implements DomObserver {
  /** Above 0, the parser is running a constructor. */
  constructionsForParser = 0;
  private reactions: Reaction[] = [];
  private readonly definitions = new Map<NodeId, Definition>();
  /** What each form-associated element was last told. */
  private readonly formStates = new Map<NodeId, { form: NodeId; disabled: boolean }>();
  private isObserving = false;

  constructor(private readonly page: Page) {}

  /** https://html.spec.whatwg.org/#look-up-a-custom-element-definition */
  lookUp(window: WindowRecord, localName: string, is: string | null): Definition | undefined {
    const candidates = [window.definitions.get(localName), is === null ? undefined : window.definitions.get(is)];
    return candidates.find((definition) => definition?.localName === localName);
  }

  define(window: WindowRecord, definition: Definition): void {
    if (!this.isObserving) this.page.dom.observe(this);
    this.isObserving = true;
    window.definitions.set(definition.name, definition);
    this.upgradeTree(window.document, definition);
  }

  /** Tries to upgrade each element of a tree, or with `only`, those of that definition. */
  upgradeTree(root: NodeId, only?: Definition): void {
    const { dom } = this.page;
    const window = this.page.windowOf(root);
    if (!window?.definitions.size) return;
    for (let each = root; each; each = followingShadowIncluding(dom, each, root)) {
      if (!only || dom.tag(each) === only.localName) this.tryToUpgrade(window, each, only);
    }
  }

  markCustom(custom: NodeId, definition: Definition): void {
    const { dom } = this.page;
    this.definitions.set(custom, definition);
    dom.setState(custom, State.Custom | (definition.formAssociated ? State.FormAssociated : 0), true);
    if (!definition.formAssociated) return;
    this.formStates.set(custom, { form: NONE, disabled: false });
    this.updateFormStates();
  }

  adopted(root: NodeId, from: NodeId): void {
    this.forEachCustom(root, (custom) => this.queue(['adoptedCallback', custom, from, this.page.dom.owner(root)]));
  }

  take(): Reaction[] {
    const { reactions } = this;
    if (reactions.length > 0) this.reactions = [];
    return reactions;
  }

  inserted(root: NodeId): void {
    const { dom } = this.page;
    if (dom.isElement(root) && dom.isConnected(root)) {
      const window = this.page.windowOf(root);
      for (let each = root; each; each = followingShadowIncluding(dom, each, root)) {
        if (dom.hasState(each, State.Custom))
          this.queue([root === this.page.steps.moving ? 'connectedMoveCallback' : 'connectedCallback', each]);
        else if (window) this.tryToUpgrade(window, each);
      }
    }
    if (this.mayChangeFormStates(root)) this.updateFormStates();
  }

  removed(root: NodeId, parent: NodeId): void {
    if (this.page.dom.isConnected(parent) && root !== this.page.steps.moving) {
      this.forEachCustom(root, (custom) => this.queue(['disconnectedCallback', custom]));
    }
    if (this.mayChangeFormStates(root)) this.updateFormStates();
  }

  attributeChanged(target: NodeId, name: Name, oldValue: string | null, value: string | null): void {
    if (this.definitions.get(target)?.observedAttributes.includes(name.local)) {
      this.queue(['attributeChangedCallback', target, name.namespace, name.local, oldValue, value]);
    }
    if (name.plain === 'disabled' || name.plain === 'form' || name.plain === 'id') this.updateFormStates();
  }

  freed(nodes: readonly NodeId[]): void {
    for (const each of nodes) {
      this.definitions.delete(each);
      this.formStates.delete(each);
    }
  }

  private tryToUpgrade(window: WindowRecord, candidate: NodeId, only?: Definition): void {
    const { dom } = this.page;
    if (!dom.tag(candidate) || isDefined(dom, candidate)) return;
    const definition = this.lookUp(window, dom.tag(candidate), dom.isValues.get(candidate) ?? null);
    if (definition && (!only || only === definition)) this.queue(['upgrade', candidate, window.id, definition.name]);
  }

  /** A tree that comes or goes matters if it has such an element, the id that one may name, or a fieldset's legend. */
  private mayChangeFormStates(root: NodeId): boolean {
    const { dom } = this.page;
    for (let each = this.formStates.size > 0 ? root : NONE; each; each = followingShadowIncluding(dom, each, root)) {
      if (!dom.isElement(each)) continue;
      if (this.formStates.has(each) || dom.hasAttribute(each, 'id') || dom.tag(each) === 'legend') return true;
    }
    return false;
  }

  private updateFormStates(): void {
    if (this.formStates.size === 0) return;
    for (const [custom, told] of this.formStates) {
      const now = { form: formOwner(this.page.dom, custom), disabled: isDisabled(this.page.dom, custom) };
      if (now.form !== told.form) this.queue(['formAssociatedCallback', custom, now.form]);
      if (now.disabled !== told.disabled) this.queue(['formDisabledCallback', custom, now.disabled]);
      Object.assign(told, now);
    }
  }

  private forEachCustom(root: NodeId, visit: (custom: NodeId) => void): void {
    const { dom } = this.page;
    if (this.definitions.size === 0) return;
    for (let each = root; each; each = followingShadowIncluding(dom, each, root)) {
      if (dom.hasState(each, State.Custom)) visit(each);
    }
  }

  private queue(reaction: Reaction): void {
    this.reactions.push(reaction);
    this.page.isDirty = true;
  }
}

export const customElementOps = {
  defineElement: op(
    [activeWindow, string, string, string, boolean],
    (page, window, name, localName, observedJson, formAssociated) => {
      const observedAttributes = (JSON.parse(observedJson) as string[]).map(String);
      page.customElements.define(window, { name, localName, observedAttributes, formAssociated });
    },
  ),
  upgradeTree: op([node], (page, root) => page.customElements.upgradeTree(root)),
  markCustom: op([element, activeWindow, string], (page, custom, window, name) => {
    const definition = window.definitions.get(name);
    if (definition) page.customElements.markCustom(custom, definition);
  }),
  isValue: op([element], (page, target) => page.dom.isValues.get(target) ?? null),
  setIsValue: op([element, string], (page, target, is) => void page.dom.isValues.set(target, is)),
  setAriaDefault: op([element, string, string], ({ dom, tab }, target, name, value) => {
    if (!tab.options.hasFirstRefs && /^(role|aria-[a-z]+)$/.test(name)) dom.setAriaDefault(target, name, value || null);
  }),
  setCustomStates: op([element, string], (page, target, json) =>
    page.dom.setCustomStates(target, (JSON.parse(json) as string[]).map(String)),
  ),
};

import type { Reaction } from '../../../bridge/entries.js';
import { type Callback, isObject } from '../../bindings/impl.js';
import { type Definition, definitionOf, hasInterface } from '../../bindings/registry.js';
import { unwrap } from '../../bindings/slot.js';
import type { DocumentImpl } from '../../dom/document.js';
import type { ElementImpl } from '../../dom/element.js';
import { HTML_NS, interfaceOfElement } from '../../dom/element-interfaces.js';
import { nodeOf, nodeOrNull } from '../../dom/node-table.js';
import { host } from '../../host.js';
import { reportException } from '../../script/errors.js';
import { currentWindow, windowById } from '../../script/scopes.js';
import { runPageCode } from '../../script/stack.js';
import { domException } from '../../webidl/dom-exception.js';
import type { WindowImpl } from '../window.js';

export interface CustomDefinition {
  readonly window: WindowImpl;
  readonly name: string;
  readonly localName: string;
  readonly construct: new () => object;
  readonly callbacks: Readonly<Record<string, Callback | undefined>>;
  readonly observedAttributes: readonly string[];
  readonly disabledFeatures: readonly string[];
  readonly formAssociated: boolean;
  /** Elements being upgraded; null once the constructor has taken its element. */
  readonly constructionStack: (ElementImpl | null)[];
}

export interface CustomState {
  /** Absent until an upgrade begins, and again if it fails. */
  definition?: CustomDefinition;
  hasFailed?: boolean;
  readonly queue: (() => void)[];
}

/** Until a page defines an element, making one need not look anything up. */
export const customElementsInUse = { any: false };

function stateOf(element: ElementImpl): CustomState {
  element.custom ??= { queue: [] };
  return element.custom;
}

function callbackReaction(element: ElementImpl, name: string, ...args: unknown[]): () => void {
  return () => {
    const { window, callbacks } = element.custom?.definition ?? {};
    if (callbacks?.[name]) window?.invoke(callbacks[name], element, ...args);
  };
}

function becomeCustom(element: ElementImpl, definition: CustomDefinition): void {
  stateOf(element).definition = definition;
  host.markCustom(element.nodeId, definition.window.id, definition.name);
}

function attempt(definition: CustomDefinition, construct: () => void): boolean {
  return runPageCode(definition.window, () => {
    try {
      construct();
      return true;
    } catch (error) {
      reportException(definition.window, error);
      return false;
    }
  });
}

/** https://html.spec.whatwg.org/#concept-upgrade-an-element */
function upgrade(element: ElementImpl, definition: CustomDefinition): void {
  const state = stateOf(element);
  if (state.definition || state.hasFailed) return;
  state.definition = definition;
  for (const { namespace, local } of element.attributeNames()) {
    if (!definition.observedAttributes.includes(local)) continue;
    const value = element.getAttributeNS(namespace, local);
    state.queue.push(callbackReaction(element, 'attributeChangedCallback', local, null, value, namespace));
  }
  if (element.isConnected) state.queue.push(callbackReaction(element, 'connectedCallback'));
  definition.constructionStack.push(element);
  state.hasFailed = !attempt(definition, () => {
    if (definition.disabledFeatures.includes('shadow') && host.shadowRoot(element.nodeId)) {
      throw domException('NotSupportedError', 'The element has a shadow root, which its definition disables.');
    }
    if (unwrap(new definition.construct()) !== element) throw new TypeError('The constructor gave another object.');
  });
  definition.constructionStack.pop();
  if (!state.hasFailed) becomeCustom(element, definition);
  else {
    state.definition = undefined;
    state.queue.length = 0;
  }
}

function stepOf(element: ElementImpl, reaction: Reaction): () => void {
  switch (reaction[0]) {
    case 'upgrade':
      return () =>
        upgrade(element, windowById(reaction[2]).customElements.definitions.get(reaction[3]) as CustomDefinition);
    case 'attributeChangedCallback':
      return callbackReaction(element, reaction[0], reaction[3], reaction[4], reaction[5], reaction[2]);
    case 'connectedMoveCallback':
      return () => {
        const hasOwn = !!element.custom?.definition?.callbacks.connectedMoveCallback;
        for (const name of hasOwn ? [reaction[0]] : ['disconnectedCallback', 'connectedCallback'])
          callCustomCallback(element, name);
      };
    case 'adoptedCallback':
      return callbackReaction(element, reaction[0], nodeOf(reaction[2]), nodeOf(reaction[3]));
    case 'formAssociatedCallback':
      return callbackReaction(element, reaction[0], nodeOrNull(reaction[2]));
    default:
      return callbackReaction(element, reaction[0], ...reaction.slice(2));
  }
}

function drain({ queue }: CustomState): void {
  while (queue.length > 0) queue.shift()?.();
}

/** https://html.spec.whatwg.org/#invoke-custom-element-reactions */
export function processReactions(reactions: readonly Reaction[]): void {
  const states = reactions.map((reaction) => {
    const element = nodeOf<ElementImpl>(reaction[1]);
    stateOf(element).queue.push(stepOf(element, reaction));
    return stateOf(element);
  });
  for (const state of states) drain(state);
}

export function callCustomCallback(element: ElementImpl, name: string): void {
  callbackReaction(element, name)();
}

/** Runs an autonomous element's constructor; null if it failed or broke the rules. */
function constructAutonomous(document: DocumentImpl, definition: CustomDefinition): ElementImpl | null {
  let element: ElementImpl | null = null;
  attempt(definition, () => {
    const made = unwrap(new definition.construct());
    if (!hasInterface<ElementImpl>(made, 'HTMLElement'))
      throw new TypeError('The constructor did not give an HTMLElement.');
    const isBare = !made.hasAttributes() && !made.hasChildNodes() && !made.parentNode;
    if (!isBare || made.nodeDocument !== document || made.localName !== definition.localName) {
      throw domException('NotSupportedError', 'The constructor must give a bare element of its own name and document.');
    }
    element = made;
  });
  return element;
}

/** https://dom.spec.whatwg.org/#concept-create-element, given the plain element that the host has made. */
export function createElementIn(document: DocumentImpl, element: ElementImpl, is: string | undefined): ElementImpl {
  if (is !== undefined) host.setIsValue(element.nodeId, is);
  const window = customElementsInUse.any ? document.defaultView : null;
  const definition = window?.hasCustomElements ? window.customElements.definitionFor(element) : undefined;
  if (!definition) return element;
  if (definition.name !== definition.localName || element.prefix !== null) {
    upgrade(element, definition);
    drain(stateOf(element));
    return element;
  }
  const constructed = constructAutonomous(document, definition);
  if (constructed) return constructed;
  stateOf(element).hasFailed = true;
  return Object.setPrototypeOf(element, definitionOf('HTMLUnknownElement').behaviour.prototype);
}

export function constructForParser(document: DocumentImpl, localName: string, is: string | null): ElementImpl {
  return document.createElementNS(HTML_NS, localName, { is: is ?? undefined });
}

/** https://html.spec.whatwg.org/#html-element-constructors */
export function constructHtmlElement(newTarget: object, called: Definition): object {
  const window = currentWindow();
  const { world } = window;
  const { interfaceObject, prototype: fallback } = world.installed(called);
  const definition = newTarget === interfaceObject ? undefined : window.customElements.byConstructor.get(newTarget);
  if (!definition || interfaceOfElement({ namespace: HTML_NS, local: definition.localName }) !== called) {
    throw new TypeError(`Failed to construct '${called.name}': Illegal constructor`);
  }
  const given = (newTarget as { prototype: unknown }).prototype;
  const prototype = isObject(given) ? given : fallback;
  const { constructionStack: stack, name, localName } = definition;
  let element = stack.at(-1);
  if (element === null) throw new TypeError('This element has been constructed already.');
  if (element) stack[stack.length - 1] = null;
  else {
    element = nodeOf<ElementImpl>(host.createElementNS(window.document.nodeId, HTML_NS, localName));
    if (name !== localName) host.setIsValue(element.nodeId, name);
    becomeCustom(element, definition);
  }
  return Object.setPrototypeOf(world.expose(element), prototype);
}

import { converterFor } from '../../bindings/convert.js';
import { type Callback, Impl, isObject } from '../../bindings/impl.js';
import type { ElementImpl } from '../../dom/element.js';
import { HTML_NS, interfaceOfElement, isCustomElementName } from '../../dom/element-interfaces.js';
import type { NodeImpl } from '../../dom/node.js';
import { host } from '../../host.js';
import { domException } from '../../webidl/dom-exception.js';
import type { WindowImpl } from '../window.js';
import { type CustomDefinition, customElementsInUse } from './reactions.js';

const CALLBACKS = [
  'connectedCallback',
  'disconnectedCallback',
  'connectedMoveCallback',
  'adoptedCallback',
  'attributeChangedCallback',
];
const FORM_CALLBACKS = [
  'formAssociatedCallback',
  'formResetCallback',
  'formDisabledCallback',
  'formStateRestoreCallback',
];

type Constructor = (new () => object) & Record<string, unknown>;

const unsupported = (message: string) => domException('NotSupportedError', message);

function checkName(name: string): void {
  if (!isCustomElementName(name)) throw domException('SyntaxError', `'${name}' is not a valid custom element name.`);
}

/** Reads what a definition takes from its class, in the order that scripts can observe. */
function readClass(construct: Constructor) {
  const { prototype } = construct;
  if (!isObject(prototype)) throw new TypeError("The constructor's prototype is not an object.");
  const callbacks: Record<string, Callback | undefined> = {};
  const readCallbacks = (names: readonly string[]) => {
    for (const name of names) {
      callbacks[name] = Reflect.get(prototype, name);
      if (callbacks[name] !== undefined && typeof callbacks[name] !== 'function')
        throw new TypeError(`${name} is not a function.`);
    }
  };
  const strings = (value: unknown = []) => converterFor(['sequence', 'DOMString'])(value) as string[];
  readCallbacks(CALLBACKS);
  const observedAttributes = callbacks.attributeChangedCallback ? strings(construct.observedAttributes) : [];
  const disabledFeatures = strings(construct.disabledFeatures);
  const formAssociated = !!construct.formAssociated;
  if (formAssociated) readCallbacks(FORM_CALLBACKS);
  return { callbacks, observedAttributes, disabledFeatures, formAssociated };
}

export class CustomElementRegistryImpl extends Impl {
  readonly definitions = new Map<string, CustomDefinition>();
  readonly byConstructor = new Map<object, CustomDefinition>();
  private readonly awaited = new Map<string, PromiseWithResolvers<object>>();
  private isDefining = false;

  constructor(private readonly window: WindowImpl) {
    super();
  }

  /** https://html.spec.whatwg.org/#dom-customelementregistry-define */
  define(name: string, construct: Constructor, options: { extends?: string }): void {
    // This throws unless it is a constructor, and touches nothing of it.
    Reflect.construct(new Proxy(construct, { construct: () => ({}) }), []);
    checkName(name);
    if (this.definitions.has(name)) throw unsupported(`The name '${name}' has been used already.`);
    if (this.byConstructor.has(construct)) throw unsupported('This constructor has been used already.');
    const localName = options.extends ?? name;
    const isUnknown = interfaceOfElement({ namespace: HTML_NS, local: localName }).name === 'HTMLUnknownElement';
    if (options.extends !== undefined && (isUnknown || isCustomElementName(localName))) {
      throw unsupported(`'${localName}' is not a built-in element.`);
    }
    if (this.isDefining) throw unsupported('Another element is being defined.');
    let definition: CustomDefinition;
    try {
      this.isDefining = true;
      definition = { window: this.window, name, localName, construct, constructionStack: [], ...readClass(construct) };
    } finally {
      this.isDefining = false;
    }
    customElementsInUse.any = true;
    this.definitions.set(name, definition);
    this.byConstructor.set(construct, definition);
    const awaited = this.awaited.get(name);
    if (awaited) this.window.world.apply(awaited.resolve, undefined, [construct]);
    this.awaited.delete(name);
    host.defineElement(
      this.window.id,
      name,
      localName,
      JSON.stringify(definition.observedAttributes),
      definition.formAssociated,
    );
  }

  get(name: string): object | undefined {
    return this.definitions.get(name)?.construct;
  }

  getName(construct: object): string | null {
    return this.byConstructor.get(construct)?.name ?? null;
  }

  whenDefined(name: string): Promise<object> {
    checkName(name);
    const { Promise: PagePromise } = this.window.world.builtIns;
    const construct = this.get(name);
    if (construct) return PagePromise.resolve(construct);
    if (!this.awaited.has(name)) this.awaited.set(name, PagePromise.withResolvers());
    return this.awaited.get(name)?.promise as Promise<object>;
  }

  upgrade(root: NodeImpl): void {
    if (root.nodeId) host.upgradeTree(root.nodeId);
  }

  /** https://html.spec.whatwg.org/#look-up-a-custom-element-definition */
  definitionFor({ elementName: { html }, nodeId }: ElementImpl): CustomDefinition | undefined {
    const definition = this.definitions.get(html) ?? this.definitions.get(host.isValue(nodeId) ?? '');
    return definition?.localName === html ? definition : undefined;
  }
}

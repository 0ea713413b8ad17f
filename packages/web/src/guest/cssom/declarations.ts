import { Impl } from '../bindings/impl.js';
import { ElementImpl } from '../dom/element.js';
import { host } from '../host.js';
import { WindowImpl } from '../html/window.js';
import { currentScope } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';

/** The build defines these. */
declare const CSS_PROPERTY_NAMES: readonly string[];
declare const COMPUTED_PROPERTY_NAMES: readonly string[];

/** From each name under which a property is an attribute, such as `fontSize` and `font-size`, to the property. */
const PROPERTIES = new Map<string, string>();
for (const property of CSS_PROPERTY_NAMES) {
  const camel = property.replace(/-([a-z])/g, (_, letter) => letter.toUpperCase());
  for (const name of [property, camel, camel.replace(/^Webkit/, 'webkit')]) PROPERTIES.set(name, property);
}

export const propertyOfAttribute = (name: string): string | undefined => PROPERTIES.get(name);

const canonical = (name: string) => (name.startsWith('--') ? name : name.toLowerCase());

export abstract class CSSStyleDeclarationImpl extends Impl {
  abstract cssText: string;

  get length(): number {
    return this.names().length;
  }

  get parentRule(): unknown {
    return null;
  }

  get cssFloat(): string {
    return this.read('float');
  }

  set cssFloat(value: string) {
    this.write('float', value, false);
  }

  item(index: number): string {
    return this.names()[index] ?? '';
  }

  getPropertyValue(name: string): string {
    return this.read(canonical(name));
  }

  getPropertyPriority(name: string): string {
    return this.priority(canonical(name));
  }

  setProperty(name: string, value: string, priority: string): void {
    if (value === '' || /^(important)?$/i.test(priority)) this.write(canonical(name), value, priority !== '');
  }

  removeProperty(name: string): string {
    const value = this.getPropertyValue(name);
    this.write(canonical(name), '', false);
    return value;
  }

  namedValue(name: string): string | undefined {
    const property = PROPERTIES.get(name);
    return property && this.read(property);
  }

  supportedNames(): string[] {
    return [...PROPERTIES.keys()].filter((name) => /^[a-z][^-]*$/.test(name));
  }

  setNamed(name: string, value: unknown): boolean {
    const property = PROPERTIES.get(name);
    if (property) this.write(property, value === null ? '' : `${value}`, false);
    return property !== undefined;
  }

  protected abstract names(): readonly string[];
  protected abstract read(property: string): string;
  protected abstract priority(property: string): string;
  protected abstract write(property: string, value: string, important: boolean): void;
}

/** The declarations of an element's `style` attribute or of a rule. */
export class DeclaredStyle extends CSSStyleDeclarationImpl {
  constructor(
    private readonly owner: Impl,
    private readonly ownerId: number,
  ) {
    super();
  }

  override get parentRule(): unknown {
    return this.owner instanceof ElementImpl ? null : this.owner;
  }

  get cssText(): string {
    return host.declarationText(this.ownerId);
  }

  set cssText(text: string) {
    host.setDeclarationText(this.ownerId, text);
  }

  protected names(): readonly string[] {
    return JSON.parse(host.declaredNames(this.ownerId));
  }

  protected read(property: string): string {
    return host.declaredValue(this.ownerId, property);
  }

  protected priority(property: string): string {
    return host.declaredPriority(this.ownerId, property);
  }

  protected write(property: string, value: string, important: boolean): void {
    host.declare(this.ownerId, property, value, important);
  }
}

export function computedNamesOf({ nodeId }: ElementImpl): readonly string[] {
  if (host.computedValue(nodeId, 'display') === '') return [];
  const custom = JSON.parse(host.customPropertyNames(nodeId));
  return custom.length > 0 ? [...COMPUTED_PROPERTY_NAMES, ...custom] : COMPUTED_PROPERTY_NAMES;
}

class ComputedStyle extends CSSStyleDeclarationImpl {
  constructor(
    private readonly element: ElementImpl,
    private readonly pseudo: string | null,
  ) {
    super();
  }

  get cssText(): string {
    return '';
  }

  set cssText(_text: string) {
    this.write();
  }

  protected names(): readonly string[] {
    return this.pseudo === '' ? [] : computedNamesOf(this.element);
  }

  protected read(property: string): string {
    return this.pseudo === '' ? '' : host.resolvedValue(this.element.nodeId, property, this.pseudo);
  }

  protected priority(): string {
    return '';
  }

  protected write(): void {
    throw domException('NoModificationAllowedError', 'Computed styles are read-only.');
  }
}

/** @idl HTMLElement SVGElement MathMLElement */
export class ElementInlineStyle extends ElementImpl {
  get style(): CSSStyleDeclarationImpl {
    return this.sameObject('style', () => new DeclaredStyle(this, this.nodeId));
  }
}

const PSEUDO_ELEMENT =
  /^(?::?:?(before|after|first-line|first-letter)|::(marker|placeholder|selection|backdrop|file-selector-button))$/i;

/** Null for the element itself, and empty for what is no pseudo-element. */
function pseudoElementOf(text: string): string | null {
  const match = PSEUDO_ELEMENT.exec(text);
  return match ? (match[1] ?? match[2]).toLowerCase() : text.startsWith(':') ? '' : null;
}

/** @idl Window */
export class WindowComputedStyle extends WindowImpl {
  getComputedStyle(element: ElementImpl, pseudo?: string | null): CSSStyleDeclarationImpl {
    return new ComputedStyle(element, pseudoElementOf(pseudo ?? ''));
  }
}

export class CSSImpl extends Impl {
  static supports(property: string, value?: string): boolean {
    return value === undefined ? host.supportsCondition(property) : host.supportsDeclaration(property, value);
  }

  static registerProperty(definition: {
    name: string;
    syntax: string;
    inherits: boolean;
    initialValue?: string;
  }): void {
    const { name, syntax, inherits, initialValue = null } = definition;
    host.registerProperty(currentScope().id, name, syntax, inherits, initialValue);
  }

  /** https://drafts.csswg.org/cssom/#serialize-an-identifier */
  static escape(text: string): string {
    const asCode = (character: string) => `\\${character.charCodeAt(0).toString(16)} `;
    const escaped = text.replace(/[^\w\u0080-\uffff-]/g, (c) =>
      c === '\0' ? '\ufffd' : c < ' ' || c === '\x7f' ? asCode(c) : `\\${c}`,
    );
    return text === '-' ? '\\-' : escaped.replace(/^(-?)(\d)/, (_, dash, digit) => dash + asCode(digit));
  }
}

// https://drafts.css-houdini.org/css-typed-om/#the-stylepropertymap
import { Impl } from '../bindings/impl.js';
import { computedNamesOf } from '../cssom/declarations.js';
import { CSSStyleRuleImpl } from '../cssom/rules.js';
import { ElementImpl } from '../dom/element.js';
import { host } from '../host.js';
import { CSSUnitValueImpl } from './numeric.js';
import { checkProperty, checkValue, LIST_VALUED, reify } from './reify.js';
import type { CSSStyleValueImpl } from './values.js';

export abstract class StylePropertyMapReadOnlyImpl extends Impl {
  get size(): number {
    return this.names().length;
  }

  get(name: string): CSSStyleValueImpl | undefined {
    return this.getAll(name)[0];
  }

  getAll(name: string): CSSStyleValueImpl[] {
    const property = checkProperty(name);
    const text = this.read(property);
    return text === '' ? [] : reify(property, text);
  }

  has(name: string): boolean {
    return this.read(checkProperty(name)) !== '';
  }

  pairs(): [string, CSSStyleValueImpl[]][] {
    return this.names().map((name) => [name, this.getAll(name)]);
  }

  protected abstract names(): readonly string[];
  protected abstract read(property: string): string;
}

class ComputedMap extends StylePropertyMapReadOnlyImpl {
  constructor(private readonly element: ElementImpl) {
    super();
  }

  protected names(): readonly string[] {
    return computedNamesOf(this.element);
  }

  protected read(property: string): string {
    return host.computedValue(this.element.nodeId, property);
  }
}

type Given = CSSStyleValueImpl | string;

/** A number that is out of a property's range is valid in a calculation. */
function textOf(property: string, value: Given): string {
  const isOutOfRange = value instanceof CSSUnitValueImpl && !host.supportsDeclaration(property, `${value}`);
  return checkValue(property, isOutOfRange ? `calc(${value})` : `${value}`);
}

export class StylePropertyMapImpl extends StylePropertyMapReadOnlyImpl {
  /** `owner` is an element or a rule, as the host numbers them. */
  constructor(private readonly owner: number) {
    super();
  }

  set(name: string, ...values: Given[]): void {
    const property = checkProperty(name);
    if (values.length !== 1 && !LIST_VALUED.test(property)) throw new TypeError(`'${property}' takes one value.`);
    host.declare(this.owner, property, values.map((value) => textOf(property, value)).join(', '), false);
  }

  append(name: string, ...values: Given[]): void {
    if (!LIST_VALUED.test(checkProperty(name))) throw new TypeError(`'${name}' takes no list.`);
    this.set(name, ...this.getAll(name), ...values);
  }

  delete(name: string): void {
    host.declare(this.owner, checkProperty(name), '', false);
  }

  clear(): void {
    host.setDeclarationText(this.owner, '');
  }

  protected names(): readonly string[] {
    return JSON.parse(host.declaredNames(this.owner));
  }

  protected read(property: string): string {
    return host.declaredValue(this.owner, property);
  }
}

/** @idl Element */
export class ElementStyleMap extends ElementImpl {
  computedStyleMap(): StylePropertyMapReadOnlyImpl {
    return this.sameObject('computedStyleMap', () => new ComputedMap(this));
  }
}

/** @idl HTMLElement SVGElement MathMLElement */
export class InlineStyleMap extends ElementImpl {
  get attributeStyleMap(): StylePropertyMapImpl {
    return this.sameObject('attributeStyleMap', () => new StylePropertyMapImpl(this.nodeId));
  }
}

/** @idl CSSStyleRule */
export class RuleStyleMap extends CSSStyleRuleImpl {
  get styleMap(): StylePropertyMapImpl {
    return this.part('styleMap', () => new StylePropertyMapImpl(this.handle));
  }
}

import type { Name } from '@lb/dom';
import { elementInterfaces } from '../../bridge/element-interfaces.js';
import { type Definition, definitionOf, definitions } from '../bindings/registry.js';

export { isCustomElementName } from '@lb/dom/custom-element-name';
export { HTML_NS, SVG_NS } from '../../bridge/element-interfaces.js';

let nameOfInterface: ReturnType<typeof elementInterfaces>;

export function indexElementInterfaces(): void {
  nameOfInterface = elementInterfaces(definitions.keys());
}

export function interfaceOfElement(name: Pick<Name, 'namespace' | 'local'>): Definition {
  return definitionOf(nameOfInterface(name));
}

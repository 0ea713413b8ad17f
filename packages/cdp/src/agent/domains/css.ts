import { computedPropertyNames, customPropertyNames, DeclarationBlock } from '@lb/css';
import { fail, type Protocol } from '../../protocol/types.js';
import type { Handlers } from '../call.js';

function describeStyle(cssText: string): Protocol.CSS.CSSStyle {
  const block = DeclarationBlock.parse(cssText, false);
  const cssProperties = Array.from({ length: block.length }, (_, index) => {
    const name = block.item(index);
    return { name, value: block.get(name), important: block.priority(name) !== '' };
  });
  return { cssProperties, shorthandEntries: [], cssText };
}

export const css: Handlers = {
  'CSS.getComputedStyleForNode'(address, session) {
    const { nodes } = session.agent;
    const element = nodes.findElement(session, address);
    const layout = nodes.layoutOf(element) ?? fail('Node is detached from document');
    const names = [...computedPropertyNames(), ...customPropertyNames(layout.style(element))];
    return {
      computedStyle: names.map((name) => ({ name, value: layout.resolvedValue(element, name) })),
      extraFields: { isAppearanceBase: false },
    };
  },
  'CSS.getInlineStylesForNode'(address, session) {
    const { nodes } = session.agent;
    return { inlineStyle: describeStyle(nodes.dom.attribute(nodes.findElement(session, address), 'style') ?? '') };
  },
};

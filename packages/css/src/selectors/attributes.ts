import { asciiLowerCase, type Dom, type NodeId, splitOnWhitespace } from '@lb/dom';
import type { AttributeSelector } from './selector.js';

function valueMatches({ operator }: AttributeSelector, value: string, wanted: string): boolean {
  switch (operator) {
    case '':
      return true;
    case '=':
      return value === wanted;
    case '~=':
      return value.includes(wanted) && splitOnWhitespace(value).includes(wanted);
    case '|=':
      return value === wanted || value.startsWith(`${wanted}-`);
    case '^=':
      return wanted !== '' && value.startsWith(wanted);
    case '$=':
      return wanted !== '' && value.endsWith(wanted);
    default:
      return wanted !== '' && value.includes(wanted);
  }
}

/** `isHtml` is of the document, whose kind decides where case matters. */
export function attributeMatches(dom: Dom, element: NodeId, selector: AttributeSelector, isHtml: boolean): boolean {
  const attributes = dom.attributes(element);
  const inHtml = isHtml && dom.tag(element) !== '';
  for (let i = 0; i < attributes.length; i++) {
    const { name, value } = attributes[i];
    const local = isHtml && !inHtml ? asciiLowerCase(name.local) : name.local;
    if (local !== (isHtml ? selector.lowerName : selector.name)) continue;
    if (selector.namespace !== undefined && name.namespace !== selector.namespace) continue;
    const caseless = selector.ignoreCase === 'always' || (inHtml && selector.ignoreCase === 'in-html');
    const found = caseless
      ? valueMatches(selector, asciiLowerCase(value), selector.lowerValue)
      : valueMatches(selector, value, selector.value);
    if (found) return true;
  }
  return false;
}

import { asciiLowerCase, type Dom, type Name, type NodeId, XML_NS, XMLNS_NS } from '@lb/dom';
import { fail } from '../bridge/op.js';

const VALID = {
  element: /^(?:[A-Za-z][^\0\t\n\f\r />]*|[:_\u0080-\uffff][\w.:\u0080-\uffff-]*)$/,
  attribute: /^[^\0\t\n\f\r /=>]+$/,
  prefix: /^[^\0\t\n\f\r />]+$/,
  doctype: /^[^\0\t\n\f\r >]*$/,
  target: /^[:_\p{L}\p{Nl}][:_.\u00b7\p{L}\p{N}\p{M}-]*$/u,
};

/** https://dom.spec.whatwg.org/#namespaces */
export function checkName(kind: keyof typeof VALID, name: string): string {
  return VALID[kind].test(name) ? name : fail('InvalidCharacterError', `'${name}' is not a valid ${kind} name.`);
}

/** https://dom.spec.whatwg.org/#validate-and-extract */
export function validateAndExtract(
  dom: Dom,
  written: string | null,
  qualified: string,
  kind: 'element' | 'attribute',
): Name {
  const namespace = written || null;
  const parts = qualified.split(':');
  const prefix = parts.length > 1 ? checkName('prefix', parts[0]) : null;
  const local = checkName(kind, parts[1] ?? qualified);
  const isXmlns = qualified === 'xmlns' || prefix === 'xmlns';
  if (
    (prefix !== null && namespace === null) ||
    (prefix === 'xml' && namespace !== XML_NS) ||
    isXmlns !== (namespace === XMLNS_NS)
  ) {
    fail('NamespaceError', `'${qualified}' cannot be in the namespace '${namespace}'.`);
  }
  return dom.names.get(local, namespace, prefix);
}

/** An HTML element in an HTML document takes attribute names in any case. */
export function foldAttributeName(dom: Dom, element: NodeId, name: string): string {
  return /[A-Z]/.test(name) && dom.tag(element) && dom.document(element).isHtml ? asciiLowerCase(name) : name;
}

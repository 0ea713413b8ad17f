import { type Dom, type NodeId, splitOnWhitespace } from '@lb/dom';
import { boolean, element, fail, nullable, oneOf, op, string } from '../bridge/op.js';

const tokensOf = (dom: Dom, id: NodeId, attribute: string) =>
  attribute === 'class' ? dom.classes(id) : splitOnWhitespace(dom.attribute(id, attribute) ?? '');

function validate(tokens: readonly string[]): void {
  if (tokens.includes('')) fail('SyntaxError', 'A token must not be empty.');
  const spaced = tokens.find((token) => /[\t\n\f\r ]/.test(token));
  if (spaced) fail('InvalidCharacterError', `The token '${spaced}' contains white space.`);
}

type Edit = 'add' | 'remove' | 'replace' | 'check';

export function editTokens(dom: Dom, id: NodeId, attribute: string, how: Edit, given: readonly string[]): void {
  validate(given);
  if (how === 'check') return;
  const old = tokensOf(dom, id, attribute);
  const replaced = (token: string) =>
    how === 'replace' ? (token === given[0] ? given[1] : token) : given.includes(token) ? [] : token;
  const tokens = new Set(how === 'add' ? [...old, ...given] : old.flatMap(replaced));
  if (tokens.size > 0 || dom.hasAttribute(id, attribute)) dom.setAttribute(id, attribute, [...tokens].join(' '));
}

export function toggleToken(dom: Dom, id: NodeId, attribute: string, token: string, force: boolean | null): boolean {
  const has = tokensOf(dom, id, attribute).includes(token);
  const wanted = force ?? !has;
  editTokens(dom, id, attribute, wanted === has ? 'check' : wanted ? 'add' : 'remove', [token]);
  return wanted;
}

/** https://dom.spec.whatwg.org/#interface-domtokenlist */
export const tokenOps = {
  hasToken: op([element, string, string], ({ dom }, id, attribute, token) =>
    tokensOf(dom, id, attribute).includes(token),
  ),
  editTokens: op(
    [element, string, oneOf('add', 'remove', 'replace', 'check'), string],
    ({ dom }, id, attribute, how, json) =>
      editTokens(dom, id, attribute, how, (JSON.parse(json) as unknown[]).map(String)),
  ),
  toggleToken: op([element, string, string, nullable(boolean)], ({ dom }, ...args) => toggleToken(dom, ...args)),
};

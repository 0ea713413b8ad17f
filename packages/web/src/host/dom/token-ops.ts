import { type Dom, type NodeId, splitOnWhitespace } from '@lb/dom';
import { element, fail, oneOf, op, string } from '../bridge/op.js';

const tokensOf = (dom: Dom, id: NodeId, attribute: string) =>
  attribute === 'class' ? dom.classes(id) : splitOnWhitespace(dom.attribute(id, attribute) ?? '');

function validate(tokens: readonly string[]): void {
  if (tokens.includes('')) fail('SyntaxError', 'A token must not be empty.');
  const spaced = tokens.find((token) => /[\t\n\f\r ]/.test(token));
  if (spaced) fail('InvalidCharacterError', `The token '${spaced}' contains white space.`);
}

/** https://dom.spec.whatwg.org/#interface-domtokenlist */
export const tokenOps = {
  hasToken: op([element, string, string], ({ dom }, id, attribute, token) =>
    tokensOf(dom, id, attribute).includes(token),
  ),
  editTokens: op(
    [element, string, oneOf('add', 'remove', 'replace', 'check'), string],
    ({ dom }, id, attribute, how, json) => {
      const given = (JSON.parse(json) as unknown[]).map(String);
      validate(given);
      if (how === 'check') return;
      const old = tokensOf(dom, id, attribute);
      const replaced = (token: string) =>
        how === 'replace' ? (token === given[0] ? given[1] : token) : given.includes(token) ? [] : token;
      const tokens = new Set(how === 'add' ? [...old, ...given] : old.flatMap(replaced));
      if (tokens.size > 0 || dom.hasAttribute(id, attribute)) dom.setAttribute(id, attribute, [...tokens].join(' '));
    },
  ),
};

import { asciiLowerCase } from '@lb/dom';
import { tokenTypes as T, tokenize } from 'css-tree/tokenizer';
import { LEGACY_PSEUDO_ELEMENTS } from '../selectors/pseudo-elements.js';
import type { Compound } from '../selectors/selector.js';
import { closerFor } from '../syntax/declarations.js';
import { parseTokens } from '../syntax/tokens.js';

/** Something that an element must have for a selector to match it. */
export interface SubjectKey {
  readonly kind: 'id' | 'class' | 'tag' | 'attribute';
  readonly name: string;
}

export interface SkimmedSelector extends SubjectKey {
  readonly pseudoElement: string;
}

/**
 * Finds the key of each selector in a list from its tokens alone, so that the many rules that no element could match
 * are never parsed. Null for a selector that must be parsed to tell.
 */
export function skimSelectors(text: string): (SkimmedSelector | null)[] {
  const skimmed: (SkimmedSelector | null)[] = [];
  let kind: SubjectKey['kind'] | '' = '';
  let name = '';
  let pseudoElement = '';
  let unclear = false;
  let depth = 0;
  let colons = 0;
  let afterDot = false;
  let atStart = true;
  const finish = () => {
    if (name.includes('\\')) name = parseTokens(kind === 'id' ? `#${name}` : name)[0].value;
    skimmed.push(kind && !unclear ? { kind, name: kind === 'tag' ? asciiLowerCase(name) : name, pseudoElement } : null);
    kind = name = pseudoElement = '';
    unclear = false;
    atStart = true;
  };
  tokenize(text, (type, start, end) => {
    if (type === T.Comment) return;
    if (depth > 0) {
      if (closerFor(type)) depth++;
      else if (type === T.RightParenthesis || type === T.RightSquareBracket || type === T.RightCurlyBracket) depth--;
      return;
    }
    const delimiter = type === T.Delim ? text[start] : '';
    if (type === T.Comma) return finish();
    if (type === T.WhiteSpace || delimiter === '>' || delimiter === '+' || delimiter === '~') {
      atStart = true;
      return;
    }
    if (atStart) kind = '';
    if (type === T.Hash) {
      kind = 'id';
      name = text.slice(start + 1, end);
    } else if (type === T.Ident && colons > 0) {
      const word = asciiLowerCase(text.slice(start, end));
      const isElement = colons > 1 || LEGACY_PSEUDO_ELEMENTS.has(word);
      unclear ||= word.includes('\\') || (isElement && pseudoElement !== '');
      if (isElement) pseudoElement = word;
    } else if (type === T.Ident && kind !== 'id') {
      kind = afterDot ? 'class' : 'tag';
      name = text.slice(start, end);
    } else if (delimiter === '|' || (type === T.Function && colons > 1)) unclear = true;
    if (closerFor(type)) depth++;
    colons = type === T.Colon ? colons + 1 : 0;
    afterDot = delimiter === '.';
    atStart = false;
  });
  finish();
  return skimmed;
}

/** An element that matches the compound has at least one of these keys. Null if it need have none. */
export function subjectKeys({ id, classes, lowerName, others }: Compound): SubjectKey[] | null {
  if (id) return [{ kind: 'id', name: id }];
  if (classes.length > 0) return [{ kind: 'class', name: classes[classes.length - 1] }];
  if (lowerName) return [{ kind: 'tag', name: lowerName }];
  for (const simple of others) {
    if (simple.kind === 'attribute') {
      const { lowerName: name, operator, ignoreCase, value } = simple;
      const isClass = name === 'class' && operator === '~=' && ignoreCase === 'never';
      return [isClass ? { kind: 'class', name: value } : { kind: 'attribute', name }];
    }
    const keys = simple.kind === 'is' ? simple.list.map(({ subject }) => subjectKeys(subject)) : [null];
    if (keys.every((key) => key !== null)) return keys.flat();
  }
  return null;
}

import { asciiLowerCase } from '@lb/dom';
import { keyHash } from '../cascade/ancestor-filter.js';
import { LEGACY_PSEUDO_ELEMENTS } from '../selectors/pseudo-elements.js';
import { bracketEnd } from '../syntax/scan.js';
import { parseTokens } from '../syntax/tokens.js';
import { ROOT_KEY, type SubjectKey } from './subject-keys.js';

export interface SkimmedSelector {
  /** What the subject must have; null if nothing. */
  readonly key: SubjectKey | null;
  readonly pseudoElement: string;
  /** For the ancestor filter: the ids and classes that ancestors must have. */
  readonly hashes: readonly number[];
}

const NO_HASHES: readonly number[] = [];
const ESCAPE = /\\(?:[\da-f]{1,6}\s?|[\s\S])?/iy;

function isNameCode(code: number): boolean {
  return (
    (code >= 97 && code <= 122) ||
    code === 45 ||
    code === 95 ||
    (code >= 48 && code <= 57) ||
    (code >= 65 && code <= 90) ||
    code >= 128
  );
}

function nameEnd(text: string, start: number): number {
  let at = start;
  while (at < text.length) {
    const code = text.charCodeAt(at);
    if (code === 92) {
      ESCAPE.lastIndex = at;
      ESCAPE.test(text);
      at = ESCAPE.lastIndex;
    } else if (isNameCode(code)) at++;
    else break;
  }
  return at;
}

function nameAt(text: string, start: number, end: number): string {
  const name = text.slice(start, end);
  return name.includes('\\') ? parseTokens(`#${name}`)[0].value : name;
}

/**
 * Reads off each selector in a list what it needs of an element and its ancestors, so that the many rules that match
 * nothing on a page are never parsed. Null for a selector that must be parsed to tell.
 */
export function skimSelectors(text: string): (SkimmedSelector | null)[] {
  const skimmed: (SkimmedSelector | null)[] = [];
  for (let at = 0; at <= text.length; at++) {
    let key: SubjectKey | null = null;
    let pseudoElement = '';
    let hashes = NO_HASHES;
    let unclear = false;
    /** The compound has more to it than a name, an id and classes, which may give a better key. */
    let hasMore = false;
    /** What has stood since the last compound: 0 for nothing, else a space or a combinator. */
    let gap = 0;
    while (at < text.length && text[at] !== ',') {
      const code = text.charCodeAt(at);
      if (code <= 32 || code === 62 || code === 43 || code === 126) {
        gap = Math.max(gap, code, 32);
        at++;
        continue;
      }
      if (gap !== 0) {
        if (key && key.kind !== 'tag' && (gap === 32 || gap === 62)) hashes = [...hashes, keyHash(key.kind, key.name)];
        key = null;
        hasMore = false;
        gap = 0;
      }
      const colons = code !== 58 ? 0 : text[at + 1] === ':' ? 2 : 1;
      const start = at + (colons || Number(code === 46 || code === 35));
      const end = nameEnd(text, start);
      if (colons > 0) {
        const name = asciiLowerCase(nameAt(text, start, end));
        const isElement = colons === 2 || LEGACY_PSEUDO_ELEMENTS.has(name);
        unclear ||= name.startsWith('host') || (isElement && (pseudoElement !== '' || text[end] === '('));
        if (isElement) pseudoElement = name;
        else if (name === 'root') key ??= ROOT_KEY;
      } else if (end > start && (key as SubjectKey | null)?.kind !== 'id') {
        const name = nameAt(text, start, end);
        key =
          code === 35
            ? { kind: 'id', name }
            : code === 46
              ? { kind: 'class', name }
              : { kind: 'tag', name: asciiLowerCase(name) };
      }
      const isBracket = code === 40 || code === 91;
      hasMore ||= isBracket || code === 38;
      // What stood before a bar was a namespace prefix. A slash starts a comment.
      if (code === 124) key = null;
      unclear ||= code === 47;
      at = isBracket ? bracketEnd(text, at) : Math.max(end, at + 1);
    }
    if (unclear && text.includes('/*'))
      return Array(parseTokens(text).filter(({ value }) => value === ',').length + 1).fill(null);
    skimmed.push(unclear || (!key && hasMore) ? null : { key, pseudoElement, hashes });
  }
  return skimmed;
}

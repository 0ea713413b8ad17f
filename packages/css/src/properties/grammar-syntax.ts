/** A parsed value definition: https://drafts.csswg.org/css-values/#value-defs */
export type Grammar =
  | { readonly kind: 'keyword' | 'literal'; readonly text: string }
  | { readonly kind: 'reference'; readonly name: string; readonly minimum: number }
  | { readonly kind: 'block'; readonly opener: string; readonly inner: Grammar }
  | { readonly kind: ' ' | '|' | '||' | '&&'; readonly terms: readonly Grammar[] }
  | {
      readonly kind: 'repeat';
      readonly term: Grammar;
      readonly min: number;
      readonly max: number;
      readonly comma: boolean;
    };

const LEVELS = ['|', '||', '&&', ' '] as const;
const PIECE = /<[^>]+>|'.'|\{\d+,?\d*\}|\|\||&&|[\w-]+\(?|\S/g;

export function parseGrammar(definition: string): Grammar {
  const pieces: string[] = definition.match(PIECE) ?? [];
  let at = 0;

  function group(level: number): Grammar {
    if (level === LEVELS.length) return multiplied(term());
    const kind = LEVELS[level];
    const terms: Grammar[] = [];
    if (kind === ' ') {
      while (at < pieces.length && ![']', ')', "']'", ...LEVELS].includes(pieces[at])) terms.push(group(level + 1));
    } else {
      do terms.push(group(level + 1));
      while (pieces[at] === kind && ++at);
    }
    return terms.length === 1 ? terms[0] : { kind, terms };
  }

  function term(): Grammar {
    const piece = pieces[at++];
    if (piece === '[' || piece === "'['" || piece.endsWith('(')) {
      const inner = group(0);
      at++;
      return piece === '[' ? inner : { kind: 'block', opener: piece.replaceAll("'", '').toLowerCase(), inner };
    }
    if (piece.startsWith('<')) {
      const [name, minimum] = piece.slice(1, -1).split(/ ?\[/);
      return { kind: 'reference', name, minimum: minimum ? Number.parseFloat(minimum) : -Infinity };
    }
    if (/^[\w-]/.test(piece)) return { kind: 'keyword', text: piece.toLowerCase() };
    return { kind: 'literal', text: piece.replaceAll("'", '') };
  }

  function multiplied(inner: Grammar): Grammar {
    const sign = pieces[at] ?? '';
    if (!/^([*+?#!]|\{\d.*)$/.test(sign)) return inner;
    at++;
    if (sign === '!') return multiplied(inner);
    const range = sign === '#' && /^\{\d/.test(pieces[at] ?? '') ? pieces[at++] : sign;
    const bounds = range.startsWith('{') ? range.slice(1, -1).split(',') : undefined;
    const min = bounds ? Number(bounds[0]) : Number(sign === '+' || sign === '#');
    const max = bounds ? Number(bounds.at(-1) || Infinity) : sign === '?' ? 1 : Infinity;
    return multiplied({ kind: 'repeat', term: inner, min, max, comma: sign === '#' });
  }

  return group(0);
}

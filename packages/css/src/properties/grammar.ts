import { isDelim, type Token, type Tokens, urlOf } from '../syntax/tokens.js';
import { quantityOf } from '../values/calc.js';
import { isColor } from '../values/color.js';
import { parseInteger, parseLength, parseNumber, parsePixels } from '../values/length.js';
import { INITIAL_VALUES } from './catalog.js';
import { GRAMMARS } from './generated/data.js';
import { type Grammar, parseGrammar } from './grammar-syntax.js';

/** What a grammar took a token for, where that changes how it is written. */
export type Role = 'keyword' | 'length' | 'number' | 'angle' | 'color';

export const CSS_WIDE_KEYWORDS: ReadonlySet<string> = new Set([
  'initial',
  'inherit',
  'unset',
  'revert',
  'revert-layer',
]);

const anyUnit = () => 1;
const isKind = (kind: string) => (token: Token, minimum: number) =>
  token.number >= minimum && quantityOf(token, anyUnit)?.kind === kind;
const isName = (token: Token) => token.type === 'ident' && !CSS_WIDE_KEYWORDS.has(token.keyword);

const TERMINALS = new Map<string, readonly [(token: Token, minimum: number) => boolean, Role?]>([
  ['length', [(token, minimum) => parsePixels(token, anyUnit, minimum) !== undefined, 'length']],
  ['length-percentage', [(token, minimum) => parseLength(token, anyUnit, minimum) !== undefined, 'length']],
  ['number', [(token, minimum) => parseNumber(token, anyUnit, minimum) !== undefined, 'number']],
  ['integer', [(token, minimum) => parseInteger(token, anyUnit, minimum) !== undefined, 'number']],
  ['color', [isColor, 'color']],
  ['percentage', [isKind('percentage')]],
  ['angle', [isKind('angle')]],
  ['time', [isKind('time')]],
  ['resolution', [isKind('resolution')]],
  ['zero', [(token) => token.type === 'number' && token.number === 0, 'angle']],
  ['flex', [(token) => token.type === 'dimension' && token.value === 'fr']],
  ['string', [(token) => token.type === 'string']],
  ['url', [(token) => token.type !== 'string' && urlOf(token) !== undefined]],
  ['ident', [isName]],
  ['custom-ident', [isName]],
  ['dashed-ident', [(token) => isName(token) && token.value.startsWith('--')]],
]);

let definitions: Map<string, Grammar | string> | undefined;

function grammarNamed(name: string): Grammar | undefined {
  definitions ??= new Map(Object.entries(JSON.parse(GRAMMARS) as Record<string, string>));
  const definition = definitions.get(name);
  if (typeof definition !== 'string') return definition;
  const grammar = parseGrammar(definition);
  definitions.set(name, grammar);
  return grammar;
}

const NOWHERE: readonly number[] = [];

/** Follows every reading of the tokens at once, as the set of places where each could end, so nothing backtracks. */
class Reader {
  constructor(
    private readonly tokens: Tokens,
    private readonly roles?: Map<Token, Role>,
  ) {}

  accepts(grammar: Grammar): boolean {
    return this.ends(grammar, 0).includes(this.tokens.length);
  }

  private ends(grammar: Grammar, at: number): readonly number[] {
    const token: Token | undefined = this.tokens[at];
    switch (grammar.kind) {
      case 'keyword':
        return token?.keyword === grammar.text ? this.take(at, 'keyword') : NOWHERE;
      case 'literal': {
        // A comma is left out when what it would separate is.
        const needless = grammar.text === ',' && (at === 0 || isDelim(this.tokens[at - 1], ','));
        if (needless || (grammar.text === ',' && !token)) return [at];
        return isDelim(token, grammar.text) && at + 1 < this.tokens.length ? [at + 1] : NOWHERE;
      }
      case 'reference': {
        const terminal = TERMINALS.get(grammar.name);
        if (terminal) return token && terminal[0](token, grammar.minimum) ? this.take(at, terminal[1]) : NOWHERE;
        const named = grammarNamed(grammar.name);
        return named ? this.ends(named, at) : NOWHERE;
      }
      case 'block': {
        const opener = token?.type === 'function' ? `${token.value}(` : token?.type;
        return opener === grammar.opener && new Reader(token.children, this.roles).accepts(grammar.inner)
          ? [at + 1]
          : NOWHERE;
      }
      case ' ':
        return grammar.terms.reduce<readonly number[]>((places, term) => this.advance(term, places), [at]);
      case '|':
        return grammar.terms.flatMap((term) => this.ends(term, at));
      case 'repeat':
        return this.repeated(grammar, at);
      default:
        return this.inAnyOrder(grammar.terms, at, grammar.kind === '&&');
    }
  }

  private take(at: number, role: Role | undefined): readonly number[] {
    if (role && (role !== 'length' || !this.roles?.has(this.tokens[at]))) this.roles?.set(this.tokens[at], role);
    return [at + 1];
  }

  private advance(term: Grammar, places: readonly number[]): readonly number[] {
    return places.length === 0 ? NOWHERE : [...new Set(places.flatMap((place) => this.ends(term, place)))];
  }

  private repeated({ term, min, max, comma }: Grammar & { kind: 'repeat' }, at: number): readonly number[] {
    const found = new Set(min === 0 ? [at] : []);
    let places: readonly number[] = [at];
    for (let count = 1; count <= max && places.length > 0; count++) {
      if (comma && count > 1)
        places = places.filter((place) => isDelim(this.tokens[place], ',')).map((place) => place + 1);
      places = this.advance(term, places).filter((place) => !found.has(place));
      if (count >= min) for (const place of places) found.add(place);
    }
    return [...found];
  }

  private inAnyOrder(terms: readonly Grammar[], at: number, all: boolean): readonly number[] {
    const every = 2 ** terms.length;
    const found = new Set<number>();
    // A state is a place and the set of terms used to reach it.
    const states = new Set([at * every]);
    for (const state of states) {
      const [place, used] = [Math.floor(state / every), state % every];
      if (all ? used === every - 1 : used > 0) found.add(place);
      terms.forEach((term, index) => {
        if (used & (1 << index)) return;
        for (const end of this.ends(term, place))
          if (all || end > place) states.add(end * every + (used | (1 << index)));
      });
    }
    return [...found];
  }
}

/** Whether the spec's grammar for a property allows a value. A few prefixed properties have none, and take anything. */
export function matchesGrammar(property: string, tokens: Tokens, roles?: Map<Token, Role>): boolean {
  if (tokens.length === 1 && property.endsWith('color') && isColor(tokens[0])) {
    roles?.set(tokens[0], 'color');
    return true;
  }
  // A few grammars lag behind Chromium's initial value.
  if (tokens.length === 1 && tokens[0].keyword === INITIAL_VALUES.get(property) && tokens[0].keyword !== '') {
    roles?.set(tokens[0], 'keyword');
    return true;
  }
  const grammar = grammarNamed(`'${property}'`);
  return !grammar || new Reader(tokens, roles).accepts(grammar);
}

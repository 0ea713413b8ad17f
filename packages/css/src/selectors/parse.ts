import { serializeIdentifier } from '../syntax/serialize.js';
import { isDelim, parseTokens, someToken, splitAt, type Token, type Tokens, withoutSpace } from '../syntax/tokens.js';
import { internedLowerCase, type Namespaces, parseAnPlusB, parseAttribute, qualifiedName } from './arguments.js';
import { customState, direction, language, NEVER, PSEUDO_CLASSES } from './pseudo-classes.js';
import { allowsPseudoClass, allowsPseudoElement, isPseudoElement, LEGACY_PSEUDO_ELEMENTS } from './pseudo-elements.js';
import {
  type Combinator,
  type ComplexSelector,
  type Compound,
  emptyCompound,
  type SelectorList,
  type SimpleSelector,
  serializeSelector,
} from './selector.js';

export interface SelectorContext {
  readonly namespaces?: Namespaces;
  /** What `&` stands for in a nested rule; `scope` directly inside `@scope`. */
  readonly parent?: SelectorList | 'scope';
  /** `@supports selector()` forgives nothing. */
  readonly strict?: boolean;
}

const ID = 1 << 20;
const CLASS = 1 << 10;
const TYPE = 1;
/** Matching recurses once for each compound. */
const MAX_COMPOUNDS = 1000;
/** Each level of nesting multiplies the size of a selector list. */
const MAX_SIZE = 10_000;

type Place = 'top' | 'argument' | 'relative';

/** A complex selector while it is read. */
interface Draft {
  subject: Compound;
  specificity: number;
  size: number;
  pseudoElement: string;
  slotted: Compound | null;
  part: ComplexSelector['part'];
  text: string;
}

const highest = (list: SelectorList) => list.reduce((most, selector) => Math.max(most, selector.specificity), 0);

const sizeOf = (list: SelectorList) => list.reduce((sum, selector) => sum + selector.size, 0);

function add(compound: Compound, simple: SimpleSelector): true {
  compound.others = [...compound.others, simple];
  return true;
}

function combinatorOf(token: Token | undefined): Combinator | undefined {
  return token?.type === 'delim' && '>+~'.includes(token.value) ? (token.value as Combinator) : undefined;
}

/** https://drafts.csswg.org/selectors/#grammar, with Chromium's lists of pseudo-classes and pseudo-elements. */
class SelectorParser {
  private insideHas = false;

  constructor(
    private readonly source: string,
    private readonly context: SelectorContext,
  ) {}

  list(tokens: Tokens, place: Place, forgiving = false): SelectorList | null {
    const list: ComplexSelector[] = [];
    for (const part of splitAt(tokens, ',')) {
      const selector = this.complex(part, place);
      if (selector) list.push(selector);
      else if (!forgiving) return null;
    }
    return list;
  }

  private complex(tokens: Tokens, place: Place): ComplexSelector | null {
    const subject = emptyCompound();
    const draft: Draft = { subject, specificity: 0, size: 0, pseudoElement: '', slotted: null, part: null, text: '' };
    let at = tokens[0]?.type === 'space' ? 1 : 0;
    const { parent } = this.context;
    let started = true;
    if (place === 'relative') add(subject, { kind: 'anchor' });
    else if (place === 'top' && parent && (combinatorOf(tokens[at]) || !this.namesParent(tokens))) {
      this.nesting(draft);
      if (parent === 'scope') draft.text = '';
    } else started = false;
    for (let count = 0; count < MAX_COMPOUNDS; count++) {
      if (started) {
        const combinator = combinatorOf(tokens[at]) ?? ' ';
        if (combinator !== ' ' && tokens[++at]?.type === 'space') at++;
        draft.text += (draft.text && ' ') + (combinator === ' ' ? '' : `${combinator} `);
        const left = draft.subject;
        draft.subject = emptyCompound();
        draft.subject.left = left;
        draft.subject.combinator = combinator;
      }
      started = true;
      at = this.compound(tokens, at, draft, place);
      if (at < 0 || ++draft.size > MAX_SIZE) return null;
      if (tokens[at]?.type === 'space') at++;
      if (at === tokens.length) return draft;
      if (draft.pseudoElement || draft.slotted || draft.part) return null;
    }
    return null;
  }

  private namesParent(tokens: Tokens): boolean {
    const inScope = this.context.parent === 'scope';
    return someToken(tokens, (token) => isDelim(token, '&') || (inScope && token.keyword === 'scope'));
  }

  private nesting(draft: Draft): void {
    const { parent } = this.context;
    const list = parent === 'scope' ? undefined : parent?.filter((selector) => !selector.pseudoElement);
    add(draft.subject, list ? { kind: 'is', list } : { kind: 'scope' });
    draft.specificity += list ? highest(list) : 0;
    draft.size += list ? sizeOf(list) : 0;
    draft.text += '&';
  }

  /** Returns where the compound ends, or -1. */
  private compound(tokens: Tokens, start: number, draft: Draft, place: Place): number {
    const { namespaces } = this.context;
    const { subject } = draft;
    const type = qualifiedName(tokens, start, namespaces);
    if (type === null) return -1;
    let at = type?.next ?? start;
    subject.namespace = type?.prefixed ? type.namespace : type || place === 'top' ? namespaces?.get('') : undefined;
    const prefix = type?.prefixed && type.namespace !== namespaces?.get('') ? type.prefixText : '';
    if (type?.name) {
      subject.name = type.name;
      subject.lowerName = internedLowerCase(type.name);
      draft.specificity += TYPE;
      draft.text += prefix + serializeIdentifier(type.name);
    } else if (type && (prefix || !tokens[at] || tokens[at].type === 'space' || combinatorOf(tokens[at]))) {
      draft.text += `${prefix}*`;
    }
    for (; at < tokens.length && tokens[at].type !== 'space' && !combinatorOf(tokens[at]); at++) {
      const token = tokens[at];
      if (isDelim(token, ':')) {
        const double = isDelim(tokens[++at], ':');
        const name = tokens[double ? ++at : at];
        if (name?.type !== 'ident' && name?.type !== 'function') return -1;
        const isElement = double || LEGACY_PSEUDO_ELEMENTS.has(name.keyword);
        if (!(isElement ? place === 'top' && this.pseudoElement(name, draft) : this.pseudoClass(name, draft)))
          return -1;
      } else if (draft.pseudoElement || draft.slotted || draft.part) return -1;
      else if (isDelim(token, '.') && tokens[at + 1]?.type === 'ident') {
        const name = tokens[++at].value;
        subject.classes = [...subject.classes, name];
        draft.specificity += CLASS;
        draft.text += `.${serializeIdentifier(name)}`;
      } else if (token.type === 'hash' && !/^#(-?\d|-$)/.test(this.source.slice(token.start, token.end))) {
        if (subject.id) add(subject, { kind: 'id', name: token.value });
        else subject.id = token.value;
        draft.specificity += ID;
        draft.text += `#${serializeIdentifier(token.value)}`;
      } else if (token.type === '[') {
        const attribute = parseAttribute(token.children, namespaces);
        if (!attribute) return -1;
        add(subject, attribute[0]);
        draft.specificity += CLASS;
        draft.text += attribute[1];
      } else if (isDelim(token, '&')) this.nesting(draft);
      else return -1;
    }
    return at === start ? -1 : at;
  }

  private compoundArgument(token: Token, draft: Draft): Compound | null {
    const argument = this.complex(token.children, 'argument');
    if (!argument || argument.subject.left) return null;
    draft.specificity += argument.specificity;
    draft.text += `(${argument.text})`;
    return argument.subject;
  }

  private pseudoElement(token: Token, draft: Draft): boolean {
    const functional = token.type === 'function';
    const name = token.keyword || token.value;
    const previous = lastPseudoElement(draft);
    if (previous && !allowsPseudoElement(previous, name)) return false;
    draft.specificity += TYPE;
    draft.text += `::${name}`;
    if (functional && name === 'slotted') {
      draft.slotted = this.compoundArgument(token, draft);
      return draft.slotted !== null;
    }
    const inner = withoutSpace(token.children);
    if (functional) draft.text += `(${this.source.slice(inner[0]?.start, inner.at(-1)?.end)})`;
    if (functional && inner.length === 0) return false;
    if (functional && name === 'part') {
      draft.part = { names: inner.map((part) => part.value), state: emptyCompound() };
      return inner.every((part) => part.type === 'ident');
    }
    draft.pseudoElement = draft.pseudoElement ? `${draft.pseudoElement}::${name}` : name;
    return (
      isPseudoElement(name, functional) && !(this.context.strict && /^-webkit-(?!scrollbar|input|slider)/.test(name))
    );
  }

  private pseudoClass(token: Token, draft: Draft): boolean {
    const name = token.keyword || token.value;
    const previous = lastPseudoElement(draft);
    if (previous && !allowsPseudoClass(previous, name)) return false;
    const target = draft.part?.state ?? draft.subject;
    // The parts of controls that take such states have no boxes here.
    if (draft.pseudoElement) add(target, { kind: 'pseudo-class', pseudoClass: NEVER });
    draft.text += `:${name}`;
    if (token.type === 'function') return this.functional(token, draft, target);
    draft.specificity += CLASS;
    if (name === 'scope') return add(target, { kind: 'scope' });
    if (name === 'host') return add(target, { kind: 'host', argument: null });
    const pseudoClass = PSEUDO_CLASSES.get(name);
    if (pseudoClass) return add(target, { kind: 'pseudo-class', pseudoClass });
    const edge = /^(first|last|only)-(child|of-type)$/.exec(name);
    if (!edge) return false;
    const ofType = edge[2] === 'of-type';
    if (edge[1] !== 'last') add(target, { kind: 'nth', step: 0, offset: 1, fromEnd: false, ofType, of: null });
    if (edge[1] !== 'first') add(target, { kind: 'nth', step: 0, offset: 1, fromEnd: true, ofType, of: null });
    return true;
  }

  private functional(token: Token, draft: Draft, target: Compound): boolean {
    const { value: name, children } = token;
    if (['is', 'where', 'not', 'has', '-webkit-any'].includes(name)) {
      const { insideHas } = this;
      if (name === 'has' && insideHas) return false;
      this.insideHas ||= name === 'has';
      const forgiving = (name === 'is' || name === 'where') && !this.context.strict;
      const list = this.list(children, name === 'has' ? 'relative' : 'argument', forgiving);
      this.insideHas = insideHas;
      if (!list) return false;
      draft.specificity += name === 'where' ? 0 : name === '-webkit-any' ? CLASS : highest(list);
      draft.size += sizeOf(list);
      draft.text += `(${serializeSelector(list)})`;
      return add(target, { kind: name === 'not' || name === 'has' ? name : 'is', list });
    }
    draft.specificity += CLASS;
    if (name === 'host' || name === 'host-context') {
      const argument = this.compoundArgument(token, draft);
      return argument !== null && add(target, { kind: name, argument });
    }
    const nth = /^nth-(last-)?(child|of-type)$/.exec(name);
    if (nth) {
      const ofType = nth[2] === 'of-type';
      const split = ofType ? -1 : children.findIndex((child) => child.keyword === 'of');
      const formula = parseAnPlusB(this.source, split < 0 ? children : children.slice(0, split));
      const of = split < 0 ? null : this.list(children.slice(split + 1), 'argument');
      if (!formula || (split >= 0 && !of)) return false;
      draft.specificity += of ? highest(of) : 0;
      draft.size += of ? sizeOf(of) : 0;
      draft.text += `(${formula.text}${of ? ` of ${serializeSelector(of)}` : ''})`;
      return add(target, { kind: 'nth', step: formula.step, offset: formula.offset, fromEnd: !!nth[1], ofType, of });
    }
    const [word, ...rest] = withoutSpace(children);
    if (word?.type !== 'ident' || (rest.length > 0 && name !== 'active-view-transition-type')) return false;
    draft.text += `(${serializeIdentifier(word.value)})`;
    if (name === 'lang') return add(target, { kind: 'pseudo-class', pseudoClass: language(word.value) });
    if (name === 'dir') return add(target, { kind: 'pseudo-class', pseudoClass: direction(word.keyword) });
    if (name === 'state') return add(target, { kind: 'pseudo-class', pseudoClass: customState(word.value) });
    return name === 'active-view-transition-type' && add(target, { kind: 'pseudo-class', pseudoClass: NEVER });
  }
}

function lastPseudoElement({ pseudoElement, slotted, part }: Draft): string {
  return pseudoElement || (slotted ? 'slotted' : part ? 'part' : '');
}

export function parseSelectorIn(text: string, context: SelectorContext): SelectorList | null {
  return new SelectorParser(text, context).list(parseTokens(text, true), 'top');
}

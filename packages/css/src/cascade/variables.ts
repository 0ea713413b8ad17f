import { isSubstitution } from '../properties/specified.js';
import { boundedCache } from '../syntax/bounded-cache.js';
import { isDelim, parseTokens, type Tokens } from '../syntax/tokens.js';
import { matchesSyntax } from '../values/syntax.js';

/** What `@property` or `CSS.registerProperty` says of a custom property. */
export interface Registration {
  readonly syntax: string;
  readonly inherits: boolean;
  readonly initial: string | undefined;
}

type Template = readonly (string | { readonly name: string; readonly fallback: Template | null })[];

/** A value that grows past this, as one that doubles at each step does, is invalid. */
const MAX_LENGTH = 1 << 20;
const ZERO_ENVIRONMENT = /^(safe-area-(max-)?inset|keyboard-inset)-/;

function templateOf(text: string, tokens: Tokens): Template {
  const pieces: Template[number][] = [];
  let done = tokens[0]?.start ?? 0;
  const visit = (list: Tokens) => {
    for (const token of list) {
      if (!isSubstitution(token)) {
        visit(token.children);
        continue;
      }
      const comma = token.children.findIndex((child) => isDelim(child, ','));
      const fallback = comma < 0 ? null : templateOf(text, token.children.slice(comma + 1));
      pieces.push(text.slice(done, token.start), { name: token.children[0]?.value ?? '', fallback });
      done = token.end;
      // What follows must stay a token of its own: `var(--n)px` is no length.
      if (/[\w%.(-]/.test(text[done] ?? '')) pieces.push('/**/');
    }
  };
  visit(tokens);
  pieces.push(text.slice(done, tokens.at(-1)?.end ?? 0));
  return pieces;
}

const parseTemplate = boundedCache(10_000, (text) => templateOf(text, parseTokens(text)));

/** The custom properties of an element. Each is worked out when first read, since a page may declare thousands. */
export class Variables {
  private known: Map<string, string | undefined> | undefined;
  private heir: Variables | undefined;

  constructor(
    private readonly registry: ReadonlyMap<string, Registration>,
    private readonly parent: Variables | null = null,
    private readonly declared: readonly ReadonlyMap<string, string>[] = [],
  ) {}

  /** The variables of a child that declares these. */
  child(declared: readonly ReadonlyMap<string, string>[]): Variables {
    if (declared.length > 0) return new Variables(this.registry, this, declared);
    if (this.declared.length === 0 || this.registry.size === 0) return this;
    this.heir ??= new Variables(this.registry, this);
    return this.heir;
  }

  get(name: string): string | undefined {
    this.known ??= new Map();
    const known = this.known.get(name);
    if (known !== undefined || this.known.has(name)) return known;
    // A reference back to this name now finds nothing, which ends a cycle.
    this.known.set(name, undefined);
    const value = this.resolve(name);
    this.known.set(name, value);
    return value;
  }

  names(): string[] {
    const names = new Set(this.registry.keys());
    for (let level: Variables | null = this; level; level = level.parent) {
      for (const declared of level.declared) for (const name of declared.keys()) names.add(name);
    }
    return [...names].filter((name) => this.get(name) !== undefined);
  }

  /** Undefined if a variable is missing and has no fallback. */
  substitute(text: string): string | undefined {
    return this.fill(parseTemplate(text));
  }

  private resolve(name: string): string | undefined {
    const registration = this.registry.get(name);
    let text: string | undefined;
    for (let i = 0; i < this.declared.length && text === undefined; i++) text = this.declared[i].get(name);
    if (text === 'initial') return registration?.initial;
    if (text !== undefined && !/^(inherit|unset|revert|revert-layer)$/.test(text)) {
      const value = /(var|env)\(/i.test(text) ? this.substitute(text) : text;
      if (!registration || (value !== undefined && matchesSyntax(registration.syntax, value))) return value;
    }
    const inherits = text === 'inherit' || registration?.inherits !== false;
    return inherits && this.parent ? this.parent.get(name) : registration?.initial;
  }

  private fill(template: Template): string | undefined {
    let text = '';
    for (const piece of template) {
      if (typeof piece === 'string') {
        text += piece;
        continue;
      }
      const found = piece.name.startsWith('--')
        ? this.get(piece.name)
        : ZERO_ENVIRONMENT.test(piece.name)
          ? '0px'
          : undefined;
      const value = found ?? (piece.fallback ? this.fill(piece.fallback) : undefined);
      if (value === undefined || text.length + value.length > MAX_LENGTH) return undefined;
      text += value;
    }
    return text;
  }
}

import { canonicalName, isCustomProperty, longhandsOf } from '../properties/catalog.js';
import { typedTargets } from '../properties/longhand.js';
import { parseValue, type Specified } from '../properties/specified.js';
import type { Longhand } from '../properties/table.js';
import { boundedCache } from '../syntax/bounded-cache.js';
import { type RawDeclaration, splitDeclarations } from '../syntax/declarations.js';

export type Origin = 'default' | 'hint' | 'author' | 'inline';

/** One declaration's effect on one typed longhand. */
export interface Setting {
  /** The longhand as declared, which may be a logical one. */
  readonly name: string;
  readonly targets: readonly [ltr: Longhand, rtl: Longhand];
  /** Null while the value waits for variables. */
  readonly specified: Specified | null;
  readonly declaration: RawDeclaration;
  readonly block: Block;
}

const typedLonghandsOf = boundedCache(2000, (name) => longhandsOf(name).filter((longhand) => typedTargets(longhand)));

/** The normal or the important declarations of a block. They stand at one place in the cascade. */
export class Declarations {
  /** With canonical names, and without custom properties. */
  readonly list: RawDeclaration[] = [];
  variables: Map<string, string> | null = null;
  private typed: Setting[] | undefined;
  private typedInQuirks = false;

  constructor(readonly block: Block) {}

  /** Values are parsed here, the first time that a rule applies to something, and only those that layout reads. */
  settings(quirks: boolean): readonly Setting[] {
    if (this.typed && this.typedInQuirks === quirks) return this.typed;
    const { block } = this;
    const settings: Setting[] = [];
    for (const declaration of this.list) {
      const longhands = typedLonghandsOf(declaration.name);
      const parsed = longhands.length > 0 ? parseValue(declaration.name, declaration.value, quirks) : null;
      if (parsed === null) continue;
      for (const name of longhands) {
        const specified = parsed === 'pending' ? null : (parsed.get(name) as Specified);
        settings.push({ name, targets: typedTargets(name) as Setting['targets'], specified, declaration, block });
      }
    }
    this.typed = settings;
    this.typedInQuirks = quirks;
    return settings;
  }
}

/** The declarations of a rule or an attribute. */
export class Block {
  readonly normal: Declarations | null = null;
  readonly important: Declarations | null = null;

  /** `layer` tells blocks apart for `revert-layer`. */
  constructor(
    text: string,
    readonly origin: Origin,
    readonly layer: string = origin,
  ) {
    for (const declaration of splitDeclarations(text)) {
      const name = canonicalName(declaration.name);
      if (!name) continue;
      if (declaration.important) this.important ??= new Declarations(this);
      else this.normal ??= new Declarations(this);
      const half = (declaration.important ? this.important : this.normal) as Declarations;
      if (isCustomProperty(name)) {
        half.variables ??= new Map();
        half.variables.set(name, declaration.value);
      } else half.list.push(name === declaration.name ? declaration : { ...declaration, name });
    }
  }
}

export const inlineBlock = boundedCache(5000, (text) => new Block(text, 'inline'));
export const hintBlock = boundedCache(2000, (text) => new Block(text, 'hint'));
export const animatedBlock = boundedCache(500, (text) => new Block(text, 'author', 'animation'));

import type { QueryContainer } from '../conditions/container.js';
import { type Field, LONGHANDS, type Longhand, type ParsedValues } from '../properties/table.js';
import type { Rule } from '../sheets/rule.js';
import type { Tokens } from '../syntax/tokens.js';
import type { Viewport } from '../values/units.js';
import type { RuleNode } from './rule-tree.js';
import type { Variables } from './variables.js';
import type { WebFonts } from './web-fonts.js';

export type PseudoElement = 'before' | 'after' | 'marker' | (string & {});

/** What all the styles of a document depend on. */
export interface Environment {
  readonly viewport: Viewport;
  readonly quirks: boolean;
  readonly rootRules: RuleNode;
  webFonts: WebFonts | undefined;
  keyframes(name: string): Rule | undefined;
  /** The declarations of a `@position-try` rule. */
  positionTry(name: string): string | undefined;
  /** How many styles have been computed, as opposed to shared. */
  computed: number;
}

/** How a style came about. It is private to `@lb/css`. */
export interface StyleSource {
  readonly environment: Environment;
  readonly parent: ComputedStyle | null;
  readonly rules: RuleNode;
  readonly variables: Variables;
  /** The root element's style. */
  root: ComputedStyle | null;
  /** The font size as a multiple of `medium`, or 0 once a length has fixed it. Monospace has a smaller `medium`. */
  fontScale: number;
  /** The style of the nearest inclusive ancestor that is a size container. */
  containerStyle: ComputedStyle | null;
  readonly container: QueryContainer | null;
  /** Its own `zoom` times those of its ancestors. */
  zoom: number;
  /** Where that is not 1, the style before its lengths were scaled. */
  unzoomed: ComputedStyle | null;
  /** The values that have anchor functions. */
  anchored: Map<Longhand, Tokens> | null;
  /** The styles computed from this one, for siblings and cousins to share. */
  children: Map<RuleNode, ComputedStyle> | undefined;
}

export interface WritableStyle extends Omit<ParsedValues, 'fontSize' | 'fontWeight' | 'float' | 'clear'> {
  fontSize: number;
  fontWeight: number;
  float: 'none' | 'left' | 'right';
  clear: 'none' | 'left' | 'right' | 'both';
  /** The declared display was inline-level, which decides where a positioned box would have been. */
  inlineOrigin: boolean;
  /** The top and bottom margins come from the default sheet, so quirks mode may drop them. */
  defaultMarginTop: boolean;
  defaultMarginBottom: boolean;
  source: StyleSource;
  /** A place for layout to keep what it derives from a style, so that boxes share it. */
  derived: unknown;
}

/** Typed values of the properties that decide boxes and visibility. Elements with equal styles often share one. */
export type ComputedStyle = Readonly<WritableStyle>;

/** A copy with other values, which nothing inherits from. */
export function withValues(style: ComputedStyle, values: Partial<ComputedStyle>): ComputedStyle {
  return { ...style, ...values, derived: null };
}

function sameValue(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (a instanceof Map) return b instanceof Map && sameValue([...a], [...b]);
  const [first, second] = [Object.values(a), Object.values(b)];
  return first.length === second.length && first.every((value, index) => sameValue(value, second[index]));
}

const FIELDS = [...LONGHANDS.values()].map(({ field }) => field);

/** The typed properties whose values differ. */
export function differences(a: ComputedStyle, b: ComputedStyle): Field[] {
  // Styles have their fields in one order, and reading all values at once is far quicker than reading each by name.
  const [first, second] = [Object.values(a), Object.values(b)];
  return FIELDS.filter((_, index) => first[index] !== second[index] && !sameValue(first[index], second[index]));
}

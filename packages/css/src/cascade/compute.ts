import type { QueryContainer } from '../conditions/container.js';
import { Anchored } from '../properties/anchor-values.js';
import { physicalName } from '../properties/catalog.js';
import { initialTokens } from '../properties/longhand.js';
import type { Specified } from '../properties/specified.js';
import { type Field, LONGHANDS, type Longhand, type ParsedValues } from '../properties/table.js';
import { resolveLength } from '../values/length.js';
import type { UnitResolver } from '../values/units.js';
import { adjust } from './adjust.js';
import { rulesAfterAnimations } from './animation.js';
import { type Declarations, hintBlock, type Setting } from './block.js';
import type { ComputedStyle, Environment, WritableStyle } from './computed-style.js';
import { substituted } from './declared.js';
import { unitsOf } from './relative-units.js';
import type { RuleNode } from './rule-tree.js';
import { type Registration, Variables } from './variables.js';
import { zoomed } from './zoom.js';

type Values = Record<Field, unknown>;

const INHERITED_FIELDS = [...LONGHANDS.values()].filter(({ inherited }) => inherited).map(({ field }) => field);
const SIZE_KEYWORDS = ['xx-small', 'x-small', 'small', 'medium', 'large', 'x-large', 'xx-large', 'xxx-large'];
const KEYWORD_SIZES = [9, 10, 13, 16, 18, 24, 32, 48];
const MONOSPACE_KEYWORD_SIZES = [9, 10, 12, 13, 16, 20, 26, 39];
const MAX_FONT_SIZE = 10_000;
const MIN_ZOOM = 1e-3;

let template: WritableStyle | undefined;

/** Every style is a copy of this one, so that all have one shape. */
function initialValues(): WritableStyle {
  if (template) return template;
  const keys = [...LONGHANDS.values()].map(({ field }): string => field);
  keys.push('inlineOrigin', 'defaultMarginTop', 'defaultMarginBottom', 'source', 'derived');
  // An object that gained this many fields one by one would be a hash table. One from JSON is not.
  const values = JSON.parse(`{${keys.map((key) => `"${key}":null`).join()}}`);
  for (const { name, field, type } of LONGHANDS.values()) values[field] = type.parse(initialTokens(name), () => 1);
  template = Object.assign(values, {
    fontSize: 16,
    inlineOrigin: true,
    defaultMarginTop: false,
    defaultMarginBottom: false,
  });
  return template as WritableStyle;
}

const blankStyle = (): WritableStyle => ({ ...initialValues() });

/** What the root element inherits from. */
export function initialStyle(environment: Environment, registry: ReadonlyMap<string, Registration>): ComputedStyle {
  const style = blankStyle();
  style.source = {
    environment,
    parent: null,
    rules: environment.rootRules,
    variables: new Variables(registry),
    root: null,
    fontScale: 1,
    containerStyle: null,
    container: null,
    zoom: 1,
    unzoomed: null,
    anchored: null,
    children: undefined,
  };
  return style;
}

const mediumSize = (style: ComputedStyle) => (style.fontFamily.text === 'monospace' ? 13 : 16);

function setFontSize(
  style: WritableStyle,
  parent: ComputedStyle,
  value: ParsedValues['fontSize'],
  inEms: boolean,
): void {
  const step = typeof value === 'string' ? SIZE_KEYWORDS.indexOf(value) : -1;
  let size: number;
  if (step >= 0) size = (mediumSize(style) === 13 ? MONOSPACE_KEYWORD_SIZES : KEYWORD_SIZES)[step];
  else if (typeof value !== 'string') size = Math.max(0, resolveLength(value, parent.fontSize));
  else size = parent.fontSize * (value === 'larger' ? 1.2 : value === 'smaller' ? 1 / 1.2 : 1);
  const followsParent = (inEms || typeof value !== 'number') && parent.fontSize > 0;
  const inheritedScale = followsParent ? (parent.source.fontScale * size) / parent.fontSize : 0;
  style.source.fontScale = step >= 0 ? size / mediumSize(style) : inheritedScale;
  style.fontSize = Math.min(size, MAX_FONT_SIZE);
  if (step < 0) followMedium(style, parent);
}

function followMedium(style: WritableStyle, parent: ComputedStyle): void {
  const { fontScale } = style.source;
  if (fontScale > 0 && mediumSize(style) !== mediumSize(parent)) style.fontSize = fontScale * mediumSize(style);
}

function relativeWeight(value: 'bolder' | 'lighter', inherited: number): number {
  if (value === 'bolder') return inherited < 350 ? 400 : inherited < 550 ? 700 : 900;
  return inherited < 550 ? 100 : inherited < 750 ? 400 : 700;
}

function apply(style: WritableStyle, parent: ComputedStyle, setting: Setting, units: UnitResolver): void {
  const target =
    style.writingMode === 'horizontal-tb'
      ? setting.targets[style.direction === 'rtl' ? 1 : 0]
      : (LONGHANDS.get(physicalName(setting.name, style)) as Longhand);
  const { field, type, inherited } = target;
  const specified: Specified | null = setting.specified ?? substituted(style, setting.declaration, setting.name);
  let value = specified?.constant;
  if (value === undefined && specified && !specified.wide) value = type.parse(specified.tokens, units);
  if (value instanceof Anchored) {
    style.source.anchored = (style.source.anchored ?? new Map()).set(target, value.tokens);
    value = value.fallback;
  } else style.source.anchored?.delete(target);
  if (value === undefined) {
    const inherits = specified?.wide === 'inherit' || (inherited && specified?.wide !== 'initial');
    if (field === 'fontSize') setFontSize(style, parent, inherits ? parent.fontSize : 'medium', true);
    else (style as Values)[field] = (inherits ? parent : initialValues())[field];
  } else if (field === 'fontSize') {
    setFontSize(style, parent, value as ParsedValues['fontSize'], specified?.tokens[0].value === 'em');
  } else if (value === 'bolder' || value === 'lighter') style.fontWeight = relativeWeight(value, parent.fontWeight);
  else (style as Values)[field] = value;
  if (field === 'marginTop') style.defaultMarginTop = setting.block.origin === 'default';
  else if (field === 'marginBottom') style.defaultMarginBottom = setting.block.origin === 'default';
}

function compute(parent: ComputedStyle, rules: RuleNode, container: QueryContainer | null): ComputedStyle {
  const { environment, variables, root, fontScale, containerStyle, zoom } = parent.source;
  const inherited = parent.source.unzoomed ?? parent;
  const winners = rules.winners(environment.quirks);
  const style = blankStyle();
  environment.computed++;
  for (const field of INHERITED_FIELDS) (style as Values)[field] = inherited[field];
  style.source = {
    environment,
    parent,
    rules,
    variables: variables.child(winners.variables),
    root: root ?? style,
    fontScale,
    containerStyle: container ? style : containerStyle,
    container,
    zoom,
    unzoomed: null,
    anchored: null,
    children: undefined,
  };
  const units = unitsOf(style);
  for (const setting of winners.early) apply(style, inherited, setting, units);
  if (winners.early.at(-1)?.targets[0].field !== 'fontSize') followMedium(style, inherited);
  for (const setting of winners.late) apply(style, inherited, setting, units);
  adjust(style, parent);
  if (style.zoom !== 1) style.source.zoom = Math.max(MIN_ZOOM, Math.min(zoom * style.zoom, 1 / MIN_ZOOM));
  return style.source.zoom === 1 ? style : zoomed(style);
}

/** The one style of all the children of `parent` that match these rules. */
export function sharedStyle(parent: ComputedStyle, rules: RuleNode): ComputedStyle {
  parent.source.children ??= new Map();
  let style = parent.source.children.get(rules);
  if (style === undefined) {
    style = compute(parent, rules, null);
    const settled = style.animationName.length > 0 ? rulesAfterAnimations(style) : rules;
    if (settled !== rules) style = compute(parent, settled, null);
    parent.source.children.set(rules, style);
  }
  return style;
}

/** A container's descendants depend on its size, so it needs a style that nothing shares. */
export function containerStyle(shared: ComputedStyle, container: QueryContainer): ComputedStyle {
  return compute(shared.source.parent as ComputedStyle, shared.source.rules, container);
}

/** The style of a box that no element generates. Given a style in place of declarations, it is made as that one was. */
export function anonymousStyle(parent: ComputedStyle, model: string | ComputedStyle): ComputedStyle {
  const { rootRules } = parent.source.environment;
  return sharedStyle(
    parent,
    typeof model === 'string' ? rootRules.with(hintBlock(model).normal as Declarations) : model.source.rules,
  );
}

/** A style with some declarations that beat all its own. */
export function overriddenStyle({ source }: ComputedStyle, declarations: string): ComputedStyle {
  return sharedStyle(source.parent as ComputedStyle, source.rules.with(hintBlock(declarations).normal as Declarations));
}

// https://drafts.csswg.org/web-animations-1/#the-effect-value-of-a-keyframe-animation-effect
import { unanimatedStyle } from '../cascade/animation.js';
import type { ComputedStyle } from '../cascade/computed-style.js';
import { serializeComputed } from '../cssom/computed-value.js';
import { canonicalName, isCustomProperty, longhandsOf } from '../properties/catalog.js';
import { splitDeclarations } from '../syntax/declarations.js';
import { parseTokens } from '../syntax/tokens.js';
import { ease } from './easing.js';
import { interpolate } from './interpolate.js';

export interface Keyframe {
  readonly offset: number;
  /** Of the way to the next one. */
  readonly easing: string;
  readonly declarations: string;
}

const OF_KEYFRAME = /^(animation|transition)\b/;

/** The longhands that a property stands for; none if it is unknown. */
export function longhandsNamed(property: string): readonly string[] {
  const name = canonicalName(property);
  return name ? longhandsOf(name) : [];
}

/** In order. Undefined if no `@keyframes` has the name. `easing` is for those that give none. */
export function keyframesNamed({ source }: ComputedStyle, name: string, easing: string): Keyframe[] | undefined {
  const rule = source.environment.keyframes(name);
  if (!rule) return undefined;
  const keyframes = (rule.rules ?? []).flatMap(({ prelude, declarations }) => {
    const own = splitDeclarations(declarations).findLast(
      (each) => canonicalName(each.name) === 'animation-timing-function',
    );
    return parseTokens(prelude)
      .filter(({ type }) => type !== 'delim')
      .map(({ keyword, number }) => ({
        offset: keyword === 'to' ? 1 : number / 100,
        easing: own?.value.trim() ?? easing,
        declarations,
      }));
  });
  return [{ offset: 0, easing, declarations: '' }, ...keyframes].sort((a, b) => a.offset - b.offset);
}

export function animatedProperties({ declarations }: Keyframe): string[] {
  const names = splitDeclarations(declarations).flatMap(({ name }) => longhandsNamed(name));
  return names.filter((name) => isCustomProperty(name) || !OF_KEYFRAME.test(name));
}

/** The longhands that keyframes set, with their values at a progress. With none, they are as if nothing were animated. */
export function valuesAt(
  style: ComputedStyle,
  keyframes: readonly Keyframe[],
  progress: number | null,
): Map<string, string> {
  const propertiesOf = new Map(keyframes.map((keyframe) => [keyframe, animatedProperties(keyframe)]));
  const mixed = (property: string): string => {
    const read = ({ declarations } = { declarations: '' }) =>
      serializeComputed(unanimatedStyle(style, declarations), property);
    if (progress === null) return read();
    const own = keyframes.filter((keyframe) => propertiesOf.get(keyframe)?.includes(property));
    const { easing } = keyframes[0].declarations === '' ? keyframes[0] : { easing: 'linear' };
    if (own[0].offset > 0) own.unshift({ offset: 0, easing, declarations: '' });
    if (own[own.length - 1].offset < 1) own.push({ offset: 1, easing, declarations: '' });
    if (progress === 1) return read(own.at(-1));
    const at = Math.max(
      0,
      own.findLastIndex(({ offset }) => offset <= progress && offset < 1),
    );
    const [from, to] = [own[at], own[at + 1]];
    return interpolate(
      property,
      read(from),
      read(to),
      ease(from.easing, (progress - from.offset) / (to.offset - from.offset) || 0),
    );
  };
  return new Map([...new Set([...propertiesOf.values()].flat())].map((property) => [property, mixed(property)]));
}

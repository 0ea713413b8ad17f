import { asciiLowerCase } from '@lb/dom';
import * as data from './generated/data.js';

const entriesOf = (json: string) => Object.entries(JSON.parse(json) as Record<string, string>);

/** Every longhand that Chromium has, with its initial value. */
export const INITIAL_VALUES = new Map(entriesOf(data.INITIAL_VALUES));
// Chromium reports these as computed, which is not how they start.
for (const name of ['min-width', 'min-height', 'min-inline-size', 'min-block-size']) INITIAL_VALUES.set(name, 'auto');
INITIAL_VALUES.set('font-size', 'medium');

export const INHERITED: ReadonlySet<string> = new Set(JSON.parse(data.INHERITED));
const ALIASES = new Map(entriesOf(data.ALIASES));
export const SHORTHANDS: ReadonlyMap<string, readonly string[]> = new Map([
  ...entriesOf(data.SHORTHANDS).map(([name, longhands]) => [name, longhands.split(' ')] as const),
  [
    'all',
    [...INITIAL_VALUES.keys()].filter(
      (name) => !/^(direction|unicode-bidi)$|-(inline|block)\b|^(inline|block)-/.test(name),
    ),
  ],
]);

export function isCustomProperty(name: string): boolean {
  return name.length > 2 && name.startsWith('--');
}

/** The standard name of a property however it is spelt; empty if Chromium has no such property. */
export function canonicalName(name: string): string {
  if (INITIAL_VALUES.has(name) || SHORTHANDS.has(name) || isCustomProperty(name)) return name;
  const lower = asciiLowerCase(name);
  return INITIAL_VALUES.has(lower) || SHORTHANDS.has(lower) ? lower : (ALIASES.get(lower) ?? '');
}

export function longhandsOf(name: string): readonly string[] {
  return SHORTHANDS.get(name) ?? [name];
}

/** Every property that Chromium has: longhands, shorthands and aliases. */
export function propertyNames(): string[] {
  return [...INITIAL_VALUES.keys(), ...SHORTHANDS.keys(), ...ALIASES.keys()].sort();
}

/** The longhands that a computed style lists, in Chromium's order. */
export function computedPropertyNames(): string[] {
  return (JSON.parse(data.LISTED) as string).split(' ');
}

export type WritingMode = 'horizontal-tb' | 'vertical-rl' | 'vertical-lr' | 'sideways-rl' | 'sideways-lr';
export type Side = 'top' | 'right' | 'bottom' | 'left';

/** Where a writing mode has the sides that horizontal writing has at the top, right, bottom and left. */
export const SIDES: Readonly<Record<WritingMode, readonly [Side, Side, Side, Side]>> = {
  'horizontal-tb': ['top', 'right', 'bottom', 'left'],
  'vertical-rl': ['right', 'bottom', 'left', 'top'],
  'sideways-rl': ['right', 'bottom', 'left', 'top'],
  'vertical-lr': ['left', 'bottom', 'right', 'top'],
  'sideways-lr': ['left', 'top', 'right', 'bottom'],
};

export interface Flow {
  readonly direction: 'ltr' | 'rtl';
  readonly writingMode: WritingMode;
}

/** The physical longhand that a logical one sets; any other name is returned as it is. */
export function physicalName(name: string, { direction, writingMode }: Flow): string {
  if (!/inline|block|(start|end)-(start|end)/.test(name))
    return name === '-webkit-writing-mode' ? 'writing-mode' : name;
  const [over, lineRight, under, lineLeft] = SIDES[writingMode];
  const isVertical = writingMode !== 'horizontal-tb';
  const along = (edge: string) => ((edge === 'start') === (direction === 'rtl') ? lineRight : lineLeft);
  const across = (edge: string) => (edge === 'start' ? over : under);
  return name
    .replace(/(inline|block)-(start|end)/, (_, axis, edge) => (axis === 'inline' ? along(edge) : across(edge)))
    .replace(/(start|end)-(start|end)/, (_, block, inline) =>
      isVertical ? `${along(inline)}-${across(block)}` : `${across(block)}-${along(inline)}`,
    )
    .replace(/^inset-/, '')
    .replace(/(inline|block)-size/, (_, axis) => ((axis === 'inline') === isVertical ? 'height' : 'width'))
    .replace(/-(inline|block)$/, (_, axis) => ((axis === 'inline') === isVertical ? '-y' : '-x'));
}

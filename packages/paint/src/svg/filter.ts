// https://drafts.fxtf.org/filter-effects/#FilterPrimitivesOverview
import { children, type NodeId } from '@lb/dom';
import type { Rect } from '@lb/layout';
import type { Filter, Primitive } from '../display-list.js';
import type { Context } from '../record/context.js';
import { colorFilter } from '../record/filters.js';
import { faded } from '../record/looks.js';

const MOST_PRIMITIVES = 50;
const ALPHA_ALONE = [...Array(18).fill(0), 1, 0];
const OPERATORS: Record<string, string | undefined> = {
  over: 'source-over',
  in: 'source-in',
  out: 'source-out',
  atop: 'source-atop',
  xor: 'xor',
  lighter: 'lighter',
  // The one sum that design tools write, for inner shadows.
  'arithmetic -1 1': 'destination-out',
};

function regionOf({ dom }: Context, filter: NodeId, box: Rect): Rect {
  const isRelative = dom.attribute(filter, 'filterUnits') !== 'userSpaceOnUse';
  const [x, y, width, height] = Object.entries({ x: '-10%', y: '-10%', width: '120%', height: '120%' }).map(
    ([name, fallback], index) => {
      const text = dom.attribute(filter, name) ?? fallback;
      const number = Number.parseFloat(text) || 0;
      if (!isRelative && !text.includes('%')) return number;
      return (
        (number / (text.includes('%') ? 100 : 1)) * (index % 2 ? box.height : box.width) + ([box.x, box.y][index] ?? 0)
      );
    },
  );
  return { x, y, width, height };
}

/** Undefined if it has a primitive that lb lacks. Colours are mixed in sRGB. */
export function svgFilterOf(context: Context, filter: NodeId, box: Rect): Filter | undefined {
  const { dom, recording, styles } = context;
  const primitives: Primitive[] = [{ kind: 'colors', matrix: ALPHA_ALONE, inputs: [-1] }];
  const named = new Map([['SourceAlpha', 0]]).set('SourceGraphic', -1);
  const elementsIn = (parent: NodeId) =>
    children(dom, parent).filter((child) => dom.localName(child)?.startsWith('fe'));
  let last = -1;
  for (const element of elementsIn(filter)) {
    const text = (name: string) => dom.attribute(element, name) ?? '';
    const numbers = (name: string) =>
      text(name)
        .match(/-?[\d.]+(e-?\d+)?/g)
        ?.map(Number) ?? [];
    const inputOf = (name: string, of = element) => named.get(dom.attribute(of, name) ?? '') ?? last;
    const looks = recording.looksOf(styles.computed(element));
    const color = faded(looks.color('flood-color'), looks.number(looks.tokens('flood-opacity')[0]) ?? 1);
    const [inputs, both] = [[inputOf('in')], [inputOf('in'), inputOf('in2')]];
    const [[deviation], [x], [y]] = ['stdDeviation', 'dx', 'dy'].map(numbers);
    let primitive: Primitive | undefined;
    switch (dom.localName(element)) {
      case 'feGaussianBlur':
        primitive = { kind: 'blur', deviation: deviation ?? 0, inputs };
        break;
      case 'feOffset':
        primitive = { kind: 'offset', x: x ?? 0, y: y ?? 0, inputs };
        break;
      // parse5 leaves this name in lower case.
      case 'fedropshadow':
      case 'feDropShadow':
        primitive = { kind: 'shadow', x: x ?? 2, y: y ?? 2, blur: deviation ?? 2, color, inputs };
        break;
      case 'feFlood':
        primitive = { kind: 'flood', color, inputs };
        break;
      case 'feMorphology':
        primitive = {
          kind: 'grow',
          radius: (numbers('radius')[0] ?? 0) * (text('operator') === 'dilate' ? 1 : -1),
          inputs,
        };
        break;
      case 'feBlend':
        primitive = { kind: 'blend', mode: text('mode') || 'normal', inputs: both };
        break;
      case 'feMerge':
        primitive = {
          kind: 'blend',
          mode: 'normal',
          inputs: elementsIn(element)
            .map((node) => inputOf('in', node))
            .reverse(),
        };
        break;
      case 'feComposite': {
        const mode = OPERATORS[[text('operator') || 'over', ...numbers('k2'), ...numbers('k3')].join(' ')];
        primitive = typeof mode === 'string' ? { kind: 'blend', mode, inputs: both } : undefined;
        break;
      }
      case 'feColorMatrix': {
        const [type, values] = [text('type') || 'matrix', numbers('values')];
        const own =
          type === 'matrix' && values.length === 20 ? ({ kind: 'colors', matrix: values } as const) : undefined;
        const colors =
          own ?? colorFilter(type === 'hueRotate' ? 'hue-rotate' : type, values[0] ?? Number(type === 'saturate'));
        primitive = colors && { ...colors, inputs };
      }
    }
    if (!primitive || primitives.length > MOST_PRIMITIVES) return undefined;
    last = primitives.push(primitive) - 1;
    if (text('result')) named.set(text('result'), last);
  }
  return { kind: 'graph', region: regionOf(context, filter, box), primitives };
}

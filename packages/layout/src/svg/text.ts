import { type Styles, serializeComputed } from '@lb/css';
import { children, type Dom, isText, type NodeId } from '@lb/dom';
import { MAX_DEPTH } from '../boxes/rendering.js';
import type { Rect } from '../layout.js';
import { caretAdvances } from '../text/carets.js';
import { fontOf } from '../text/font.js';

export interface Character extends Rect {
  readonly text: string;
  x: number;
  readonly baseline: number;
  /** From the `<text>` down. */
  readonly elements: readonly NodeId[];
}

type Lengths = (element: NodeId, name: string) => number[];

const POSITIONS = ['x', 'y', 'dx', 'dy'];

/** https://svgwg.org/svg2-draft/text.html#TextLayoutAlgorithm, for straight text from left to right. */
export function layOutSvgText(dom: Dom, styles: Styles, text: NodeId, lengthsOf: Lengths): Character[] {
  const characters: Character[] = [];
  const chunks: { start: number; anchor: string }[] = [];
  /** What the open elements say of the characters from their first on, innermost first. */
  const positions: { first: number; lists: number[][] }[] = [];
  let [x, y, isAfterSpace] = [0, 0, true];
  const addText = (data: string, elements: readonly NodeId[]) => {
    const style = styles.computed(elements.at(-1) as NodeId);
    const keepsSpaces = style.whiteSpaceCollapse === 'preserve' || dom.attribute(text, 'xml:space') === 'preserve';
    const shown = keepsSpaces ? data : data.replace(/[ \t\r\n]+/g, ' ').replace(isAfterSpace ? /^ / : /$^/, '');
    if (shown) isAfterSpace = !keepsSpaces && shown.endsWith(' ');
    const advances = caretAdvances(shown, style, true);
    const { ascent, descent, xHeight } = fontOf(style);
    const drops: Record<string, number> = {
      middle: xHeight / 2,
      central: (ascent - descent) / 2,
      mathematical: ascent / 2,
      hanging: ascent * 0.8,
      'text-before-edge': ascent,
      'text-after-edge': -descent,
      ideographic: -descent,
    };
    const drop = drops[serializeComputed(style, 'dominant-baseline')] ?? 0;
    for (let i = 0; i < shown.length; i++) {
      const [left, top, across = 0, down = 0] = POSITIONS.map((_, which) =>
        positions
          .map(({ first, lists }) => lists[which].at(characters.length - first))
          .find((value) => value !== undefined),
      );
      if (chunks.length === 0 || (left ?? top) !== undefined)
        chunks.push({ start: characters.length, anchor: serializeComputed(style, 'text-anchor') });
      [x, y] = [(left ?? x) + across, (top ?? y) + down];
      const width = advances[i + 1] - advances[i];
      characters.push({
        text: shown[i],
        x,
        y: y + drop - ascent,
        width,
        height: ascent + descent,
        baseline: y + drop,
        elements,
      });
      x += width;
    }
  };
  const add = (elements: readonly NodeId[]) => {
    const element = elements.at(-1) as NodeId;
    if (styles.computed(element).display === 'none' || elements.length > MAX_DEPTH) return;
    positions.unshift({ first: characters.length, lists: POSITIONS.map((name) => lengthsOf(element, name)) });
    for (const child of children(dom, element)) {
      if (isText(dom, child)) addText(dom.data(child), elements);
      else if (dom.isElement(child)) add([...elements, child]);
    }
    positions.shift();
  };
  add([text]);
  if (isAfterSpace) characters.pop();
  chunks.forEach(({ start, anchor }, index) => {
    const chunk = characters.slice(start, chunks[index + 1]?.start);
    const last = chunk.at(-1);
    const shift = last
      ? (last.x + last.width - chunk[0].x) * (anchor === 'middle' ? 0.5 : Number(anchor === 'end'))
      : 0;
    for (const character of chunk) character.x -= shift;
  });
  return characters;
}

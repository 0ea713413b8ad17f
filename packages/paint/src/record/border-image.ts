// https://drafts.csswg.org/css-backgrounds/#border-images
import { resolveLength, type Token } from '@lb/css';
import type { Rect } from '@lb/layout';
import type { Box } from '@lb/layout/boxes';
import { fill, group, type Item } from '../display-list.js';
import { baseOf } from './backgrounds.js';
import type { Context } from './context.js';
import { imageOf } from './images.js';
import type { Looks } from './looks.js';
import { SIDES, type Sides } from './shapes.js';

/** One to four values, as for margins. */
function perSide(tokens: readonly Token[], read: (token: Token, side: number) => number): number[] {
  const [top, right = top, bottom = top, left = right] = tokens.filter(({ keyword }) => keyword !== 'fill');
  return [top, right, bottom, left].map(read);
}

/** The start and length of the three parts along one axis. */
const thirds = (start: number, length: number, before: number, after: number) => [
  [start, before],
  [start + before, length - before - after],
  [start + length - after, after],
];

/** Undefined if the box has none, or it has not come: its border is then drawn as usual. */
export function recordBorderImage(
  context: Context,
  box: Box,
  looks: Looks,
  border: Rect,
  borders: Sides,
): Item | undefined {
  const [source] = looks.tokens('border-image-source');
  const image = source && imageOf(context, source, looks, baseOf(context, box, 'border-image-source'));
  if (!image) return undefined;
  const lengthOf = (token: Token, side: number, basis: number) =>
    token.type === 'number' ? token.number * borders[SIDES[side]] : resolveLength(looks.length(token) ?? 0, basis);
  const [up, across, down, back] = perSide(looks.tokens('border-image-outset'), (token, side) =>
    lengthOf(token, side, 0),
  );
  const area = {
    x: border.x - back,
    y: border.y - up,
    width: border.width + back + across,
    height: border.height + up + down,
  };
  const { width, height } = image.size ?? area;
  const slices = perSide(looks.tokens('border-image-slice'), (token, side) => {
    const whole = side % 2 ? width : height;
    return Math.min(whole, token.type === 'number' ? token.number : (looks.number(token) ?? 1) * whole);
  });
  const wanted = perSide(looks.tokens('border-image-width'), (token, side) =>
    token.keyword === 'auto' ? slices[side] : lengthOf(token, side, side % 2 ? area.width : area.height),
  );
  const shrink = Math.min(1, area.width / (wanted[1] + wanted[3]), area.height / (wanted[0] + wanted[2]));
  const widths = wanted.map((each) => each * shrink);
  const [along, upright = along] = looks.tokens('border-image-repeat').map(({ keyword }) => keyword);
  const hasMiddle = looks.tokens('border-image-slice').some(({ keyword }) => keyword === 'fill');
  const [fromX, fromY] = [thirds(0, width, slices[3], slices[1]), thirds(0, height, slices[0], slices[2])];
  const [toX, toY] = [
    thirds(area.x, area.width, widths[3], widths[1]),
    thirds(area.y, area.height, widths[0], widths[2]),
  ];
  /** The start and length of one tile. */
  const tileOf = ([start, room]: number[], natural: number, repeat: string) => {
    if (repeat === 'stretch' || !(natural > 0)) return [start, room];
    return repeat === 'repeat'
      ? [start + (room - natural) / 2, natural]
      : [start, room / Math.max(1, Math.round(room / natural))];
  };
  const parts = [0, 1, 2].flatMap((row) =>
    [0, 1, 2].flatMap((column) => {
      const [[left, sliceWidth], [top, sliceHeight]] = [fromX[column], fromY[row]];
      const rect = { x: toX[column][0], y: toY[row][0], width: toX[column][1], height: toY[row][1] };
      if (!(Math.min(sliceWidth, sliceHeight, rect.width, rect.height) > 0) || (row * column === 1 && !hasMiddle))
        return [];
      const [rowSide, columnSide] = [row === 2 ? 2 : 0, column === 2 ? 1 : 3];
      const [x, tileWidth] = tileOf(
        toX[column],
        (sliceWidth * widths[rowSide]) / slices[rowSide],
        column === 1 ? along : 'stretch',
      );
      const [y, tileHeight] = tileOf(
        toY[row],
        (sliceHeight * widths[columnSide]) / slices[columnSide],
        row === 1 ? upright : 'stretch',
      );
      const [scaleX, scaleY] = [tileWidth / sliceWidth, tileHeight / sliceHeight];
      const matrix = [scaleX, 0, 0, scaleY, x - left * scaleX, y - top * scaleY] as const;
      const items = [group({ matrix }, image.record({ x: 0, y: 0, width, height }))];
      const tile = { x, y, width: tileWidth, height: tileHeight };
      return tileWidth >= rect.width && tileHeight >= rect.height
        ? group({ clip: rect }, items)
        : fill(rect, { kind: 'pattern', tile, items });
    }),
  );
  return group({}, parts);
}

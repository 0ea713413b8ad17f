// https://drafts.csswg.org/css-backgrounds/#backgrounds. Masks have layers of the same kind.
import { resolveLength, type Token } from '@lb/css';
import type { ImageSize, Rect, Size } from '@lb/layout';
import { type Box, Flag } from '@lb/layout/boxes';
import { fill, group, type Item, type RoundedRect } from '../display-list.js';
import type { Context } from './context.js';
import { type Image, imageOf } from './images.js';
import type { Looks } from './looks.js';
import { inset, offsetIn, positionIn, snapped } from './shapes.js';

/** Up to here, tiles are drawn one by one. */
const MOST_SEPARATE_TILES = 9;

/** The URL against which one of a box's properties resolves its own. */
export function baseOf({ styles }: Context, box: Box, property: string): () => string {
  const pseudo = box.is(Flag.Before) ? 'before' : box.is(Flag.After) ? 'after' : undefined;
  return () => styles.baseUrlOf(box.node, property, pseudo);
}

function areaOf(box: Box, border: RoundedRect, keyword: string | undefined): RoundedRect {
  return keyword === 'content-box'
    ? inset(border, box.edges)
    : keyword === 'padding-box'
      ? inset(border, box.edges.border)
      : border;
}

export function fitted(natural: Size, room: Size, how: 'cover' | 'contain'): Size {
  const factor = (how === 'cover' ? Math.max : Math.min)(room.width / natural.width, room.height / natural.height);
  return { width: natural.width * factor, height: natural.height * factor };
}

/** https://drafts.csswg.org/css-images/#default-sizing */
function tileSize(natural: ImageSize | undefined, room: Size, tokens: readonly Token[], looks: Looks): Size {
  const ratio = natural && natural.lacks !== 'ratio' ? natural.width / natural.height : 0;
  const [width, height] = [room.width, room.height].map((basis, axis) => {
    const length = looks.length(tokens[axis]);
    return length === undefined ? undefined : resolveLength(length, basis);
  });
  if (width !== undefined) return { width, height: height ?? (ratio ? width / ratio : room.height) };
  if (height !== undefined) return { width: ratio ? height * ratio : room.width, height };
  if (!natural || !ratio) return room;
  const keyword = natural.lacks && tokens[0]?.keyword !== 'cover' ? 'contain' : tokens[0]?.keyword;
  return keyword === 'cover' || keyword === 'contain' ? fitted(natural, room, keyword) : natural;
}

function tiled(image: Image, tile: Rect, repeats: readonly boolean[], cover: Rect): Item[] {
  const spanOf = (repeated: boolean, start: number, size: number, from: number, length: number) => {
    const first = repeated ? start + Math.floor((from - start) / size + 1e-6) * size : start;
    return [first, repeated ? Math.ceil((from + length - first) / size - 1e-6) : 1];
  };
  const [x, columns] = spanOf(repeats[0], tile.x, tile.width, cover.x, cover.width);
  const [y, rows] = spanOf(repeats[1], tile.y, tile.height, cover.y, cover.height);
  const { width, height } = tile;
  if (columns * rows > MOST_SEPARATE_TILES) {
    const whole = { x, y, width: columns * width, height: rows * height };
    return [fill(whole, { kind: 'pattern', tile, items: image.record(tile) })];
  }
  return Array.from({ length: columns * rows }, (_, index) =>
    image.record({ x: x + (index % columns) * width, y: y + Math.floor(index / columns) * height, width, height }),
  ).flat();
}

export interface Backdrop {
  readonly box: Box;
  readonly border: RoundedRect;
  /** For the root's background, which covers everything. */
  readonly canvas?: Rect;
  /** The shapes of the box's text, for `background-clip: text`. */
  text?(): Item[];
}

/** From back to front. */
export function recordLayers(context: Context, kind: 'background' | 'mask', backdrop: Backdrop): Item[] {
  const { recording, styles } = context;
  const { box, border, canvas } = backdrop;
  const looks = recording.looksOf(box.style);
  if (kind === 'background' && looks.savesInk) return [];
  const color = kind === 'background' ? looks.color('background-color') : undefined;
  const images = looks.layers(`${kind}-image`);
  if (!color?.[3] && images.every(([token]) => token?.keyword === 'none')) return [];
  const part = (name: string, index: number) => {
    const values = looks.layers(name);
    return values[index % values.length];
  };
  const clipOf = (index: number) => canvas ?? areaOf(box, border, part(`${kind}-clip`, index)[0]?.keyword);
  const clipped = (index: number, items: Item[]) =>
    backdrop.text && part(`${kind}-clip`, index)[0]?.keyword === 'text'
      ? [group({ mask: backdrop.text() }, items)]
      : items;
  const layers = images.map(([token], index) => {
    const image = token && imageOf(context, token, looks, baseOf(context, box, `${kind}-image`));
    if (!image) return [];
    const isFixed = kind === 'background' && part('background-attachment', index)[0]?.keyword === 'fixed';
    const area = isFixed
      ? { x: 0, y: 0, ...styles.viewport }
      : areaOf(box, border, part(`${kind}-origin`, index)[0]?.keyword);
    const [across, down = across] = part(`${kind}-repeat`, index).map(({ keyword }) => keyword);
    const modes =
      across === 'repeat-x'
        ? ['repeat', 'no-repeat']
        : across === 'repeat-y'
          ? ['no-repeat', 'repeat']
          : [across, down];
    const natural = tileSize(image.size, area, part(`${kind}-size`, index), looks);
    const [width, height] = (['width', 'height'] as const).map((side, axis) =>
      modes[axis] === 'round' ? area[side] / Math.max(1, Math.round(area[side] / natural[side])) : natural[side],
    );
    if (!(width > 0 && height > 0)) return [];
    const room = { width: area.width - width, height: area.height - height };
    const prefix = kind === 'mask' ? '-webkit-mask' : kind;
    const [x, y] = looks.tokens(`${prefix}-position-x`).length
      ? [room.width, room.height].map((size, axis) =>
          offsetIn(size, part(`${prefix}-position-${'xy'[axis]}`, index), looks),
        )
      : positionIn(room, part(`${kind}-position`, index), looks);
    const tile = snapped({ x: area.x + x, y: area.y + y, width, height }, recording.scale);
    if (tile.width === 0 || tile.height === 0) return [];
    const clip = clipOf(index);
    const blend = kind === 'background' ? part('background-blend-mode', index)[0]?.keyword : 'normal';
    const repeats = modes.map((mode) => mode !== 'no-repeat');
    return clipped(index, [
      group({ clip, blend: blend === 'normal' ? undefined : blend }, tiled(image, tile, repeats, clip)),
    ]);
  });
  const last = images.length - 1;
  return [...(color?.[3] ? clipped(last, [fill(clipOf(last), color)]) : []), ...layers.reverse().flat()];
}

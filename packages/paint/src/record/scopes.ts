// Boxes come in one flat order. This puts what they draw inside the groups for their clips, transforms and layers.
import type { Rect } from '@lb/layout';
import { type Box, type Child, type Effect, Flag, type Frames, TextBox } from '@lb/layout/boxes';
import { type Group, group, type Item } from '../display-list.js';
import { recordLayers } from './backgrounds.js';
import { basicShapeOf } from './clip-path.js';
import type { Context } from './context.js';
import { filtersOf } from './filters.js';
import { inset, rounded, snapped } from './shapes.js';

type How = Omit<Group, 'kind' | 'items'>;

interface Scope {
  readonly outer: Scope | null;
  readonly depth: number;
  readonly how: How;
  /** The effects that it and those round it stand for. */
  readonly effect?: Effect;
  readonly inner: Map<Effect | number, Scope>;
}

const REACH = 1e6;

const within = (outer: Scope | null, how: How, effect?: Effect): Scope => ({
  outer,
  depth: outer ? outer.depth + 1 : 0,
  how,
  effect,
  inner: new Map(),
});

function remembered(outer: Scope, key: Effect | number, make: () => Scope): Scope {
  const scope = outer.inner.get(key) ?? make();
  outer.inner.set(key, scope);
  return scope;
}

export class Scopes {
  readonly items: Item[] = [];
  private readonly root = within(null, {});
  private readonly open: [Scope, Item[]][] = [[this.root, this.items]];
  /** The scope that a box's own opacity, filters and masks, or those of an ancestor, put it in. */
  private readonly layers = new Map<Box, Scope>();

  constructor(
    private readonly context: Context,
    private readonly frames: Frames,
  ) {}

  /** `rect` says in which columns the items are, if the child is set in any. */
  add(child: Child, rect: Rect, items: readonly Item[]): void {
    if (items.length === 0) return;
    const effects = this.frames.effectsOn(child);
    const layer = this.layerOf(child instanceof TextBox ? (child.parent as Box) : child);
    for (const column of columnsOf(effects, rect)) {
      const list = this.enter(this.scopeOf(layer, effects, column));
      for (const item of items) list.push(item);
    }
  }

  private enter(scope: Scope): Item[] {
    const { open } = this;
    if (open[scope.depth]?.[0] === scope) {
      open.length = scope.depth + 1;
      return open[scope.depth][1];
    }
    const made = group(scope.how);
    this.enter(scope.outer as Scope).push(made);
    open.push([scope, made.items]);
    return made.items;
  }

  private scopeOf(layer: Scope, effect: Effect | null, column: number): Scope {
    if (!effect) return layer;
    for (let scope: Scope | null = layer; scope; scope = scope.outer) if (scope.effect === effect) return layer;
    const outer = this.scopeOf(layer, effect.outer, column);
    if (effect.kind === 'fixed') return outer;
    const scope = remembered(outer, effect, () => within(outer, this.howOf(effect), effect));
    if (effect.kind !== 'columns') return scope;
    const { starts, stride, offset } = effect.columns;
    const index = Math.min(column, starts.length - 1);
    const [top, bottom] = [index > 0 ? starts[index] : -REACH, starts[index + 1] ?? REACH];
    return remembered(scope, index, () =>
      within(scope, {
        matrix: [1, 0, 0, 1, offset + index * stride, starts[0] - starts[index]],
        clip: { x: -REACH, y: effect.top + top, width: 2 * REACH, height: bottom - top },
      }),
    );
  }

  private howOf(effect: Effect): How {
    const { recording } = this.context;
    if (effect.kind === 'transform') return { matrix: effect.matrix };
    if (!('rect' in effect)) return {};
    const { box, rect } = effect;
    const [x, y] = [Math.max(rect.x, -REACH), Math.max(rect.y, -REACH)];
    const [right, bottom] = [Math.min(rect.x + rect.width, 100 * REACH), Math.min(rect.y + rect.height, 100 * REACH)];
    const clip = snapped({ x, y, width: right - x, height: bottom - y }, recording.scale);
    if (effect.kind === 'clip' || x !== rect.x || y !== rect.y) return { clip };
    const { radii } = inset(rounded(this.borderOf(box), recording.looksOf(box.style)), box.edges.border);
    return { clip: { ...clip, radii } };
  }

  private borderOf(box: Box): Rect {
    const [rect = { x: 0, y: 0, width: 0, height: 0 }] = this.frames.localRects(box);
    return snapped(rect, this.context.recording.scale);
  }

  private layerOf(box: Box): Scope {
    let layer = this.layers.get(box);
    if (layer) return layer;
    layer = box.parent && !box.is(Flag.TopLayer) ? this.layerOf(box.parent) : this.root;
    const hows = box.is(Flag.Anonymous) || !box.parent ? [] : this.layersOf(box);
    if (hows.length > 0) {
      const effects = this.frames.effectsOn(box);
      layer = this.scopeOf(layer, effects, columnsOf(effects, this.borderOf(box))[0]);
    }
    for (const how of hows) layer = within(layer, how);
    this.layers.set(box, layer);
    return layer;
  }

  /** From the outermost. */
  private layersOf(box: Box): How[] {
    const { context } = this;
    const { opacity, filter, clipPath } = box.style;
    const looks = context.recording.looksOf(box.style);
    const hows: How[] = [];
    const blend = looks.keyword('mix-blend-mode');
    if (opacity < 1 || blend !== 'normal') hows.push({ opacity, blend: blend === 'normal' ? undefined : blend });
    if (clipPath !== 'none') {
      const border = this.borderOf(box);
      const clip = basicShapeOf(looks, border);
      if (clip)
        hows.push({ matrix: [1, 0, 0, 1, border.x, border.y], clip }, { matrix: [1, 0, 0, 1, -border.x, -border.y] });
      else if (clipPath.kind === 'other') context.recording.lacks.add('the shape of a clip-path');
    }
    if (looks.keyword('mask-image') !== 'none')
      hows.push({ mask: recordLayers(context, 'mask', { box, border: this.borderOf(box) }) });
    if (filter) hows.push({ filters: filtersOf(context, looks, 'filter') });
    return hows;
  }
}

/** The columns that a rectangle of the one tall column lies in. */
function columnsOf(effects: Effect | null, { y, height }: Rect): number[] {
  let effect = effects;
  while (effect && effect.kind !== 'columns') effect = effect.outer;
  if (!effect) return [0];
  const { columns, top } = effect;
  const columnAt = (at: number) =>
    Math.max(
      0,
      columns.starts.findLastIndex((start) => start <= at - top),
    );
  const [first, last] = [columnAt(y), columnAt(y + height - 1)];
  return Array.from({ length: Math.max(1, last - first + 1) }, (_, index) => first + index);
}

import { Box, type Child, Flag, TextBox } from '../boxes/box.js';

const isItem = ({ parent }: Box) => parent?.kind === 'flex' || parent?.kind === 'grid';

function zIndexOf(box: Box): number | 'auto' {
  return box.style.position !== 'static' || isItem(box) ? box.style.zIndex : 'auto';
}

function isStackingContext(box: Box): boolean {
  const { position, opacity, isolation, clipPath } = box.style;
  if (position === 'fixed' || position === 'sticky' || zIndexOf(box) !== 'auto') return true;
  return opacity < 1 || isolation === 'isolate' || clipPath !== 'none' || box.traits.holdsFixed;
}

/** Whether a box is painted apart from the flow that it stands in. */
export function isLayer(box: Box): boolean {
  return box.style.position !== 'static' || isStackingContext(box);
}

/** https://drafts.csswg.org/css2/#painting-order */
class Painter {
  readonly order: Child[] = [];
  readonly topLayer: Box[] = [];

  stackingContext(box: Box): void {
    const layers: Box[] = [];
    this.findLayers(box, layers);
    const level = (layer: Box) => Number(zIndexOf(layer)) || 0;
    layers.sort((a, b) => level(a) - level(b));
    this.order.push(box);
    for (const layer of layers) if (level(layer) < 0) this.stackingContext(layer);
    this.content(box);
    for (const layer of layers) {
      if (!isStackingContext(layer)) this.whole(layer);
      else if (level(layer) >= 0) this.stackingContext(layer);
    }
  }

  private findLayers(parent: Box, layers: Box[]): void {
    for (const child of parent.children) {
      if (child instanceof TextBox) continue;
      if (child.is(Flag.TopLayer)) this.topLayer.push(child);
      else {
        if (isLayer(child)) layers.push(child);
        if (!isStackingContext(child)) this.findLayers(child, layers);
      }
    }
  }

  private whole(box: Box): void {
    this.order.push(box);
    this.content(box);
  }

  /** Blocks come first, then floats, then what is on lines. */
  private content(box: Box): void {
    if (box.children.length === 0) return;
    const floats: Box[] = [];
    const inlines: Child[] = [];
    const isWhole = (child: Box) => isItem(child) || (child.is(Flag.InlineLevel) && child.kind !== 'inline');
    const sort = (parent: Box): void => {
      for (const child of parent.children) {
        if (child instanceof Box && isLayer(child)) continue;
        if (child instanceof TextBox || isWhole(child)) inlines.push(child);
        else if (child.traits.floating) floats.push(child);
        else {
          (child.kind === 'inline' ? inlines : this.order).push(child);
          sort(child);
        }
      }
    };
    sort(box);
    for (const float of floats) this.whole(float);
    for (const child of inlines) {
      if (child instanceof Box && isWhole(child)) this.whole(child);
      else this.order.push(child);
    }
  }
}

/** Every box and text, from back to front. */
export function paintOrder(root: Box): Child[] {
  const painter = new Painter();
  for (const html of root.children) painter.stackingContext(html as Box);
  const { topLayer } = root.environment.dom.document(root.node);
  // Painting one may find others that are nested in it.
  while (painter.topLayer.length > 0) {
    painter.topLayer.sort((a, b) => topLayer.indexOf(b.node) - topLayer.indexOf(a.node));
    painter.stackingContext(painter.topLayer.pop() as Box);
  }
  return painter.order;
}

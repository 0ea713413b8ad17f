import { Align, Edge, FlexDirection, Gutter, loadYoga, Wrap } from 'yoga-layout/load';
import type { Flexible, FlexSolver } from './solver.js';

/** A flex solver on Yoga, for `createLayout`'s `flexSolver` option. It is given the base sizes and limits that lb works out. */
export async function loadYogaSolver(): Promise<FlexSolver> {
  const yoga = await loadYoga();
  const config = yoga.Config.create();
  config.setPointScaleFactor(0);
  return <T extends Flexible>(items: readonly T[], room: number, gap: number, wraps: boolean) => {
    const root = yoga.Node.create(config);
    root.setFlexDirection(FlexDirection.Row);
    root.setFlexWrap(wraps ? Wrap.Wrap : Wrap.NoWrap);
    root.setAlignContent(Align.FlexStart);
    root.setGap(Gutter.Column, gap);
    root.setWidth(room);
    const nodes = items.map((item, index) => {
      const node = yoga.Node.create(config);
      node.setFlexBasis(item.base);
      node.setFlexGrow(item.grow);
      node.setFlexShrink(item.shrink);
      node.setMinWidth(item.min);
      if (item.max < Infinity) node.setMaxWidth(Math.max(item.min, item.max));
      node.setMargin(Edge.Left, item.margins);
      // With items one unit high, an item's top is the number of its line.
      node.setHeight(1);
      root.insertChild(node, index);
      return node;
    });
    root.calculateLayout(undefined, undefined);
    const lines: T[][] = [];
    nodes.forEach((node, index) => {
      items[index].size = node.getComputedWidth();
      const line = Math.round(node.getComputedTop());
      lines[line] ??= [];
      lines[line].push(items[index]);
    });
    root.freeRecursive();
    return lines;
  };
}

/** A cascade layer. The root stands for the rules in no layer. */
export class Layer {
  /** Higher wins among normal declarations. It is known once all sheets are read. */
  rank = 0;
  private readonly inner = new Map<string, Layer>();

  constructor(readonly path = 'author') {}

  /** Declares a layer by its dotted name, or a new one with no name. */
  sublayer(dottedName: string): Layer {
    const names = dottedName ? dottedName.split('.') : [` ${this.inner.size}`];
    return names.reduce((outer: Layer, name) => {
      const layer = outer.inner.get(name) ?? new Layer(`${outer.path}.${name}`);
      outer.inner.set(name, layer);
      return layer;
    }, this);
  }

  /** Returns the next free rank. */
  assignRanks(first = 0): number {
    this.rank = first;
    for (const layer of this.inner.values()) this.rank = layer.assignRanks(this.rank);
    return this.rank + 1;
  }
}

import { Impl } from '../bindings/impl.js';

export class DOMStringListImpl extends Impl {
  constructor(private readonly items: readonly string[]) {
    super();
  }

  get length(): number {
    return this.items.length;
  }

  item(index: number): string | null {
    return this.items[index] ?? null;
  }

  contains(text: string): boolean {
    return this.items.includes(text);
  }
}

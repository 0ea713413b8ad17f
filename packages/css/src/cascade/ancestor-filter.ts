import { type Dom, NONE, type NodeId, shadowIncludingParent } from '@lb/dom';
import type { SubjectKey } from '../rules/subject-keys.js';
import type { Compound } from '../selectors/selector.js';

const SLOTS = 4096;
/** A few keys reject nearly as much as all would. */
const KEYS_PER_SELECTOR = 4;

/** Blind to case, so that it serves quirks mode and SVG too. */
export function keyHash(kind: SubjectKey['kind'], name: string): number {
  let value = kind.length;
  for (let i = 0; i < name.length; i++) value = Math.imul(value ^ (name.charCodeAt(i) | 32), 0x01000193);
  return (value ^ (value >>> 15)) & 0xffffff;
}

/** Hashes of what the ancestors of a selector's subject must have. */
export function ancestorHashes(subject: Compound): number[] {
  const hashes: number[] = [];
  for (let right = subject; right.left && hashes.length < KEYS_PER_SELECTOR; right = right.left) {
    if (right.combinator !== ' ' && right.combinator !== '>') continue;
    const { id, classes, name } = right.left;
    if (id) hashes.push(keyHash('id', id));
    for (const className of classes) hashes.push(keyHash('class', className));
    if (name) hashes.push(keyHash('tag', name));
  }
  return hashes;
}

/** A counting Bloom filter of the names, ids and classes of an element's ancestors. It is cheap to move in tree order. */
export class AncestorFilter {
  private readonly counts = new Uint16Array(SLOTS);
  private readonly path: NodeId[] = [];
  private readonly onPath = new Set<NodeId>();
  /** Of all that the ancestors have. */
  readonly hashes: number[] = [];
  private readonly starts: number[] = [];

  constructor(private readonly dom: Dom) {}

  /** Forgets the path, as it must when the tree has changed. */
  clear(): void {
    while (this.path.length > 0) this.pop();
  }

  /** Makes the filter describe `parent` and all above it. */
  moveTo(parent: NodeId): void {
    const { path, dom } = this;
    if (path[path.length - 1] === parent) return;
    const missing: NodeId[] = [];
    let shared = parent;
    for (; shared !== NONE && !this.onPath.has(shared); shared = shadowIncludingParent(dom, shared))
      missing.push(shared);
    while (path.length > 0 && path[path.length - 1] !== shared) this.pop();
    for (let i = missing.length - 1; i >= 0; i--) this.push(missing[i]);
  }

  mayHaveAll(hashes: readonly number[]): boolean {
    const { counts } = this;
    for (let i = 0; i < hashes.length; i++) {
      if (counts[hashes[i] & (SLOTS - 1)] === 0 || counts[hashes[i] >>> 12] === 0) return false;
    }
    return true;
  }

  private push(node: NodeId): void {
    const { dom } = this;
    this.path.push(node);
    this.onPath.add(node);
    this.starts.push(this.hashes.length);
    if (!dom.isElement(node)) return;
    this.add(keyHash('tag', dom.localName(node)));
    const id = dom.attribute(node, 'id');
    if (id) this.add(keyHash('id', id));
    for (const name of dom.classes(node)) this.add(keyHash('class', name));
  }

  private add(value: number): void {
    this.hashes.push(value);
    this.counts[value & (SLOTS - 1)]++;
    this.counts[value >>> 12]++;
  }

  private pop(): void {
    this.onPath.delete(this.path.pop() as NodeId);
    for (const start = this.starts.pop() as number; this.hashes.length > start; ) {
      const value = this.hashes.pop() as number;
      this.counts[value & (SLOTS - 1)]--;
      this.counts[value >>> 12]--;
    }
  }
}

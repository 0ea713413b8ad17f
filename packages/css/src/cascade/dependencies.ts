import type { Dom, NodeId } from '@lb/dom';
import type { MatchRecorder } from '../selectors/marks.js';
import type { SimpleSelector } from '../selectors/selector.js';

/** From an element to the answers that selectors got on it. */
export type Answers = Map<NodeId, Map<SimpleSelector, boolean>>;

/** What matching has read of the tree. Marks only accumulate: a stale one costs a little work and no correctness. */
export class Dependencies implements MatchRecorder {
  readonly formAnswers: Answers = new Map();
  readonly hasAnswers: Answers = new Map();
  private marks: Uint16Array;

  constructor(private readonly dom: Dom) {
    this.marks = new Uint16Array(dom.size);
  }

  grow(): void {
    if (this.dom.size <= this.marks.length) return;
    const wider = new Uint16Array(this.dom.size * 2);
    wider.set(this.marks);
    this.marks = wider;
  }

  has(node: NodeId, marks: number): boolean {
    return (this.marks[node] & marks) !== 0;
  }

  mark(node: NodeId, marks: number): void {
    this.marks[node] |= marks;
  }

  watch(element: NodeId, simple: SimpleSelector, answer: boolean): void {
    const all = simple.kind === 'has' ? this.hasAnswers : this.formAnswers;
    all.set(element, (all.get(element) ?? new Map()).set(simple, answer));
  }
}

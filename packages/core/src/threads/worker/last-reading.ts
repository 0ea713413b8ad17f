import type { Dom, NodeId } from '@lb/dom';
import type { Layout } from '@lb/layout';
import type { PageSource } from '@lb/semantic';

/** Says whether something that a reading has looked at is still as it was. */
type Check = (source: PageSource) => boolean;

const hasSameEntries = <Key, Value>(a: ReadonlyMap<Key, Value>, b: ReadonlyMap<Key, Value>) =>
  a.size === b.size && [...a].every(([key, value]) => b.get(key) === value);

const fieldsOf = (record: object) => new Map(Object.entries(record));

/** All of a layout that the tree and the styles do not decide. */
function placementOf({ placement }: Layout): string | undefined {
  return placement && JSON.stringify([[...placement.scrollOffsets], [...placement.imageSizes]]);
}

function checkLayout(document: NodeId, layout: Layout): Check {
  const [{ version }, placement] = [layout.styles, placementOf(layout)];
  return ({ layoutOf }) =>
    layoutOf?.(document) === layout &&
    layout.styles.version === version &&
    (placement === undefined ? !layout.hasGeometry : placementOf(layout) === placement);
}

function checkRecord(dom: Dom, document: NodeId): Check {
  const fields = fieldsOf(dom.document(document));
  return () => hasSameEntries(fields, fieldsOf(dom.document(document)));
}

/**
 * Keeps what was last read from a page, for as long as nothing that went into it has changed. An action reads the tree
 * before and after, and its caller then reads it too, so two readings in three find the page as it was.
 */
export class LastReading<Result> {
  private last: { readonly result: Result; readonly checks: readonly Check[] } | undefined;

  constructor(private readonly read: (source: PageSource) => Result) {}

  of(source: PageSource): Result {
    if (this.last?.checks.every((check) => check(source))) return this.last.result;
    this.forget();
    const { dom, document, layoutOf, hasFirstRefs, viewport } = source;
    const layouts = new Map<NodeId, Layout>();
    const documents = new Set([document]);
    const answers: Check[] = [];
    const noting = <Answer>(pick: (source: PageSource) => ((element: NodeId) => Answer) | undefined) => {
      const [ask, asked, given] = [pick(source), [] as NodeId[], [] as Answer[]];
      if (!ask) return undefined;
      answers.push((now) => {
        const askAgain = pick(now);
        return asked.every((element, at) => askAgain?.(element) === given[at]);
      });
      return (element: NodeId) => {
        const answer = ask(element);
        asked.push(element);
        given.push(answer);
        return answer;
      };
    };
    const result = this.read({
      ...source,
      frameDocument: noting((each) => each.frameDocument),
      listensForClicks: noting((each) => each.listensForClicks),
      isAwaited: noting((each) => each.isAwaited),
      layoutOf:
        layoutOf &&
        ((shown) => {
          const layout = layoutOf(shown);
          layouts.set(shown, layout as Layout);
          documents.add(shown);
          return layout;
        }),
    });
    const { version } = dom;
    const isSamePage: Check = (now) =>
      now.dom === dom &&
      dom.version === version &&
      now.document === document &&
      now.viewport === viewport &&
      now.hasFirstRefs === hasFirstRefs &&
      !!now.layoutOf;
    const checks = [
      isSamePage,
      ...answers,
      ...Array.from(documents, (each) => checkRecord(dom, each)),
      ...Array.from(layouts, ([shown, layout]) => checkLayout(shown, layout)),
    ];
    this.last = { result, checks };
    return result;
  }

  /** What is kept holds the whole page. */
  forget(): void {
    this.last = undefined;
  }
}

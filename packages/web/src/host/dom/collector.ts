// Garbage spans two heaps. Between tasks, the guest holds every node's object strongly, so listeners and expandos
// last. Now and then the trees outside any window are offered to the guest, which lets go of each as a whole, collects
// its own heap and says which went. The answer is exact, so an id is reused only when nothing can name it.
import { DOCUMENT_NODE, followingHosted, type NodeId } from '@lb/dom';
import { packNodes } from '../bridge/op.js';
import type { Page } from '../page.js';

const MB = 2 ** 20;

/** How many nodes, or bytes of the script heap or of canvases, may be in use before garbage is looked for. */
export const FIRST_COLLECTION = { nodes: 20_000, heap: 16 * MB, canvases: 64 * MB } as const;
/** A shared heap grows by nearly this much with the garbage of any heavy page. */
const LEAST_SHARED_HEAP = 128 * MB;

/** Twice what is left in use, or half way from there to the limit. */
const nextAfter = (left: number, limit: number) => left + Math.min(left, Math.max((limit - left) / 2, limit / 32));

/** A parser's stack of open elements may hold nodes that a script has removed. */
const isParsing = (page: Page) =>
  page.looseParsers.size > 0 || [...page.windowsByDocument.values()].some(({ load }) => load.parser);

/** Collects both heaps now. */
export function collectGarbage(page: Page): void {
  if (!page.guest.isRunning) return;
  if (!page.mutations.hasRecords && !isParsing(page)) collectNodes(page);
  page.guest.call('sweep', packNodes([]));
}

export function collectNodesIfDue(page: Page): void {
  const { dom, guest, nextCollection } = page;
  const nodes = () => dom.fullness * dom.limits.nodes;
  if (!guest.isRunning || page.mutations.hasRecords) return;
  const leastHeap = page.tab.embedder.scriptEngine.sharesHeap ? LEAST_SHARED_HEAP : 0;
  const drawn = () => page.canvases?.weight ?? 0;
  const hasRoom = nodes() < nextCollection.nodes && drawn() < nextCollection.canvases;
  if (hasRoom && guest.heap().used < Math.max(nextCollection.heap, leastHeap)) return;
  if (isParsing(page)) return;
  collectNodes(page);
  page.nextCollection = {
    nodes: Math.max(FIRST_COLLECTION.nodes, nextAfter(nodes(), dom.limits.nodes)),
    heap: Math.max(FIRST_COLLECTION.heap, nextAfter(guest.heap().used, page.tab.options.heapMb * MB)),
    canvases: Math.max(FIRST_COLLECTION.canvases, nextAfter(drawn(), 2 * page.tab.options.heapMb * MB)),
  };
}

/** The nodes that the host's own records name. */
function* heldByHost(page: Page): Iterable<NodeId> {
  yield* page.images.loading();
  for (const { node } of page.ranges.points()) yield node;
  for (const { root } of page.ranges.iterators.values()) yield root;
  for (const task of page.tab.loop.pendingTasks()) if (task.kind === 'event') yield task.target;
  for (const { document, target, load } of page.windowsByDocument.values()) {
    yield* [document, target];
    for (const { element } of [...load.deferredScripts, ...load.orderedScripts, ...load.asyncScripts, ...load.sheets]) {
      yield element;
    }
  }
}

function collectNodes(page: Page): void {
  const { dom } = page;
  /** A document without a window lives as long as any tree of its nodes, so they are one group. */
  const groupOf = (node: NodeId) => {
    let root = node;
    while (dom.parent(root) || dom.fragmentHost(root)) root = dom.parent(root) || dom.fragmentHost(root);
    const owner = dom.owner(root);
    return page.windowsByDocument.has(owner) || dom.document(root).templateOwner === owner ? root : owner;
  };
  const groups = new Map<NodeId, NodeId[]>();
  for (let node = 1 as NodeId; node < dom.size; node++) {
    if (!dom.has(node) || dom.parent(node) || dom.fragmentHost(node)) continue;
    if (dom.type(node) === DOCUMENT_NODE && dom.document(node).templateOwner === node) continue;
    if (!groups.get(groupOf(node))?.push(node)) groups.set(groupOf(node), [node]);
  }
  for (const node of heldByHost(page)) if (node) groups.delete(groupOf(node));

  const offered: number[] = [];
  for (const roots of groups.values()) {
    for (const root of roots) for (let node = root; node; node = followingHosted(dom, node, root)) offered.push(node);
    offered.push(0);
  }
  const gone = groups.size > 0 ? page.guest.call('sweep', packNodes(offered)) : undefined;
  if (gone?.includes(1)) dom.free([...groups.values()].filter((_, index) => gone[index]).flat());
}

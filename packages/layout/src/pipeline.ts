import type { Styles } from '@lb/css';
import { ChangeLog, type Dom, type NodeId } from '@lb/dom';
import { Box, type Environment, type LayoutWork } from './boxes/box.js';
import { BoxTree } from './boxes/box-tree.js';
import type { GeneratedContent } from './content/generated.js';
import type { FlexSolver } from './flex/solver.js';
import type { Frames } from './geometry/frames.js';
import { layOutOutOfFlow } from './positioned/placing.js';
import type { Images } from './replaced/images.js';
import { gutterOf, overrideEdges } from './sizing/edges.js';
import { layOut, request } from './sizing/lay-out.js';

/** Each round settles one more level of nested query containers. */
const CONTAINER_ROUNDS = 8;

/** Keeps a document's boxes in step with its tree and styles. */
export class Pipeline {
  readonly work: LayoutWork = { built: 0, laidOut: 0 };
  private tree: BoxTree | undefined;
  private log: ChangeLog | undefined;
  private version = -1;
  private hasAnchored = false;
  // The style engine reports while it is still at work, so its news waits here.
  private restyled = new Set<NodeId>();
  private dropped = new Set<NodeId>();

  constructor(
    private readonly dom: Dom,
    private readonly document: NodeId,
    private readonly styles: Styles,
    private readonly content: GeneratedContent,
    private readonly images: Images,
    private readonly flexSolver: FlexSolver,
    private readonly frames: Frames,
  ) {
    styles.observe({
      restyled: (element) => this.tree && this.restyled.add(element),
      dropped: (node) => (node === document ? this.discard() : this.tree && this.dropped.add(node)),
    });
  }

  /** The element's box must be made anew for a reason that no change to the tree shows. */
  rebuild(element: NodeId): void {
    if (!this.tree) return;
    this.dropped.add(element);
    this.version = -1;
  }

  /** A box follows its anchor when that scrolls. */
  scrolled(): void {
    if (this.hasAnchored) this.version = -1;
  }

  get hasBoxes(): boolean {
    return this.tree !== undefined;
  }

  /** The boxes, if they need no work. */
  ready(): BoxTree | undefined {
    return this.version === this.styles.version ? this.tree : undefined;
  }

  /** The boxes, laid out. */
  current(): BoxTree {
    if (this.version === this.styles.version && this.tree) return this.tree;
    let tree = this.update();
    for (let round = 0; round < CONTAINER_ROUNDS && this.measureContainers(tree); round++) tree = this.update();
    this.version = this.styles.version;
    this.frames.laidOut();
    return tree;
  }

  /** Style, then boxes, then what is in flow, then what is out of it. */
  private update(): BoxTree {
    this.version = this.styles.version;
    const changes = this.log?.take() ?? [];
    if (changes === 'everything') this.discard();
    else if (this.tree) {
      for (const node of this.dropped) this.tree.dropped(node);
      for (const change of changes) this.tree.changed(change);
      for (const element of this.restyled) this.tree.restyled(element);
    }
    this.dropped = new Set();
    this.restyled = new Set();
    const tree = this.tree ?? this.start();
    const { width, height } = this.styles.viewport;
    // A layout that is cut short, as by a time limit, leaves no half-made tree behind.
    this.tree = undefined;
    tree.build();
    const [html] = tree.root.children;
    if (html && overrideEdges(tree.root, gutterOf(html.style))) tree.root.clearCaches();
    layOut(tree.root, request(width, width, height, height));
    this.hasAnchored = layOutOutOfFlow(tree.root, this.frames);
    this.tree = tree;
    return tree;
  }

  private measureContainers(tree: BoxTree): boolean {
    let changed = false;
    for (const { element } of this.styles.queriedContainers()) {
      const box = tree.boxOf(element);
      let { width, height } = this.styles.viewport;
      if (box instanceof Box && box.kind !== 'inline') {
        width = box.width - box.edges.horizontal;
        if (box.style.containerType === 'size') height = box.height - box.edges.vertical;
      }
      changed = this.styles.setContainerSize(element, width, height) || changed;
    }
    return changed;
  }

  private start(): BoxTree {
    const { dom, document, styles, flexSolver, work } = this;
    const { mode } = dom.document(document);
    const environment: Environment = {
      dom,
      viewport: styles.viewport,
      quirks: mode === 'quirks',
      lineHeightQuirk: mode !== 'no-quirks',
      flexSolver,
      work,
    };
    this.log?.close();
    this.log = new ChangeLog(dom, document);
    return new BoxTree(environment, document, styles, this.content, this.images);
  }

  private discard(): void {
    this.log?.close();
    this.log = this.tree = undefined;
  }
}

import { type Dom, firstElementChild, following, followingSubtree, NONE, type NodeId, titleOf } from '@lb/dom';
import { serializeNode, serializeXml } from '@lb/html';
import type { Layout } from '@lb/layout';
import {
  continueRefs,
  linksOf,
  markdownOf,
  type PageSource,
  printTree,
  type SemanticChild,
  textOf,
  type ViewOptions,
  wireframeOf,
} from '@lb/semantic';
import { type WindowGroup, withHardStop } from '@lb/web';
import { LbError } from '../errors.js';
import type { PageSettings } from '../options.js';
import type { Plugin, Stages } from '../plugin.js';
import type { ReadOptions, View, Warning } from '../reading.js';
import type { Clock } from './clock.js';
import { selectOutermost } from './selecting.js';

const LAYOUT_LIMIT: Warning = {
  code: 'LAYOUT_LIMIT',
  message: 'style and layout ran out of time, so only the markup decides what is hidden',
};

/** Reads a settled page. If style and layout cannot finish in time, it reads the bare tree and says so. */
export class Viewer {
  readonly warnings = new Map<string, Warning>();
  private lastRead: Dom | undefined;
  /** A layout that was cut off is in no state to be asked again. */
  private cutOff: Dom | undefined;

  constructor(
    private readonly group: WindowGroup,
    private readonly clock: Clock,
    private readonly settings: PageSettings,
    private readonly stages: Stages,
    private readonly plugins: readonly Plugin[],
  ) {}

  view(view: View, options: ReadOptions): string {
    const { dom, document } = this.group;
    switch (view) {
      case 'semantic':
        return printTree(this.tree(options), dom.document(document).url);
      case 'text':
        return this.read(options, textOf);
      case 'markdown':
        return this.read(options, markdownOf);
      case 'links':
        return this.read(options, linksOf)
          .map(({ url, name }) => `${url}\t${name}`)
          .join('\n');
      case 'svg':
        return this.read({ ...options, geometry: true }, wireframeOf);
      case 'html': {
        const { isHtml } = dom.document(document);
        const roots = options.select === undefined ? [document] : selectOutermost(this.group, options.select);
        return roots.map((root) => (isHtml ? serializeNode(dom, root) : serializeXml(dom, root, false))).join('\n');
      }
    }
  }

  tree(options: ReadOptions): SemanticChild[] {
    const { dom, document } = this.group;
    const tree = this.read(options, this.stages.semanticTree);
    return this.plugins.reduce((current, plugin) => plugin.tree?.(current, { dom, document }) ?? current, tree);
  }

  /** Runs style, layout and the semantic view one after the other, to time each. */
  measure(options: ReadOptions): Record<'style' | 'layout' | 'semantic' | 'treeSize', number> & { title: string } {
    const { dom, document } = this.group;
    const time = (work: (layout: Layout) => unknown) => {
      const started = performance.now();
      this.read({}, ({ layoutOf }) => layoutOf && work(layoutOf(document) as Layout));
      return performance.now() - started;
    };
    const style = time((layout) => {
      for (let node = document; node; ) {
        const isRemoved = dom.isElement(node) && layout.style(node).display === 'none';
        node = (isRemoved ? followingSubtree : following)(dom, node, document);
      }
    });
    const root = firstElementChild(dom, document);
    const layout = time((stage) => root && stage.hasGeometry && stage.boundingRect(root));
    const started = performance.now();
    const treeSize = this.view('semantic', options).length;
    return { title: titleOf(dom, document), treeSize, style, layout, semantic: performance.now() - started };
  }

  private read<T>(options: ReadOptions, view: (source: PageSource, options: ViewOptions) => T): T {
    const { group } = this;
    const { dom, document } = group;
    if (this.lastRead) continueRefs(this.lastRead, dom);
    this.lastRead = dom;
    const needsGeometry = options.geometry || options.viewportOnly;
    const layoutOf = (shown: NodeId) => group.layoutOf(shown) as Layout;
    if (needsGeometry && !layoutOf(document).hasGeometry) {
      throw new LbError('NO_GEOMETRY', 'this view needs geometry, and layout is turned off');
    }
    const viewOptions: ViewOptions = {
      roots: options.select === undefined ? undefined : selectOutermost(group, options.select),
      viewport: options.viewportOnly ? this.settings.viewport : undefined,
      geometry: options.geometry,
    };
    const bare: PageSource = {
      dom,
      document,
      frameDocument: (frame) => group.contentDocument(frame) ?? NONE,
      listensForClicks: (element) => group.hasClickListener(element),
    };
    if (this.cutOff !== dom) {
      const result = withHardStop(Math.max(this.clock.left(), 1), () => [view({ ...bare, layoutOf }, viewOptions)]);
      if (result) return result[0];
      this.cutOff = dom;
      this.warnings.set(LAYOUT_LIMIT.code, LAYOUT_LIMIT);
    }
    if (needsGeometry) throw new LbError('TIMEOUT', 'layout ran out of time');
    return view(bare, viewOptions);
  }
}

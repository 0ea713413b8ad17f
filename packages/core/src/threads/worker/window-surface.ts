import { inputType, NONE, type NodeId } from '@lb/dom';
import type { Layout } from '@lb/layout';
import type { PageSource, SemanticChild, ViewOptions } from '@lb/semantic';
import { type Input, type TopWindow, withHardStop } from '@lb/web';
import type { Aim, Surface } from '../../engine/surface.js';
import { LbError } from '../../model/errors.js';
import type { PageHost } from './page-host.js';

/** What a page that has used up its time still gets for being read. */
const LEAST_READ_MS = 2000;

/** A tab or popup of lb's own engine, as an `Operator` works it. */
export class WindowSurface implements Surface {
  constructor(
    private readonly host: PageHost,
    private readonly top: TopWindow,
  ) {}

  get viewport() {
    return this.host.group.options.viewport;
  }

  /** The page without its layout. */
  bare(): PageSource {
    const { group } = this.host;
    const { dom } = group;
    return {
      dom,
      // An action may close its own popup, which then reads as empty.
      document: this.top.isClosed ? dom.createDocument() : this.top.document,
      frameDocument: (frame) => group.contentDocument(frame) ?? NONE,
      listensForClicks: (element) => group.hasClickListener(element),
      isAwaited: (element) => group.isAwaited(element),
      viewport: this.viewport,
      hasFirstRefs: group.options.hasFirstRefs,
    };
  }

  /** If style and layout cannot finish in time, it reads the bare tree and says so. */
  read<T>(work: (source: PageSource) => T): T {
    const { group, limit } = this.host;
    const bare = this.bare();
    const allowance = Math.max(limit.left(), LEAST_READ_MS);
    return limit.hold(allowance, () => {
      if (this.top.isClosed || group.isLayoutCutOff) return work(bare);
      const layoutOf = (shown: NodeId) => group.layoutOf(shown) as Layout;
      const result = withHardStop(allowance, () => [work({ ...bare, layoutOf })]);
      if (result) return result[0];
      group.cutOffLayout();
      return work(bare);
    });
  }

  tree(source: PageSource, options: ViewOptions): SemanticChild[] {
    const { lastTree, pipeline } = this.host;
    const isWhole = Object.values(options).every((option) => option === undefined || option === false);
    return lastTree && isWhole ? lastTree.of(source) : pipeline.tree(source, options);
  }

  setWarning(code: string, message: string | undefined): void {
    this.host.group.retractWarnings(code);
    if (message) this.host.group.warn(code, message);
  }

  style(element: NodeId, property: string): string {
    return this.measure(() => this.host.group.layoutOf(element)?.resolvedValue(element, property) ?? '', false);
  }

  box(element: NodeId) {
    return this.measure(() => this.top.boxOf(element));
  }

  reveal(element: NodeId): boolean {
    return this.measure(() => this.top.reveal(element));
  }

  aim(element: NodeId): Aim | null {
    return this.measure(() => this.top.aim(element));
  }

  input(inputs: readonly Input[], gapMs: number): void {
    const { scriptsStopped } = this.host.group;
    if (scriptsStopped)
      throw new LbError('SCRIPTS_STOPPED', `the page takes no input until it is loaded again: ${scriptsStopped}`);
    for (const [index, input] of inputs.entries()) this.top.input(input, index * gapMs);
  }

  takeChooser(): NodeId {
    const { chooser, group } = this.host;
    this.host.chooser = undefined;
    return chooser?.dom === group.dom && inputType(group.dom, chooser.input) === 'file' ? chooser.input : NONE;
  }

  typesSecret(field: string, text: string | undefined): void {
    if (text !== undefined) this.host.reporter.tell(this.top.id, { kind: 'secret', text });
    this.host.journal.typesSecret(field, text);
  }

  write(html: string): void {
    this.top.setContent(html);
  }

  enableScripts(): boolean {
    const record = this.top.dom.document(this.top.document);
    if (record.scripting) return false;
    this.host.group.configure({ scripts: true });
    record.scripting = true;
    return true;
  }

  settle(): Promise<boolean> {
    return this.host.driver.run(this.top);
  }

  async until(test: (source: PageSource) => boolean, timeout?: number): Promise<boolean> {
    return this.read(test) || this.host.driver.run(this.top, { isDone: () => this.read(test), timeout });
  }

  async idle(timeout?: number): Promise<boolean> {
    const isIdle = () => this.host.group.openRequests === 0;
    return isIdle() || this.host.driver.run(this.top, { isDone: isIdle, timeout });
  }

  private measure<T>(work: () => T, needsGeometry = true): T {
    return this.read(({ layoutOf, document }) => {
      if (!layoutOf) throw new LbError('TIMEOUT', 'layout ran out of time');
      if (needsGeometry && !layoutOf(document).hasGeometry)
        throw new LbError('NO_GEOMETRY', 'this needs geometry, and layout is turned off');
      return work();
    });
  }
}

import { querySelector, querySelectorAll } from '@lb/css';
import { closestTag, formOwner, titleOf } from '@lb/dom';
import {
  AccessibilityTree,
  extractStructured,
  formsOf,
  outlinksOf,
  type PageSource,
  refOf,
  textOf,
  validateForm,
  willFadeIn,
} from '@lb/semantic';
import { LbError } from '../model/errors.js';
import type { ReadOptions, View } from '../model/reading.js';
import { plan } from './actions.js';
import type { Action, Command, Condition, ExtractOptions, Facts, Locator, Outcome, Performs } from './commands.js';
import { compileSelector } from './selecting.js';
import type { Surface } from './surface.js';
import { Targets } from './targets.js';
import { matchesUrl } from './url-pattern.js';
import { articleFinder, checkReadOptions, FACTS, markupOf, viewOf, viewOptionsOf, withArticle } from './views.js';

/** The commands that each engine carries out in its own way. */
export type OwnCommand = Extract<
  Command,
  | 'goto'
  | 'reload'
  | 'traverse'
  | 'history'
  | 'evaluate'
  | 'scroll'
  | 'setViewport'
  | 'setDialogPolicy'
  | 'screenshot'
  | 'pdf'
  | 'explain'
  | 'report'
>;

/** Acts on a page and reads it, in the same way on every engine. It holds no state. */
export class Operator implements Performs<Exclude<Command, OwnCommand>> {
  constructor(readonly surface: Surface) {}

  async act(action: Action): Promise<Outcome> {
    const prepare = (page: Targets, before = page.tree) => {
      // The tree comes first, so that refs are numbered in its order.
      const planned = plan(page, action);
      return { ...planned, before, targets: planned.elements.map((element) => page.portable(element)) };
    };
    let prepared = await this.look((page) => {
      try {
        return prepare(page);
      } catch (error) {
        const isOutOfReach = error instanceof LbError && (error.code === 'NOT_VISIBLE' || error.code === 'COVERED');
        const element = isOutOfReach && action.target && page.find(action.target);
        if (!element || !willFadeIn(page.source, element)) throw error;
        return { before: page.tree, fading: element };
      }
    });
    if ('fading' in prepared) {
      const { before, fading } = prepared;
      await this.surface.reveal(fading);
      await this.surface.settle();
      prepared = await this.look((page) => prepare(page, before));
    }
    const { before, targets, secret, run, verify } = prepared;
    if (secret !== undefined) this.surface.typesSecret?.(secret, action.kind === 'type' ? action.text : undefined);
    await run({ surface: this.surface, look: (work) => this.look(work) });
    const settled = await this.surface.settle();
    return this.look((after) => {
      const changes = before.diff(after.tree);
      verify?.(after, changes);
      return { changes, settled, targets, secret };
    });
  }

  wait(condition: Condition, timeout?: number): Promise<Outcome> {
    const { surface } = this;
    return this.observe(async () => {
      const isMet = condition.kind === 'idle' ? surface.idle(timeout) : surface.until(this.testOf(condition), timeout);
      if (!(await isMet))
        throw new LbError('TIMEOUT', `time ran out while waiting for ${describeCondition(condition)}`);
    });
  }

  /** As `wait`, for a caller that has no use for the tree. */
  async waitFor(selector: string): Promise<void> {
    const list = compileSelector(selector);
    const matches = ({ dom, document }: PageSource) => !!querySelector(dom, document, list);
    if (await this.surface.read(matches)) return;
    if (!(await this.surface.until(matches))) throw new LbError('TIMEOUT', `nothing matched '${selector}' in time`);
    await this.surface.settle();
  }

  async setContent(html: string): Promise<void> {
    await this.surface.write(html);
    await this.surface.settle();
  }

  /** Parses the document's markup again, so that its scripts meet the page in the order that they expect. */
  async executeScripts(): Promise<void> {
    const html = await this.surface.read((source) => markupOf(source, source.document));
    if (await this.surface.enableScripts()) await this.setContent(html);
  }

  title() {
    return this.surface.read(({ dom, document }) => titleOf(dom, document));
  }

  async view(view: View, options: ReadOptions) {
    checkReadOptions(view, options);
    const find = options.article ? await articleFinder(view, this.surface) : undefined;
    return this.surface.read((source) => viewOf(source, view, options, this.surface, find?.(source)));
  }

  async tree(options: ReadOptions) {
    const { surface } = this;
    checkReadOptions('semantic', options);
    const find = options.article ? await articleFinder('semantic', surface) : undefined;
    return surface.read((source) =>
      surface.tree(source, withArticle(viewOptionsOf(source, options, surface), find?.(source))),
    );
  }

  outlinks() {
    return this.surface.read(outlinksOf);
  }

  query(selector: string, within: string | undefined, limit?: number) {
    return this.look((page) => {
      const found =
        within === undefined
          ? page.select(selector)
          : querySelectorAll(page.dom, page.find(within), compileSelector(selector));
      return found.slice(0, limit).map((element) => refOf(page.dom, element));
    });
  }

  async fact(target: Locator, name: keyof Facts): Promise<Facts[keyof Facts]> {
    if (name === 'box') return this.surface.box(await this.look((page) => page.find(target)));
    return this.look((page) => FACTS[name](page, page.find(target)));
  }

  async style(target: Locator, property: string): Promise<string> {
    return this.surface.style(await this.look((page) => page.find(target)), property);
  }

  resolve(target: Locator) {
    return this.look((page) => refOf(page.dom, page.find(target)));
  }

  lastRef() {
    return this.surface.read(({ dom }) => dom.refs.count);
  }

  forms() {
    return this.surface.read((source) => formsOf(source));
  }

  validate(target: Locator) {
    return this.look((page) => {
      const { dom, source } = page;
      const element = page.find(target);
      const form = dom.tag(element) === 'form' ? element : formOwner(dom, element) || closestTag(dom, element, 'form');
      if (!form) throw page.refuse('WRONG_ELEMENT', element, 'is in no form');
      return validateForm({ ...source, document: dom.owner(form) }, form);
    });
  }

  extract({ select, kinds }: ExtractOptions) {
    return this.surface.read((source) =>
      extractStructured(source, { ...viewOptionsOf(source, { select }, this.surface), kinds }),
    );
  }

  /** Does work, lets the page settle, and gives what has changed. */
  protected async observe(work: () => unknown): Promise<Outcome> {
    const before = await this.look(({ tree }) => tree);
    await work();
    const settled = await this.surface.settle();
    return this.look(({ tree }) => ({ changes: before.diff(tree), settled, targets: [] }));
  }

  private targetsOf(source: PageSource): Targets {
    const { url } = source.dom.document(source.document);
    return new Targets(source, () => new AccessibilityTree(this.surface.tree(source, {}), url));
  }

  protected async look<T>(work: (targets: Targets) => T): Promise<T> {
    return this.surface.read((source) => work(this.targetsOf(source)));
  }

  private testOf(condition: Exclude<Condition, { kind: 'idle' }>): (source: PageSource) => boolean {
    if (condition.kind === 'url') return ({ dom, document }) => matchesUrl(dom.document(document).url, condition.url);
    if (condition.kind === 'text') {
      const { text, gone = false } = condition;
      const flat = (words: string) => words.replace(/\s+/g, ' ');
      const isIn = (shown: string) => (typeof text === 'string' ? shown.includes(flat(text)) : shown.search(text) >= 0);
      // It may be asked for as a view has it, or as the page does.
      return (source) => [true, false].some((isBare) => isIn(flat(textOf(source, { isBare })))) !== gone;
    }
    const { selector, state } = condition;
    return (source) => {
      const page = this.targetsOf(source);
      const needsSight = state === 'visible' || state === 'hidden';
      const isThere = page.select(selector).some((element) => !needsSight || page.isVisible(element));
      return isThere === (state === 'attached' || state === 'visible');
    };
  }
}

function describeCondition(condition: Condition): string {
  switch (condition.kind) {
    case 'idle':
      return 'the network to be idle';
    case 'url':
      return `a URL that matches ${condition.url}`;
    case 'text':
      return `the text '${condition.text}'${condition.gone ? ' to go' : ''}`;
    case 'selector':
      return `'${condition.selector}' to be ${condition.state}`;
  }
}

import { controlValue, descendantText, isChecked, type NodeId } from '@lb/dom';
import { serializeNode, serializeXml } from '@lb/html';
import {
  LINK_STYLES,
  linksOf,
  markdownOf,
  type PageSource,
  printTree,
  textOf,
  type ViewOptions,
  wireframeOf,
} from '@lb/semantic';
import { LbError } from '../model/errors.js';
import type { ReadOptions, View } from '../model/reading.js';
import type { Facts } from './commands.js';
import { selectOutermost } from './selecting.js';
import type { Surface } from './surface.js';
import type { Targets } from './targets.js';

export function viewOptionsOf(source: PageSource, options: ReadOptions, { viewport }: Surface): ViewOptions {
  if (options.geometry || options.viewportOnly) {
    if (!source.layoutOf) throw new LbError('TIMEOUT', 'layout ran out of time');
    if (!source.layoutOf(source.document).hasGeometry)
      throw new LbError('NO_GEOMETRY', 'this view needs geometry, and layout is turned off');
  }
  return {
    roots: options.select === undefined ? undefined : selectOutermost(source, options.select),
    viewport: options.viewportOnly ? viewport : undefined,
    geometry: options.geometry,
    links: options.links,
  };
}

export function checkReadOptions(view: View, { article, links, select }: ReadOptions): void {
  const refuse = (why: string) => new LbError('BAD_OPTION', why);
  if (links !== undefined && !LINK_STYLES.includes(links))
    throw refuse(`links is one of ${LINK_STYLES.join(', ')}, not '${links}'`);
  if (links !== undefined && view !== 'markdown') throw refuse('links goes only with the view markdown');
  if (article && view === 'html') throw refuse('article does not go with the view html');
  if (article && select !== undefined) throw refuse('article chooses what to read, so it does not go with a selector');
}

let articles: typeof import('@lb/semantic/article') | undefined;

/** Gives what narrows a view to a page's main content. Its code is loaded only now. */
export async function articleFinder(view: View, surface: Surface): Promise<(source: PageSource) => ViewOptions> {
  articles ??= await import('@lb/semantic/article');
  const { findArticle } = articles;
  return (source) => {
    const { isArticle, ...options } = findArticle(source, { pictures: view !== 'text' });
    const hidden = 'the page hides its article until a script has run, so that was read from the markup alone';
    surface.setWarning('NO_ARTICLE', isArticle ? undefined : 'the page is no article, so its main region is given');
    surface.setWarning('ARTICLE_HIDDEN', options.unveiled ? hidden : undefined);
    return options;
  };
}

export function markupOf({ dom }: Pick<PageSource, 'dom'>, node: NodeId): string {
  return dom.document(node).isHtml ? serializeNode(dom, node) : serializeXml(dom, node, false);
}

export function withArticle(options: ViewOptions, article: ViewOptions | undefined): ViewOptions {
  if (article?.unveiled && (options.geometry || options.viewport))
    throw new LbError('NO_GEOMETRY', 'the page hides its article until a script has run, so it has no boxes');
  return { ...options, ...article };
}

export function viewOf(
  source: PageSource,
  view: View,
  given: ReadOptions,
  surface: Surface,
  article?: ViewOptions,
): string {
  const wanted = view === 'html' ? { select: given.select } : view === 'svg' ? { ...given, geometry: true } : given;
  const options = withArticle(viewOptionsOf(source, wanted, surface), article);
  switch (view) {
    case 'semantic':
      return printTree(surface.tree(source, options), source.dom.document(source.document).url);
    case 'text':
      return textOf(source, options);
    case 'markdown':
      return markdownOf(source, options);
    case 'links':
      return linksOf(source, options)
        .map(({ url, name }) => `${url}\t${name}`)
        .join('\n');
    case 'svg':
      return wireframeOf(source, options);
    case 'html':
      return (options.roots ?? [source.document]).map((root) => markupOf(source, root)).join('\n');
  }
}

type Readers = { [Name in Exclude<keyof Facts, 'box'>]: (targets: Targets, element: NodeId) => Facts[Name] };

export const FACTS: Readers = {
  documentUrl: ({ dom }, element) => dom.document(element).url,
  tag: ({ dom }, element) => dom.localName(element),
  text: ({ dom, source }, element) => textOf({ ...source, document: dom.owner(element) }, { roots: [element] }),
  textContent: ({ dom }, element) => descendantText(dom, element),
  html: markupOf,
  attributes: ({ dom }, element) =>
    Object.fromEntries(dom.attributes(element).map(({ name, value }) => [name.qualified, value])),
  value: ({ dom }, element) =>
    /^(input|textarea|select|button)$/.test(dom.tag(element)) ? controlValue(dom, element) : null,
  checked: ({ dom }, element) =>
    dom.tag(element) === 'input' ? isChecked(dom, element) : dom.attribute(element, 'aria-checked') === 'true',
  visible: (targets, element) => targets.isVisible(element),
};

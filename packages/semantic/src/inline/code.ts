import { type Dom, firstElementChild, type NodeId } from '@lb/dom';

/** The conventions of HTML, Prism, highlight.js, Rouge, GitHub, Sphinx, MediaWiki, Pandoc and SyntaxHighlighter. */
const CLASS =
  /(?:^|\s)(?:(?:mw-highlight-)?lang(?:uage)?-|highlight-(?:source-|text-)?|sourceCode |brush: ?)([\w+#.-]+)/;
const NO_LANGUAGE = /^(none|default|plain(text)?|text|txt|undefined|rouge|wrap(per)?|container|lines?)$/;

/** The language that a page gives for a `<pre>`; empty if it gives none. */
export function languageOf(dom: Dom, pre: NodeId): string {
  const parent = dom.parent(pre);
  for (const element of [firstElementChild(dom, pre), pre, parent, dom.parent(parent)]) {
    if (!dom.isElement(element)) continue;
    const given = dom.attribute(element, 'data-language') ?? dom.attribute(element, 'data-lang');
    const language = (given ?? CLASS.exec(dom.attribute(element, 'class') ?? '')?.[1] ?? '').toLowerCase();
    if (/^[\w+#.-]{1,30}$/.test(language) && !NO_LANGUAGE.test(language)) return language;
  }
  return '';
}

// What a page says of itself to search engines and social sites.
import { type Dom, descendantText, following, type NodeId } from '@lb/dom';
import { oneLine } from '../plain-text.js';

export interface Declared {
  /** The surest first. */
  titles: string[];
  site?: string;
  author?: string;
  date?: string;
  /** `other` is a product, a listing or a discussion. */
  kind?: 'article' | 'other';
}

type Thing = Record<string, unknown>;

const ARTICLE_TYPE = /Article|BlogPosting|Report|Review$|Recipe/;
const OTHER_TYPE = /Product|CollectionPage|SearchResultsPage|DiscussionForumPosting|QAPage/;
const LONGEST_JSON = 500_000;

const isThing = (value: unknown): value is Thing => typeof value === 'object' && value !== null;
const textOf = (value: unknown) => (typeof value === 'string' && oneLine(value)) || undefined;

function thingsIn(json: string): Thing[] {
  try {
    const top = [JSON.parse(json.replace(/^\s*(\/\/)?<!\[CDATA\[|(\/\/)?\]\]>\s*$/g, '').replace(/[\n\r\t]/g, ' '))]
      .flat()
      .filter(isThing);
    return top.flatMap((thing) => [thing, thing['@graph'], thing.mainEntity].flat().filter(isThing));
  } catch {
    // Broken JSON-LD is common, and the page's other signs still count.
    return [];
  }
}

export function declaredBy(dom: Dom, document: NodeId): Declared {
  const metas = new Map<string, string[]>();
  let things: Thing[] = [];
  let isDiscussion = false;
  for (let node = document; node; node = following(dom, node, document)) {
    const tag = dom.tag(node);
    if (tag === 'script' && dom.attribute(node, 'type') === 'application/ld+json') {
      const json = descendantText(dom, node);
      if (json.length < LONGEST_JSON) things = things.concat(thingsIn(json));
    }
    if (tag && /(DiscussionForumPosting|QAPage)$/.test(dom.attribute(node, 'itemtype') ?? '')) isDiscussion = true;
    const content = tag === 'meta' && textOf(dom.attribute(node, 'content'));
    if (!content) continue;
    const names = ['name', 'property', 'itemprop'].flatMap(
      (each) => dom.attribute(node, each)?.toLowerCase().split(' ') ?? [],
    );
    for (const name of new Set(names.map((each) => each.replaceAll('.', ':'))))
      if (!metas.get(name)?.push(content)) metas.set(name, [content]);
  }
  const meta = (...names: string[]) => names.flatMap((name) => metas.get(name)?.[0] ?? []);
  const article = things.find((thing) => ARTICLE_TYPE.test(JSON.stringify(thing['@type']) ?? ''));
  const nameOf = (person: unknown) =>
    isThing(person)
      ? textOf(
          person.name ?? things.find((thing) => thing.name && person['@id'] && thing['@id'] === person['@id'])?.name,
        )
      : textOf(person);
  const authors = [...new Set([article?.author].flat().flatMap((person) => nameOf(person) ?? []))];
  const author = [
    authors.join(', '),
    metas.get('citation_author')?.join('; '),
    ...meta('author', 'dc:creator', 'dcterms:creator', 'parsely-author', 'sailthru:author', 'byl', 'article:author'),
  ].find((name) => name && !/^(https?:|\/|@)/.test(name));
  const dates = meta(
    'article:published_time',
    'datepublished',
    'citation_publication_date',
    'citation_date',
    'dc:date',
    'dcterms:issued',
    'parsely-pub-date',
    'pubdate',
    'date',
  );
  const [type = ''] = meta('og:type');
  const isOther =
    isDiscussion ||
    /product/i.test(type) ||
    things.some((thing) => OTHER_TYPE.test(JSON.stringify(thing['@type']) ?? ''));
  return {
    titles: [textOf(article?.headline) ?? [], meta('citation_title', 'og:title', 'twitter:title', 'dc:title')].flat(),
    site: meta('og:site_name', 'application-name')[0],
    author,
    date:
      textOf(article?.datePublished) ?? dates[0] ?? textOf(things.find((thing) => thing.datePublished)?.datePublished),
    kind: article ? 'article' : isOther ? 'other' : /article/i.test(type) ? 'article' : undefined,
  };
}

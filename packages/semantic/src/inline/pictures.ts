// What pictures and icons say.
import { descendantText, elementById, isText, type NodeId, nextFlatSibling, rootOf } from '@lb/dom';
import { nameOf } from '../aria/name.js';
import { roleOf } from '../aria/role.js';
import { oneLine, shorten } from '../plain-text.js';
import { hrefOf, type Reader } from '../reader.js';

const MOST_PARTS = 12;
const LONGEST_HINT = 40;
const TOOLTIP =
  /^(aria-label|title|(data-)?((bs-)?(original-)?title|(mat)?tooltip(-content|-text)?|tip(py-content)?|balloon|hint|label))$/;
const ICON_CLASS =
  /^(?:fa[srlb]?|bi|mdi|ti|ri|ph|pi|la|bx[sl]?|ion|lucide|feather|dashicons|(?:[a-z]+-)?[a-z]*icons?)[-_]+([a-z][\w-]*)$|^([a-z][\w-]*?)[-_]+icon$/i;
/** Classes that only say how an icon is drawn. */
const MANNER =
  /^(solid|regular|light|thin|brands|duotone|outlined?|round(ed)?|sharp|filled|fw|[x\d]*[slx]|sm|md|lg|small|medium|large|spin|only|button|btn|svg|has|with|is|no|nav|mat|material|wrap(per)?|container|inline|(size|w|h)-.*|white|black|primary|secondary)$/i;
const ACTION =
  /(?:^|[^a-z])(close|dismiss|delete|remove|destroy|edit|add|search|menu|hamburger|toggler?|prev(?:ious)?|next|back|play|pause|mute|copy|share|download|upload|refresh|settings|expand|collapse|clear|like|favou?rite|cart|help|more|sort|filter|zoom-?(?:in|out))(?![a-z])/;

/** The name of an image that is on view; undefined for any other element. */
export function imageName(reader: Reader, element: NodeId): string | undefined {
  const { dom } = reader;
  const tag = dom.tag(element);
  const mayBeImage = tag === 'img' || (!tag && dom.localName(element) === 'svg') || dom.hasAttribute(element, 'role');
  if (!mayBeImage || reader.options.isBare || roleOf(dom, element) !== 'image') return undefined;
  return reader.isShown(element) ? nameOf(reader, element, false).name : '';
}

/** An element and the first few that are displayed inside it. */
function partsOf(reader: Reader, element: NodeId): NodeId[] {
  const { dom } = reader;
  const parts = [element];
  for (const part of parts)
    for (let child = reader.firstChild(part); child && parts.length < MOST_PARTS; child = nextFlatSibling(dom, child))
      if (dom.isElement(child) && (reader.styleOf(child) || /^(title|use)$/.test(dom.localName(child))))
        parts.push(child);
  return parts;
}

/** An identifier as words, unless a build tool made it up. */
function spelled(identifier: string | null | undefined): string {
  const parts = (identifier ?? '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/);
  const kept = parts.filter((part) => !/^(icons?|ic|svg|btn|button|img|outlined?|\d*(px|dp|x)?)$/.test(part));
  return kept.every((part) => /^[a-z]+\d?$/.test(part) && (part.length < 4 || /[aeiouy]/.test(part)))
    ? kept.join(' ')
    : '';
}

const fileName = (url: string | null) =>
  url && !url.startsWith('data:') ? /([^/]*?)(\.\w+)?([?#].*)?$/.exec(url.slice(-200))?.[1] : undefined;

/** What a page offers about an icon, the surest first. */
function* cluesTo(reader: Reader, element: NodeId, isControl: boolean): Generator<string | undefined> {
  const { dom, layout } = reader;
  const parts = partsOf(reader, element);
  for (const part of parts)
    for (const { name, value } of dom.attributes(part))
      if (TOOLTIP.test(name.plain) && (isControl || part !== element || name.plain !== 'data-label')) yield value;
  const describer = dom.attribute(element, 'aria-describedby');
  if (describer) yield descendantText(dom, elementById(dom, rootOf(dom, element), describer));
  // A ligature of an icon font, a drawing's title, or words that are kept for screen readers.
  for (const part of parts)
    if (
      isText(dom, dom.firstChild(part)) &&
      (isControl || (part !== element && layout.style(part).visibility === 'visible'))
    )
      yield dom.data(dom.firstChild(part));
  for (const part of isControl ? parts : parts.slice(1)) {
    const isIcon = dom.localName(part).includes('icon');
    if (dom.localName(part) === 'use') yield spelled(hrefOf(dom, part)?.split('#')[1]);
    for (const name of ['data-icon', 'data-lucide', 'data-feather', 'icon', ...(isIcon ? ['name'] : [])])
      yield spelled(dom.attribute(part, name));
    for (const name of dom.classes(part)) {
      const [, suffix, word = suffix] = ICON_CLASS.exec(name.slice(0, 80)) ?? [];
      if (word && !MANNER.test(word)) yield spelled(word);
    }
    if (dom.tag(part) === 'img' && (isControl || !dom.hasAttribute(part, 'alt')))
      yield spelled(fileName(dom.attribute(part, 'src')));
    if (dom.localName(part) === 'svg') yield spelled(dom.attribute(part, 'data-testid'));
    yield layout.generatedText(part, 'before') + layout.generatedText(part, 'after');
  }
  if (!isControl) return;
  for (const name of ['data-action', 'data-testid', 'name', 'id'])
    yield spelled(dom.attribute(element, name)).replace(/^\w{0,2}$/, '');
  for (const part of parts) yield ACTION.exec(dom.attribute(part, 'class')?.toLowerCase() ?? '')?.[1];
}

/** A guess at what a nameless control does, or at what the icon in an empty cell means. It holds no bracket. */
export function hintOf(reader: Reader, element: NodeId, isControl: boolean): string {
  for (const clue of cluesTo(reader, element, isControl)) {
    const hint = clue && oneLine(clue.slice(0, 10 * LONGEST_HINT).replace(/[[\]|]/g, ' '));
    if (hint && !/^(true|false)$/.test(hint)) return shorten(hint, LONGEST_HINT);
  }
  return '';
}

// What stands in for the article on a page that has none.
import type { NodeId } from '@lb/dom';
import type { Reader } from '../reader.js';
import type { Part } from './survey.js';

/** The main landmark, or else the page without its banner, navigation, sidebars and footer. */
export function mainRegion({ dom }: Reader, parts: readonly Part[]): { main: Part; furniture: Set<NodeId> } {
  const [body] = parts;
  const isMain = ({ tag, element, text }: Part) =>
    (tag === 'main' || dom.attribute(element, 'role') === 'main') && text > body.text / 20;
  const main = parts.find(isMain) ?? body;
  const furniture = new Set<NodeId>();
  let left = main.text;
  const visit = (part: Part, isInSection: boolean) => {
    const name = `${dom.attribute(part.element, 'id')} ${dom.classes(part.element)[0]}`;
    const isBanner =
      part.tag === 'header' ||
      /(^| )((site|page|main)[-_]?)?(header|footer|sidebar|nav(bar|igation)?|menu)( |$)/i.test(name);
    const isSites = isInSection ? part.tag === 'nav' : part.doubt === 'landmark' || (isBanner && main === body);
    if (part !== main && isSites && part.text < 0.9 * left) {
      furniture.add(part.element);
      left -= part.text;
    } else for (const child of part.children) visit(child, isInSection || /^(article|section|li)$/.test(part.tag));
  };
  visit(main, false);
  return { main, furniture };
}

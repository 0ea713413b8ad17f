// A tagged PDF says which of its text is a heading, and which cell of a table each piece is in.
import type { Tag, TaggedCell, TaggedTable } from '../model.js';
import type { Pdfium } from './pdfium.js';

const MOST_LEVELS = 60;
const MOST_ELEMENTS = 50_000;

export interface Tags {
  /** By the id of marked content. */
  readonly ofContent: Map<number, Tag>;
  /** The descriptions of figures. */
  readonly figures: string[];
}

function spanOf(pdfium: Pdfium, element: number, name: string): number {
  const { api, scratch } = pdfium;
  for (let index = api.FPDF_StructElement_GetAttributeCount(element) - 1; index >= 0; index--) {
    const value = api.FPDF_StructElement_Attr_GetValue(
      api.FPDF_StructElement_GetAttributeAtIndex(element, index),
      name,
    );
    if (value && api.FPDF_StructElement_Attr_GetNumberValue(value, scratch))
      return Math.max(Math.round(pdfium.float(0)) || 1, 1);
  }
  return 1;
}

export function tagsOn(pdfium: Pdfium, page: number): Tags {
  const { api } = pdfium;
  const tags: Tags = { ofContent: new Map(), figures: [] };
  const tree = api.FPDF_StructTree_GetForPage(page);
  let budget = MOST_ELEMENTS;
  const typeOf = (element: number) =>
    pdfium.text((buffer, size) => api.FPDF_StructElement_GetType(element, buffer, size));
  const visit = (element: number, outer: Tag, outerTable: TaggedTable | undefined, level: number): void => {
    if (!element || level > MOST_LEVELS || budget-- <= 0) return;
    const type = typeOf(element);
    const table = type === 'Table' ? { rows: [] } : outerTable;
    let tag = /^H[1-6]$/.test(type) ? { ...outer, headingLevel: Number(type[1]), block: { isItem: false } } : outer;
    if (type === 'LI' || (type === 'P' && !outer.block)) tag = { ...outer, block: { isItem: type === 'LI' } };
    if (type === 'TR') table?.rows.push([]);
    if ((type === 'TD' || type === 'TH') && table?.rows.length) {
      const [rowSpan, columnSpan] = [spanOf(pdfium, element, 'RowSpan'), spanOf(pdfium, element, 'ColSpan')];
      tag = { cell: { table, isHeader: type === 'TH', rowSpan, columnSpan } };
      table.rows.at(-1)?.push(tag.cell as TaggedCell);
    }
    const description =
      type === 'Figure' && pdfium.text((buffer, size) => api.FPDF_StructElement_GetAltText(element, buffer, size));
    if (description) tags.figures.push(description);
    const count = api.FPDF_StructElement_CountChildren(element);
    for (let index = 0; index < count && budget > 0; index++) {
      const content = api.FPDF_StructElement_GetChildMarkedContentID(element, index);
      if (content >= 0) tags.ofContent.set(content, tag);
      else visit(api.FPDF_StructElement_GetChildAtIndex(element, index), tag, table, level + 1);
    }
  };
  const count = tree ? api.FPDF_StructTree_CountChildren(tree) : 0;
  for (let index = 0; index < count; index++) visit(api.FPDF_StructTree_GetChildAtIndex(tree, index), {}, undefined, 0);
  if (tree) api.FPDF_StructTree_Close(tree);
  return tags;
}

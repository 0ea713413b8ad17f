import type { Page } from '../model.js';
import { linksOn } from './links.js';
import type { Pdfium } from './pdfium.js';
import { tagsOn } from './tags.js';
import { textOn } from './text.js';

const [NOTE, FREE_TEXT, WIDGET] = [1, 3, 20];
const [PUSH_BUTTON, CHECKBOX, RADIO_BUTTON] = [1, 2, 3];
const [IMAGE, FORM] = [3, 5];
const HIDDEN = 2 | 32;
const PASSWORD = 1 << 13;
const MOST_ANNOTATIONS = 2000;
/** A scanner's stamp or a page's number is no more than this. */
const STAMP = 60;
/** Letters that have been turned into outlines are at least so many shapes. */
const MANY_SHAPES = 100;

interface Handles {
  readonly document: number;
  /** 0 if it has no form. */
  readonly form: number;
}

function annotationsOn(pdfium: Pdfium, page: number, form: number): Pick<Page, 'fields' | 'notes'> {
  const { api } = pdfium;
  const fields = new Map<string, [string, string]>();
  const notes: string[] = [];
  const count = Math.min(api.FPDFPage_GetAnnotCount(page), MOST_ANNOTATIONS);
  for (let index = 0; index < count; index++) {
    const each = api.FPDFPage_GetAnnot(page, index);
    const kind = api.FPDFAnnot_GetFlags(each) & HIDDEN ? 0 : api.FPDFAnnot_GetSubtype(each);
    const type = kind === WIDGET && form ? api.FPDFAnnot_GetFormFieldType(form, each) : 0;
    const ofField = (get: typeof api.FPDFAnnot_GetFormFieldName) =>
      pdfium.text((buffer, size) => get(form, each, buffer, size));
    const note =
      (kind === NOTE || kind === FREE_TEXT) &&
      pdfium.text((buffer, size) => api.FPDFAnnot_GetStringValue(each, 'Contents', buffer, size));
    if (note) notes.push(`Comment: ${note}`);
    if (type > PUSH_BUTTON) {
      const name = ofField(api.FPDFAnnot_GetFormFieldName);
      let value = ofField(api.FPDFAnnot_GetFormFieldValue);
      if (type === CHECKBOX) value = value && value !== 'Off' ? 'checked' : 'not checked';
      else if (type === RADIO_BUTTON && value === 'Off') value = '';
      else if (value && api.FPDFAnnot_GetFormFieldFlags(form, each) & PASSWORD) value = '********';
      fields.set(name, [ofField(api.FPDFAnnot_GetFormFieldAlternateName) || name, value]);
    }
    api.FPDFPage_CloseAnnot(each);
  }
  return { fields: [...fields.values()], notes };
}

/** Whether a page with next to no text shows something else: a picture over half of it, or with no text at all, any. */
function isScanned(pdfium: Pdfium, page: number, characters: number): boolean {
  const { api, scratch } = pdfium;
  const count = api.FPDFPage_CountObjects(page);
  if (characters > STAMP) return false;
  if (characters === 0 && count > MANY_SHAPES) return true;
  const least = characters === 0 ? 0 : (api.FPDF_GetPageWidthF(page) * api.FPDF_GetPageHeightF(page)) / 2;
  for (let index = 0; index < count; index++) {
    const object = api.FPDFPage_GetObject(page, index);
    const type = api.FPDFPageObj_GetType(object);
    const isPicture = type === IMAGE || (type === FORM && characters === 0 && api.FPDFFormObj_CountObjects(object) > 0);
    if (!isPicture || !api.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12)) continue;
    if ((pdfium.float(2) - pdfium.float(0)) * (pdfium.float(3) - pdfium.float(1)) > least) return true;
  }
  return false;
}

export function readPage(pdfium: Pdfium, { document, form }: Handles, index: number): Page {
  const { api } = pdfium;
  const number = index + 1;
  const page = api.FPDF_LoadPage(document, index);
  if (!page) return { number, height: 0, runs: [], fields: [], notes: [], bareLinks: [], lack: 'damaged' };
  const links = linksOn(pdfium, document, page);
  const { ofContent, figures } = tagsOn(pdfium, page);
  const { runs, unknown } = textOn(pdfium, page, links, ofContent);
  const { fields, notes } = annotationsOn(pdfium, page, form);
  const characters = runs.reduce((sum, { text }) => sum + text.length, 0);
  const lack = unknown > 0.3 ? 'garbled' : isScanned(pdfium, page, characters) ? 'scanned' : undefined;
  const height = api.FPDF_GetPageHeightF(page);
  api.FPDF_ClosePage(page);
  const onText = new Set(runs.map(({ href }) => href));
  const bareLinks = [...new Set(links.map(({ href }) => href))].filter(
    (href) => !onText.has(href) && !href.startsWith('#'),
  );
  return {
    number,
    height,
    runs,
    fields,
    notes: [...figures.map((figure) => `Figure: ${figure}`), ...notes],
    bareLinks,
    lack,
  };
}

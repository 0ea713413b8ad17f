// Gathers a page's characters into runs.
import type { Run, Tag } from '../model.js';
import type { Link } from './links.js';
import type { Pdfium } from './pdfium.js';

/** What PDFium gives for a hyphen that ends a line. */
const LINE_END_HYPHENS = [0x2, 0xfffe];
/** In ems. A wider gap may be one between columns. */
const WIDEST_SPACE = 0.7;

type Style = Pick<Run, 'size' | 'turn' | 'isBold' | 'isMono' | 'tag'>;

function styleAt(pdfium: Pdfium, text: number, index: number, tag: Tag | undefined): Style {
  const { api, scratch } = pdfium;
  api.FPDFText_GetMatrix(text, index, scratch);
  const [a, b, c, d] = [0, 1, 2, 3].map((at) => pdfium.float(at));
  const scale = Math.abs(a * d - b * c) / (Math.hypot(a, b) || 1);
  const font = pdfium.text((buffer, size) => api.FPDFText_GetFontInfo(text, index, buffer, size, 0), 'utf8');
  return {
    size: Math.round(Math.abs(api.FPDFText_GetFontSize(text, index)) * scale * 10) / 10,
    turn: (Math.round(Math.atan2(b, a) / (Math.PI / 2)) + 4) % 4,
    isBold: /bold|black|heavy|demi|-medi$|(CM|SF)BX/i.test(font),
    isMono:
      /mono(?!type)|courier|consol|menlo|NimbusMon|(CM|SF)(SL)?TT|cousine|code|typewriter/i.test(font) &&
      !/unicode/i.test(font),
    tag,
  };
}

function directionOf(character: string): boolean | undefined {
  if (!/\p{L}/u.test(character)) return undefined;
  return /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(character);
}

const isSameStyle = (run: Run, style: Style) =>
  run.size === style.size &&
  run.turn === style.turn &&
  run.isBold === style.isBold &&
  run.isMono === style.isMono &&
  run.tag === style.tag;

export interface PageText {
  readonly runs: Run[];
  /** The share of its characters that stand for no known letter. */
  readonly unknown: number;
}

export function textOn(pdfium: Pdfium, page: number, links: readonly Link[], tags: ReadonlyMap<number, Tag>): PageText {
  const { api, scratch } = pdfium;
  api.FPDF_GetPageBoundingBox(page, scratch);
  const [pageLeft, pageTop, pageRight, pageBottom] = [0, 1, 2, 3].map((at) => pdfium.float(at));
  const text = api.FPDFText_LoadPage(page);
  const count = api.FPDFText_CountChars(text);
  const runs: Run[] = [];
  let [object, unknown, letters, isSpaced] = [0, 0, 0, false];
  let style: Style | undefined;
  for (let index = 0; index < count; index++) {
    const code = api.FPDFText_GetUnicode(text, index);
    const character =
      LINE_END_HYPHENS.includes(code) && api.FPDFText_IsHyphen(text, index) === 1
        ? '-'
        : code <= 0x10ffff
          ? String.fromCodePoint(code)
          : '';
    // Lines are told by their places. PDFium also takes raised text for a new one.
    if (/\s/.test(character)) isSpaced ||= !/[\r\n]/.test(character);
    if (/\s/.test(character)) continue;
    const own = api.FPDFText_GetTextObject(text, index);
    if (own !== object || !style)
      style = styleAt(pdfium, text, index, own ? tags.get(api.FPDFPageObj_GetMarkedContentID(own)) : undefined);
    object = own;
    pdfium.direct.FPDFText_GetLooseCharBox(text, index, scratch);
    const [x1, y1, x2, y2] = [pdfium.float(0), pdfium.float(1), pdfium.float(2), pdfium.float(3)];
    const [middleX, middleY] = [(x1 + x2) / 2, (y1 + y2) / 2];
    if (middleX < pageLeft || middleX > pageRight || middleY < pageBottom || middleY > pageTop) continue;
    letters++;
    if (api.FPDFText_HasUnicodeMapError(text, index) === 1 && !/[\w.,]/.test(character)) unknown++;
    if (character < ' ') continue;
    pdfium.direct.FPDFText_GetCharOrigin(text, index, scratch, scratch + 8);
    const [x, y] = [pdfium.double(0), pdfium.double(1)];
    const { turn, size } = style;
    const left = [x1, y2, -x2, -y1][turn];
    const right = [x2, y1, -x1, -y2][turn];
    const baseline = [pageTop - y, x - pageLeft, y - pageBottom, pageRight - x][turn];
    const href = links.find(
      (link) => middleX >= link.left && middleX <= link.right && middleY >= link.bottom && middleY <= link.top,
    )?.href;
    const isRightToLeft = directionOf(character);
    const run = runs.at(-1);
    const isOneWay = isRightToLeft === undefined || (run?.isRightToLeft ?? isRightToLeft) === isRightToLeft;
    const gap = run ? Math.max(left - run.right, run.left - right) : 0;
    if (
      run &&
      isOneWay &&
      isSameStyle(run, style) &&
      run.href === href &&
      Math.abs(run.y - baseline) < size / 10 &&
      gap < WIDEST_SPACE * size
    ) {
      run.isRightToLeft ??= isRightToLeft;
      run.text += isSpaced ? ` ${character}` : character;
      [run.left, run.right] = [Math.min(run.left, left), Math.max(run.right, right)];
    } else runs.push({ ...style, text: character, left, right, y: baseline, isSpaced, isRightToLeft, href });
    isSpaced = false;
  }
  api.FPDFText_ClosePage(text);
  return { runs, unknown: unknown / (letters || 1) };
}

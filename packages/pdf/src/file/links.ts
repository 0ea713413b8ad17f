// Where a PDF leads: its outline, and the links on a page.
import type { Bookmark } from '../model.js';
import type { Pdfium } from './pdfium.js';

const [GO_TO, URI] = [1, 3];
const MOST_BOOKMARKS = 5000;
const MOST_LEVELS = 10;
const MOST_LINKS = 2000;

/** In the page's own space, where `y` goes up. */
export interface Link {
  readonly href: string;
  readonly left: number;
  readonly right: number;
  readonly bottom: number;
  readonly top: number;
}

/** A link may not run a script or name a local file. */
function safe(address: string): string | undefined {
  const url = URL.parse(address, 'https://relative.invalid/');
  if (!url || !/^(https?|mailto|tel|ftp):$/.test(url.protocol) || !address.trim()) return undefined;
  return URL.canParse(address) ? url.href : /^www\./.test(address) ? `http://${address}` : address;
}

function targetOf(pdfium: Pdfium, document: number, destination: number, action: number): string | undefined {
  const { api } = pdfium;
  const type = action && api.FPDFAction_GetType(action);
  if (type === URI)
    return safe(pdfium.text((buffer, size) => api.FPDFAction_GetURIPath(document, action, buffer, size), 'utf8'));
  const place = type === GO_TO ? api.FPDFAction_GetDest(document, action) : !action && destination;
  const index = place ? api.FPDFDest_GetDestPageIndex(document, place) : -1;
  return index < 0 ? undefined : `#page=${index + 1}`;
}

export function outlineOf(pdfium: Pdfium, document: number): Bookmark[] {
  const { api } = pdfium;
  // A file may chain its bookmarks in a circle.
  const seen = new Set<number>();
  const below = (parent: number, level: number): Bookmark[] => {
    const list: Bookmark[] = [];
    let each = level < MOST_LEVELS ? api.FPDFBookmark_GetFirstChild(document, parent) : 0;
    for (
      ;
      each && !seen.has(each) && seen.size < MOST_BOOKMARKS;
      each = api.FPDFBookmark_GetNextSibling(document, each)
    ) {
      seen.add(each);
      const title = pdfium.text((buffer, size) => api.FPDFBookmark_GetTitle(each, buffer, size)).trim();
      const href = targetOf(
        pdfium,
        document,
        api.FPDFBookmark_GetDest(document, each),
        api.FPDFBookmark_GetAction(each),
      );
      list.push({ title, href, children: below(each, level + 1) });
    }
    return list;
  };
  return below(0, 0);
}

export function linksOn(pdfium: Pdfium, document: number, page: number): Link[] {
  const { api, scratch } = pdfium;
  const links: Link[] = [];
  const count = Math.min(api.FPDFPage_GetAnnotCount(page), MOST_LINKS);
  for (let index = 0; index < count; index++) {
    const annotation = api.FPDFPage_GetAnnot(page, index);
    const link = api.FPDFAnnot_GetLink(annotation);
    const href = link && targetOf(pdfium, document, api.FPDFLink_GetDest(document, link), api.FPDFLink_GetAction(link));
    if (href && api.FPDFLink_GetAnnotRect(link, scratch)) {
      const [x1, y1, x2, y2] = [0, 1, 2, 3].map((at) => pdfium.float(at));
      links.push({
        href,
        left: Math.min(x1, x2),
        right: Math.max(x1, x2),
        bottom: Math.min(y1, y2),
        top: Math.max(y1, y2),
      });
    }
    api.FPDFPage_CloseAnnot(annotation);
  }
  return links;
}

import { PDFDocument, PDFName, PDFString, StandardFonts } from '@cantoo/pdf-lib';

/** Each page is a list of `[text, x, y, options]`, with `y` from the top. `finish` may change the document. */
export async function makePdf(pages, finish?) {
  const document = await PDFDocument.create({ updateMetadata: false });
  const fonts = {};
  for (const texts of pages) {
    const page = document.addPage([600, 800]);
    for (const [text, x, y, { size = 10, font = 'Helvetica', href } = {}] of texts) {
      fonts[font] ??= await document.embedFont(StandardFonts[font]);
      page.drawText(text, { x, y: 800 - y, size, font: fonts[font] });
      if (!href) continue;
      const Rect = [x, 797 - y, x + fonts[font].widthOfTextAtSize(text, size), 800 - y + size];
      const link = document.context.obj({ Subtype: 'Link', Rect, A: { S: 'URI', URI: PDFString.of(href) } });
      page.node.addAnnot(document.context.register(link));
    }
  }
  await finish?.(document);
  return Buffer.from(await document.save({ useObjectStreams: false }));
}

/** One bookmark, which is its own next sibling. */
export function addBookmark(document, title, page) {
  const { context } = document;
  const First = context.nextRef();
  context.assign(
    First,
    context.obj({ Title: PDFString.of(title), Dest: [document.getPage(page).ref, 'Fit'], Next: First }),
  );
  document.catalog.set(PDFName.of('Outlines'), context.obj({ First, Last: First }));
}

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==';

export async function addScan(document) {
  document.addPage([600, 800]).drawImage(await document.embedPng(PIXEL), { width: 600, height: 800 });
}

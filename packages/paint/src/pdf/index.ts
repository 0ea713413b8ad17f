// Writes a PDF with PDFKit. It is a bundle of its own, which is read on first use.
import PdfDocument from 'pdfkit';
import type { Pixels } from '../load-pixels.js';
import type { Sheet } from '../print/sheets.js';
import { PdfPlayer } from './player.js';

const POINTS = 72 / 96;

function write(sheets: readonly Sheet[], title: string, make: (pdf: PDFKit.PDFDocument) => PdfPlayer) {
  // With no first font, it reads none of its own.
  const pdf = new PdfDocument({
    autoFirstPage: false,
    font: '',
    pdfVersion: '1.4',
    info: { Title: title, Creator: 'lb' },
  });
  const player = make(pdf);
  const targets = new Set(
    sheets.flatMap(({ annotations }) => annotations.map((each) => each.kind === 'target' && each.name)),
  );
  const open: { level: number; outline: PDFKit.PDFOutline }[] = [{ level: 0, outline: pdf.outline }];
  for (const sheet of sheets) {
    pdf.addPage({ size: [sheet.width * POINTS, sheet.height * POINTS], margin: 0 });
    pdf.save().scale(POINTS);
    player.playSheet(sheet);
    pdf.restore();
    for (const each of sheet.annotations) {
      const [x, y, width, height] = [each.x, each.y, each.width, each.height].map((length) => length * POINTS);
      if (each.kind === 'link') pdf.link(x, y, width, height, each.url);
      else if (each.kind === 'target') pdf.addNamedDestination(each.name, 'XYZ', x, y, null);
      else if (each.kind === 'heading') {
        open.splice(open.findLastIndex(({ level }) => level < each.level) + 1);
        open.push({ level: each.level, outline: open[open.length - 1].outline.addItem(each.title) });
      } else if (targets.has(each.name)) pdf.goTo(x, y, width, height, each.name);
    }
  }
  pdf.end();
  return pdf;
}

export function writePdf(
  sheets: readonly Sheet[],
  title: string,
  pixels: Pixels,
  lacks: Set<string>,
): NodeJS.ReadableStream {
  try {
    return write(sheets, title, (pdf) => new PdfPlayer(pdf, pixels, lacks, true));
  } catch {
    // HarfBuzz and Skia take files that PDFKit does not. If that was not the cause, this fails in the same way.
    return write(sheets, title, (pdf) => new PdfPlayer(pdf, pixels, lacks, false));
  }
}

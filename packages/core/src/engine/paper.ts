import { PAPERS, type Paper } from '@lb/paint';
import { LbError } from '../model/errors.js';
import type { PdfSettings } from './commands.js';

const PER_INCH: Record<string, number> = { px: 96, in: 1, cm: 2.54, mm: 25.4, pt: 72 };

function pixels(length: string | number = 0): number {
  const [, amount, unit = 'px'] = /^(\d*\.?\d+)(px|in|cm|mm|pt)?$/.exec(`${length}`) ?? [];
  if (amount === undefined) throw new LbError('BAD_OPTION', `'${length}' is not a length such as 10mm`);
  return (96 * Number(amount)) / PER_INCH[unit];
}

export function paperOf({ paper = 'A4', margin = '10mm', landscape }: PdfSettings): Paper {
  const size =
    typeof paper === 'string'
      ? PAPERS.get(paper.toLowerCase())
      : { width: pixels(paper.width), height: pixels(paper.height) };
  if (!size) throw new LbError('BAD_OPTION', `there is no paper '${paper}', only ${[...PAPERS.keys()].join(', ')}`);
  const [top, right, bottom, left] = (['top', 'right', 'bottom', 'left'] as const).map((side) =>
    pixels(typeof margin === 'object' ? margin[side] : margin),
  );
  return { ...(landscape ? { width: size.height, height: size.width } : size), margins: { top, right, bottom, left } };
}

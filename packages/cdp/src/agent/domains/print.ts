import type { PrintOptions } from '@lb/paint';
import { fail, invalid, type Protocol } from '../../protocol/types.js';
import type { Handlers } from '../call.js';
import { answerWith, encoded } from './pictures.js';

const ONE_CENTIMETRE = 1 / 2.54;

function rangesOf(text: string): [number, number][] {
  const parts = text.split(',').filter((part) => part.trim());
  return parts.map((part) => {
    const [, first, dash, last] = /^\s*(\d*)\s*(-?)\s*(\d*)\s*$/.exec(part) ?? fail('Page range syntax error');
    const [from, to] = [Number(first || 1), Number(dash ? last || Infinity : first)];
    return from >= 1 && from <= to ? [from, to] : fail('Page range is invalid (start > end)');
  });
}

function optionsOf(wishes: Protocol.Page.PrintToPDFRequest): PrintOptions {
  const { paperWidth = 8.5, paperHeight = 11, scale = 1, headerTemplate: header, footerTemplate: footer } = wishes;
  const inches = [wishes.marginTop, wishes.marginRight, wishes.marginBottom, wishes.marginLeft];
  const [top, right, bottom, left] = inches.map((margin = ONE_CENTIMETRE) => 96 * margin);
  if (scale < 0.1 || scale > 2) invalid('scale is outside of [0.1 - 2] range');
  if (Math.min(top, right, bottom, left) < 0) invalid('a margin is negative');
  const [width, height] = wishes.landscape ? [paperHeight, paperWidth] : [paperWidth, paperHeight];
  return {
    paper: { width: 96 * width, height: 96 * height, margins: { top, right, bottom, left } },
    scale,
    background: wishes.printBackground,
    prefersCssSize: wishes.preferCSSPageSize,
    ranges: rangesOf(wishes.pageRanges ?? ''),
    templates: wishes.displayHeaderFooter ? { header, footer } : undefined,
    outline: wishes.generateDocumentOutline,
  };
}

export const print: Handlers = {
  /** In base 64. */
  'lb.print'(wishes: Protocol.Page.PrintToPDFRequest, { agent: { host }, page }, call) {
    const printed = host.print(page.top, { ...optionsOf(wishes), mediaType: host.group.options.mediaType });
    return answerWith(
      call,
      printed.then((picture) => ({ data: encoded(page, picture) })),
    );
  },
};

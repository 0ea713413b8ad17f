import { LbError } from '@lb/core';
import { type Box, marksOf, type PageCommands } from '@lb/core/engine';
import { drawMarks } from './in-page/elements.js';
import { callIn, ownWorld } from './protocol.js';
import type { ChromiumSurface } from './surface.js';
import type { Tab } from './tab.js';

/** In inches. */
const PAPERS: Record<string, [number, number] | undefined> = {
  letter: [8.5, 11],
  legal: [8.5, 14],
  tabloid: [11, 17],
  a3: [11.69, 16.54],
  a4: [8.27, 11.69],
  a5: [5.83, 8.27],
};
const PER_INCH: Record<string, number> = { px: 96, in: 1, cm: 2.54, mm: 25.4, pt: 72 };

function inches(length: string | number = 0): number {
  const [, amount, unit = 'px'] = /^(\d*\.?\d+)(px|in|cm|mm|pt)?$/.exec(`${length}`) ?? [];
  if (amount === undefined) throw new LbError('BAD_OPTION', `'${length}' is not a length such as 10mm`);
  return Number(amount) / PER_INCH[unit];
}

export async function pdf({ session }: Tab, options: Parameters<PageCommands['pdf']>[0]): Promise<Uint8Array> {
  const { paper = 'A4', margin = '10mm', landscape, background = true } = options;
  const size = typeof paper === 'string' ? PAPERS[paper.toLowerCase()] : [inches(paper.width), inches(paper.height)];
  if (!size) throw new LbError('BAD_OPTION', `there is no paper '${paper}', only ${Object.keys(PAPERS).join(', ')}`);
  const [marginTop, marginRight, marginBottom, marginLeft] = (['top', 'right', 'bottom', 'left'] as const).map((side) =>
    inches(typeof margin === 'object' ? margin[side] : margin),
  );
  const { data } = await session.send('Page.printToPDF', {
    paperWidth: size[0],
    paperHeight: size[1],
    marginTop,
    marginRight,
    marginBottom,
    marginLeft,
    landscape,
    printBackground: background,
  });
  return Buffer.from(data, 'base64');
}

/** `box` is the part to take, in the viewport's coordinates. */
export async function screenshot(
  tab: Tab,
  surface: ChromiumSurface,
  options: Parameters<PageCommands['screenshot']>[0],
  box?: Box,
): Promise<Uint8Array> {
  const { session } = tab;
  const { format = 'png', quality, fullPage, annotate } = options;
  const draw = async (marks: unknown[]) =>
    annotate && callIn(session, await ownWorld(session, tab.id), drawMarks, [marks]);
  const marks = await surface.read((source) =>
    marksOf(source.dom, annotate ? surface.tree(source) : [], (element) => surface.box(element)),
  );
  const { cssContentSize: content, cssLayoutViewport: view } = await session.send('Page.getLayoutMetrics');
  const inView = box ?? (fullPage ? undefined : options.clip);
  const inPage = fullPage ? (options.clip ?? content) : undefined;
  const clip = inView ? { ...inView, x: inView.x + view.pageX, y: inView.y + view.pageY } : inPage;
  await draw(marks);
  try {
    const { data } = await session.send('Page.captureScreenshot', {
      format,
      quality,
      clip: clip && { ...clip, scale: 1 },
      captureBeyondViewport: !!clip,
    });
    return Buffer.from(data, 'base64');
  } finally {
    await draw([]);
  }
}

import { type Box, marksOf, type PageCommands, paperOf } from '@lb/core/engine';
import { drawMarks } from './in-page/elements.js';
import { callIn, ownWorld } from './protocol.js';
import type { ChromiumSurface } from './surface.js';
import type { Tab } from './tab.js';

export async function pdf({ session }: Tab, options: Parameters<PageCommands['pdf']>[0]): Promise<Uint8Array> {
  const { width, height, margins } = paperOf(options);
  const { data } = await session.send('Page.printToPDF', {
    paperWidth: width / 96,
    paperHeight: height / 96,
    marginTop: margins.top / 96,
    marginRight: margins.right / 96,
    marginBottom: margins.bottom / 96,
    marginLeft: margins.left / 96,
    printBackground: options.background ?? true,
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

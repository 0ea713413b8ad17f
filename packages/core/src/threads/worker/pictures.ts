import { NONE, type NodeId } from '@lb/dom';
import type { Layout } from '@lb/layout';
import type { Asset, PaintSource, Picture, PictureOptions } from '@lb/paint';
import { type TopWindow, type WindowGroup, withHardStop } from '@lb/web';
import type { PageCommands, PdfSettings } from '../../engine/commands.js';
import { marksOf } from '../../engine/marks.js';
import { paperOf } from '../../engine/paper.js';
import { LbError } from '../../model/errors.js';
import type { PageHost } from './page-host.js';
import type { TimeLimit } from './time/time-limit.js';
import { WindowSurface } from './window-surface.js';

/** How long a picture waits for its images and fonts, in all. */
const LOADING_MS = 10_000;
/** What a page that has used up its time still gets for each step of a picture. */
const LEAST_STEP_MS = 5000;

/** Whatever runs the tab that is pictured. */
export interface Sitter {
  readonly group: WindowGroup;
  readonly limit: TimeLimit;
  timeLeft(): number;
  /** False if the time ran out first. */
  runUntil(isDone: () => boolean, timeout: number): Promise<boolean>;
}

export function sourceOf(sitter: Sitter, top: TopWindow): PaintSource {
  const { limit } = sitter;
  let isLate = false;
  return {
    read(work) {
      const { group } = sitter;
      if (group.isLayoutCutOff) throw new LbError('TIMEOUT', 'layout ran out of time');
      const { assets, dom } = group;
      const scene = {
        dom,
        document: top.document,
        layoutOf: (document: NodeId) => group.layoutOf(document) as Layout,
        frameDocument: (element: NodeId) => group.contentDocument(element) ?? NONE,
        imageUrl: (image: NodeId) => assets.imageUrl(image),
        canvas: (element: NodeId) => assets.canvas(element),
        addedFonts: (document: NodeId) => assets.addedFonts(document),
        selection: (document: NodeId) => assets.selection(document),
        file: (asset: Asset) => assets.file(asset),
      };
      const allowance = Math.max(sitter.timeLeft(), LEAST_STEP_MS);
      const result = limit.hold(allowance, () =>
        assets.lendViewport(top.document, (useViewport) =>
          withHardStop(allowance, () => [work({ ...scene, useViewport })]),
        ),
      );
      if (!result) throw new LbError('TIMEOUT', 'the picture took too long to draw');
      return result[0];
    },
    async load(wanted) {
      const { group } = sitter;
      const { assets, dom } = group;
      const timeout = Math.min(LOADING_MS, sitter.timeLeft() / 2);
      if (isLate || timeout <= 0) return;
      for (const asset of wanted) assets.request(asset);
      const isDone = () => group.dom !== dom || !wanted.some((asset) => assets.isLoading(asset));
      isLate = !(await sitter.runUntil(isDone, timeout));
      if (group.dom === dom) limit.hold(LEAST_STEP_MS, () => assets.conclude(wanted));
    },
  };
}

function sourceIn({ group, limit, driver }: PageHost, top: TopWindow): PaintSource {
  const runUntil: Sitter['runUntil'] = (isDone, timeout) => driver.run(top, { isDone, timeout });
  return sourceOf({ group, limit, timeLeft: () => limit.left(), runUntil }, top);
}

async function bytesOf({ group }: PageHost, picture: Promise<Picture>): Promise<Uint8Array> {
  const { bytes, lacks } = await picture;
  for (const what of lacks) group.warn('PICTURE_INCOMPLETE', `the picture lacks ${what}`);
  return bytes;
}

export function pdf(host: PageHost, top: TopWindow, settings: PdfSettings): Promise<Uint8Array> {
  const options = { paper: paperOf(settings), background: settings.background ?? true, outline: true };
  return bytesOf(host, host.pipeline.stages.painter.print(sourceIn(host, top), options));
}

/** Loads the fonts and images of a picture that is not taken. */
export function loadAssets(host: PageHost, top: TopWindow): Promise<void> {
  return host.pipeline.stages.painter.prepare(sourceIn(host, top), host.group.options.deviceScaleFactor);
}

/** `target` takes the place of the request's, and has been scrolled into view. */
export function screenshot(
  host: PageHost,
  top: TopWindow,
  { fullPage, clip, annotate, format, quality }: Parameters<PageCommands['screenshot']>[0],
  target?: NodeId,
): Promise<Uint8Array> {
  const { group, pipeline } = host;
  const layoutOf = (document: NodeId) => group.layoutOf(document) as Layout;
  let area: PictureOptions['area'] = clip ?? (fullPage ? 'page' : 'viewport');
  if (target !== undefined) area = () => top.boxOf(target) ?? { x: 0, y: 0, width: 0, height: 0 };
  else if (clip && fullPage) {
    area = () => {
      const scrolled = layoutOf(top.document).scrollMetrics(top.document);
      return { ...clip, x: clip.x - scrolled.left, y: clip.y - scrolled.top };
    };
  }
  const marks = () => {
    const tree = pipeline.tree({ ...new WindowSurface(host, top).bare(), layoutOf }, {});
    return marksOf(top.dom, tree, (element) => top.boxOf(element)).map(({ ref, ...box }) => ({ ...box, label: ref }));
  };
  const options = {
    area,
    format,
    quality,
    scale: group.options.deviceScaleFactor,
    marks: annotate ? marks : undefined,
  };
  return bytesOf(host, pipeline.stages.painter.paint(sourceIn(host, top), options));
}

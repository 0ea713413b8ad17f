import { writeFile } from 'node:fs/promises';
import type { PageCommands } from '../engine/commands.js';
import { faultOf, LbError } from '../model/errors.js';
import { checkRange } from '../model/options.js';
import { locatorOf, type Target } from './target.js';

type Request = Parameters<PageCommands['screenshot']>[0];

export interface ScreenshotOptions extends Omit<Request, 'target'> {
  /** Also saves it there. Its ending gives the default format. */
  path?: string;
  target?: Target;
}

export type PdfOptions = Parameters<PageCommands['pdf']>[0] & { path?: string };

export function screenshotRequest({
  path = '',
  target,
  fullPage,
  clip,
  annotate,
  quality,
  ...options
}: ScreenshotOptions): Request {
  const { format = /\.jpe?g$/i.test(path) ? 'jpeg' : /\.webp$/i.test(path) ? 'webp' : 'png' } = options;
  if (!/^(png|jpeg|webp)$/.test(format))
    throw new LbError('BAD_OPTION', `there is no format '${format}', only png, jpeg and webp`);
  checkRange('quality', quality, 0, 100);
  if (clip && target !== undefined) throw new LbError('BAD_OPTION', 'a screenshot takes a target or a clip, not both');
  for (const side of clip ? (['x', 'y', 'width', 'height'] as const) : [])
    checkRange(`clip.${side}`, clip?.[side] ?? Number.NaN, side.length > 1 ? 1 : 0);
  return { target: target === undefined ? target : locatorOf(target), fullPage, clip, annotate, format, quality };
}

export async function saveTo(path: string | undefined, bytes: Uint8Array): Promise<Uint8Array> {
  try {
    if (path !== undefined) await writeFile(path, bytes);
    return bytes;
  } catch (error) {
    throw new LbError('FILE', `cannot write ${path}: ${faultOf(error).message}`);
  }
}

import { anonymousStyle, type ComputedStyle } from '@lb/css';
import { type Dom, NONE, type NodeId } from '@lb/dom';
import { Box, Flag, TextBox } from '../boxes/box.js';
import type { ImageSize, Size } from '../layout.js';
import { imageSize } from './image-size.js';
import { filling, type Natural, replaced } from './natural.js';

const NO_SIZE: ImageSize = { width: 0, height: 0 };
const LONGEST_HEADER = 100_000;
const ICON = { width: 16, height: 16 };

function iconBox(parent: Box, size: Size, declarations: string, flags: number): Box {
  const box = new Box(
    parent.environment,
    parent.node,
    anonymousStyle(parent.style, declarations),
    'replaced',
    Flag.Anonymous | Flag.Independent | flags,
  );
  box.note({ natural: replaced(size) });
  return box;
}

/** Of a file that a `data:` URL holds. Pages put such a stand-in where an image is to come, often of another shape. */
function sizeInUrl(url: string): ImageSize {
  if (!url.startsWith('data:')) return NO_SIZE;
  const [, base64, data] = /^data:[^,]*?(;base64)?,(.*)$/s.exec(url.slice(0, LONGEST_HEADER)) ?? [];
  const unescaped = data?.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  return (unescaped && imageSize(Buffer.from(unescaped, base64 ? 'base64' : 'latin1'))) || NO_SIZE;
}

/** What is known of the files of a document's images. */
export class Images {
  readonly sizes = new Map<NodeId, ImageSize | 'broken'>();

  constructor(private readonly dom: Dom) {}

  /** https://html.spec.whatwg.org/#images-3. Undefined where the image is laid out as its alternative text. */
  naturalOf(image: NodeId, style: ComputedStyle, quirks: boolean): Natural | undefined {
    const { dom } = this;
    const hasSource =
      !!dom.attribute(image, 'src') || dom.hasAttribute(image, 'srcset') || dom.tag(dom.parent(image)) === 'picture';
    const size = this.sizes.get(image) ?? (hasSource ? sizeInUrl(dom.attribute(image, 'src') ?? '') : 'broken');
    if (size !== 'broken')
      return size.lacks === 'size' ? filling(size.width / size.height) : replaced(size, size.lacks && 0);
    const alt = dom.attribute(image, 'alt') ?? dom.attribute(image, 'title');
    const [hasWidth, hasHeight] = [style.width !== 'auto', style.height !== 'auto'];
    const isSized = (hasWidth && hasHeight) || ((hasWidth || hasHeight) && (quirks || style.aspectRatio.ratio > 0));
    if (isSized && (quirks || !dom.attribute(image, 'alt')))
      return replaced(NO_SIZE, quirks && style.aspectRatio.ratio === 0 ? 1 : 0);
    if (dom.tag(image) === 'input') return replaced(ICON, 0);
    return !hasSource && !alt ? replaced(NO_SIZE) : undefined;
  }

  /** The box for an image in `content`. Its size is known only if the URL holds the file. */
  generated(pseudoElement: Box): Box | undefined {
    const { content } = pseudoElement.style;
    const item = typeof content === 'object' ? content.items.find(({ kind }) => kind === 'image') : undefined;
    if (item?.kind !== 'image') return undefined;
    return iconBox(pseudoElement, sizeInUrl(item.text), 'display:inline', Flag.InlineLevel);
  }
}

/** Chromium's icon for a broken image, and the alternative text after it. */
export function brokenImageContent(dom: Dom, image: Box): (Box | TextBox)[] {
  const alt = dom.attribute(image.node, 'alt') ?? dom.attribute(image.node, 'title');
  if (alt === '') return [];
  const icon = iconBox(image, ICON, 'float:left', 0);
  return alt === null ? [icon] : [icon, new TextBox(NONE, image.style, alt)];
}

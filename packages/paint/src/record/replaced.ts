import { type NodeId, resolveUrl } from '@lb/dom';
import type { Rect, Size } from '@lb/layout';
import { type Box, Flag, PSEUDO } from '@lb/layout/boxes';
import { fill, group, type Item, type RoundedRect, stroke } from '../display-list.js';
import { DEEPEST_NESTING } from '../limits.js';
import { recordSvg } from '../svg/elements.js';
import { baseOf, fitted } from './backgrounds.js';
import type { Context } from './context.js';
import { recordDocument } from './document.js';
import { type Image, imageAt, imageOf, isPixelated } from './images.js';
import type { Looks } from './looks.js';
import { allRound, inset, polygon, positionIn, snapped } from './shapes.js';

/** https://drafts.csswg.org/css-images/#the-object-fit */
function recordFitted({ recording }: Context, image: Image, natural: Size, content: RoundedRect, looks: Looks): Item[] {
  const fit = natural.width > 0 && natural.height > 0 ? looks.keyword('object-fit') : 'fill';
  const isSmall = natural.width <= content.width && natural.height <= content.height;
  const { width, height } =
    fit === 'fill'
      ? content
      : fit === 'none' || (fit === 'scale-down' && isSmall)
        ? natural
        : fitted(natural, content, fit === 'cover' ? fit : 'contain');
  const room = { width: content.width - width, height: content.height - height };
  const [x, y] = positionIn(room, looks.tokens('object-position'), looks);
  const rect = snapped({ x: content.x + x, y: content.y + y, width, height }, recording.scale);
  return rect.width > 0 && rect.height > 0 ? [group({ clip: content }, image.record(rect))] : [];
}

/** A sheet of paper with a landscape on it. */
function recordBrokenIcon({ x, y }: Rect): Item[] {
  const at = (...points: number[]) => polygon(points.map((value, index) => value + (index % 2 ? y : x)));
  const sheet = at(1.5, 0.5, 10.5, 0.5, 14.5, 4.5, 14.5, 15.5, 1.5, 15.5);
  return [
    fill(sheet, [200, 216, 244, 1]),
    fill(at(2, 15, 6, 9.5, 10, 12, 14, 10, 14, 15), [88, 174, 57, 1]),
    stroke(sheet, [163, 163, 163, 1], { width: 1 }),
  ];
}

function urlIn({ dom }: Context, element: NodeId, attribute: string): string | undefined {
  const value = dom.attribute(element, attribute);
  return (value && resolveUrl(dom, element, value)) || undefined;
}

function recordImageElement(context: Context, box: Box, content: RoundedRect, looks: Looks): Item[] {
  const { recording, dom } = context;
  const { imageUrl } = recording.scene;
  const url =
    imageUrl && dom === recording.scene.dom && dom.tag(box.node) === 'img'
      ? imageUrl(box.node)
      : urlIn(context, box.node, 'src');
  const image = url ? imageAt(context, url, looks) : undefined;
  const natural = box.details.natural?.width ? box.details.natural : image?.size;
  if (image && natural) return recordFitted(context, image, natural, content, looks);
  if (!url || content.width < 18 || content.height < 18) return [];
  const frame = stroke(inset(content, allRound(0.5)), [192, 192, 192, 1], { width: 1 });
  return [frame, ...recordBrokenIcon(inset(content, allRound(2)))];
}

function recordCanvas(context: Context, canvas: NodeId, content: RoundedRect, looks: Looks): Item[] {
  const { scene, lacks } = context.recording;
  const { bitmap, lacks: missing = [] } = scene.canvas?.(canvas) ?? {};
  for (const what of missing) lacks.add(what);
  if (!bitmap) return [];
  const image: Image = { record: (rect) => [{ kind: 'bitmap', bitmap, rect, isPixelated: isPixelated(looks) }] };
  return recordFitted(context, image, bitmap, content, looks);
}

function recordFrame(context: Context, document: NodeId, content: RoundedRect): Item[] {
  const { recording, depth } = context;
  if (depth >= DEEPEST_NESTING) {
    recording.lacks.add(`frames that are more than ${DEEPEST_NESTING} deep`);
    return [];
  }
  const inner = recording.contextOf(document, depth + 1);
  inner.fonts.apply();
  const items = recordDocument(inner, { x: 0, y: 0, width: content.width, height: content.height });
  return [group({ clip: content }, [group({ matrix: [1, 0, 0, 1, content.x, content.y] }, items)])];
}

export function recordReplaced(context: Context, box: Box, content: RoundedRect): Item[] {
  const { recording, dom } = context;
  const { node, parent, style } = box;
  const looks = recording.looksOf(style);
  const tag = dom.tag(node);
  if (box.is(Flag.Anonymous)) {
    if (!parent?.is(PSEUDO)) return recordBrokenIcon(content);
    const own = recording.looksOf(parent.style);
    const images = own.tokens('content').filter(({ type, value }) => type === 'url' || /^url$|gradient$/.test(value));
    return (images[0] && imageOf(context, images[0], own, baseOf(context, parent, 'content'))?.record(content)) ?? [];
  }
  if (tag === 'img' || tag === 'input') return recordImageElement(context, box, content, looks);
  if (content.width === 0 || content.height === 0) return [];
  if (tag === '') {
    const { zoom } = style.source;
    const size = { width: (box.width - box.edges.horizontal) / zoom, height: (box.height - box.edges.vertical) / zoom };
    const items = [group({ matrix: [zoom, 0, 0, zoom, content.x, content.y] }, recordSvg(context, node, size))];
    return style.overflowX === 'visible' ? items : [group({ clip: content }, items)];
  }
  if (dom !== recording.scene.dom) return [];
  if (tag === 'canvas') return recordCanvas(context, node, content, looks);
  const document = recording.scene.frameDocument?.(node);
  if (document) return recordFrame(context, document, content);
  const url = urlIn(context, node, tag === 'video' ? 'poster' : tag === 'object' ? 'data' : 'src');
  const image = url && tag !== 'audio' && !tag.endsWith('frame') ? imageAt(context, url, looks) : undefined;
  if (!tag.endsWith('frame') && (!image || tag === 'video')) recording.lacks.add(`the content of <${tag}>`);
  return image?.size ? recordFitted(context, image, image.size, content, looks) : [];
}

import type { ComputedStyle } from '@lb/css';
import { inputType, type NodeId } from '@lb/dom';
import { type Box, childBoxes, type Environment } from '../boxes/box.js';
import type { Size } from '../layout.js';
import { layOut, request, type Space } from '../sizing/lay-out.js';
import { orElse, usedWidth } from '../sizing/sizes.js';
import { viewBoxOf } from '../svg/attributes.js';
import { isVertical, transposed } from '../writing/logical.js';
import { controlOf } from './controls.js';
import type { Images } from './images.js';

/** The size that a box with no children has by nature. It is of the content box. */
export interface Natural extends Size {
  /** Width over height; 0 for none. */
  readonly ratio: number;
  /** A replaced element proper, as opposed to a form control: it never stretches by default. */
  readonly replaced: boolean;
  /** A percentage width lets it shrink below its natural one. */
  readonly compressible: boolean;
  /** It has only a ratio, so it takes the width that is available. */
  readonly fills?: boolean;
  /** Its border and padding are ignored. */
  readonly bare?: boolean;
  /** From the top of the content box, given that box's height. */
  readonly baseline?: (height: number) => number;
  /** Replaces `height` where that depends on the width. */
  readonly heightAt?: (width: number) => number;
}

export const DEFAULT_SIZE = { width: 300, height: 150 };

export function replaced({ width, height }: Size, ratio = height > 0 ? width / height : 0): Natural {
  return { width, height, ratio, replaced: true, compressible: true };
}

export function filling(ratio: number): Natural {
  return { ...replaced({ width: 0, height: 0 }, ratio), fills: true };
}

function svgNatural({ dom }: Environment, element: NodeId): Natural {
  const [width, height] = ['width', 'height'].map((name) =>
    Number(/^\s*([\d.]+)(px)?\s*$/.exec(dom.attribute(element, name) ?? '')?.[1]),
  );
  const viewBox = viewBoxOf(dom.attribute(element, 'viewBox'));
  const ratio = width > 0 && height > 0 ? width / height : viewBox ? viewBox.width / viewBox.height : 0;
  if (ratio === 0)
    return replaced({ width: orElse(width, DEFAULT_SIZE.width), height: orElse(height, DEFAULT_SIZE.height) }, 0);
  const known = orElse(width, height * ratio);
  return Number.isNaN(known) ? filling(ratio) : replaced({ width: known, height: known / ratio }, ratio);
}

/** Undefined for a broken image that shows its alternative text instead. */
export function naturalOf(
  environment: Environment,
  element: NodeId,
  style: ComputedStyle,
  images: Images,
): Natural | undefined {
  const control = controlOf(environment.dom, element, style);
  if (control) return isVertical(style.writingMode) ? transposed(control) : control;
  const natural = embeddedNatural(environment, element, style, images);
  const { zoom } = style.source;
  return natural && zoom !== 1 ? { ...natural, width: natural.width * zoom, height: natural.height * zoom } : natural;
}

function embeddedNatural(
  environment: Environment,
  element: NodeId,
  style: ComputedStyle,
  images: Images,
): Natural | undefined {
  const { dom } = environment;
  const tag = dom.tag(element);
  const size = (name: 'width' | 'height') =>
    Math.max(0, orElse(Number.parseInt(dom.attribute(element, name) ?? '', 10), DEFAULT_SIZE[name]));
  if (tag === '') return svgNatural(environment, element);
  if (tag === 'img' || inputType(dom, element) === 'image') return images.naturalOf(element, style, environment.quirks);
  if (tag === 'canvas') return replaced({ width: size('width'), height: size('height') });
  return replaced(DEFAULT_SIZE, 0);
}

/** Returns the height that the box has by nature. */
export function layOutReplaced(box: Box, space: Space): number {
  const natural = box.details.natural as Natural;
  const { baseline } = natural;
  const height = natural.heightAt?.(space.width) ?? natural.height;
  for (const foreign of childBoxes(box)) {
    const basis = orElse(space.height, height);
    layOut(foreign, request(usedWidth(foreign, space.width, basis, space.width, false), space.width, basis));
  }
  const used = orElse(space.height, Math.max(space.minHeight, Math.min(height, space.maxHeight)));
  if (baseline) box.baseline = box.lastBaseline = box.edges.top + baseline(used);
  return height;
}

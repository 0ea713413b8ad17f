// An SVG file is a document of its own, which runs no script and loads nothing.
import { StyleEngine } from '@lb/css';
import { Dom, firstElementChild, type NodeId, SVG_NS } from '@lb/dom';
import { createXmlParser, decodeText } from '@lb/html';
import type { ImageSize, Rect } from '@lb/layout';
import { group, type Item } from '../display-list.js';
import { DocumentFonts } from '../fonts/document-fonts.js';
import { DEEPEST_NESTING } from '../limits.js';
import type { Context } from '../record/context.js';
import { recordSvg } from './elements.js';

export interface SvgFile extends Pick<Context, 'dom' | 'document' | 'styles'> {
  readonly root: NodeId;
}

const opened = new WeakMap<Uint8Array, SvgFile | undefined>();

function parse(file: Uint8Array): SvgFile | undefined {
  const dom = new Dom();
  const document = dom.createDocument({ contentType: 'image/svg+xml' });
  const parser = createXmlParser(dom, document);
  parser.append(decodeText(file, null, 'utf-8'));
  parser.end();
  while (!parser.finished) parser.run();
  const root = firstElementChild(dom, document);
  if (!root || dom.name(root).namespace !== SVG_NS) return undefined;
  return { dom, document, root, styles: new StyleEngine(dom, document, { width: 300, height: 150 }) };
}

/** Undefined if it is not well-formed SVG. */
export function openSvg(file: Uint8Array): SvgFile | undefined {
  if (!opened.has(file)) opened.set(file, parse(file));
  return opened.get(file);
}

export function contextIn(outer: Context, { dom, document, styles }: Omit<SvgFile, 'root'>): Context {
  const { recording, depth } = outer;
  const file: Context['file'] = (url, kind) => (url.startsWith('data:') ? outer.file(url, kind) : null);
  return { recording, dom, document, styles, depth: depth + 1, file, fonts: new DocumentFonts(recording, styles) };
}

export function recordSvgImage(outer: Context, svg: SvgFile, natural: ImageSize, rect: Rect): Item[] {
  if (outer.depth >= DEEPEST_NESTING) return [];
  // Without a view box it has no say in its own scaling, and is stretched.
  const size = svg.dom.hasAttribute(svg.root, 'viewBox') || natural.lacks ? rect : natural;
  const items = recordSvg(contextIn(outer, svg), svg.root, size);
  const matrix = [rect.width / size.width, 0, 0, rect.height / size.height, rect.x, rect.y] as const;
  const { opacity } = svg.styles.computed(svg.root);
  return [group({ clip: rect, opacity }, [group({ matrix }, items)])];
}

import { isText, type NodeId, nextFlatSibling } from '@lb/dom';
import { oneLine } from '../plain-text.js';
import { isInline, MAX_DEPTH, Reader } from '../reader.js';
import type { Box, PageSource, ViewOptions } from '../source.js';
import { semanticTree } from '../tree/build.js';
import type { SemanticChild } from '../tree/node.js';
import { controlText } from './text.js';

const STYLE = `rect{fill:none;stroke:#ccc}text{font-family:Arial,sans-serif;fill:#222}
.page{fill:#fff}.control{stroke:#06c}.covered{stroke:#c00;stroke-dasharray:3}.ref{font-size:9px;fill:#06c}`;
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

const round = (value: number) => Math.round(value * 10) / 10;
const escapeXml = (text: string) =>
  text.toWellFormed().replace(/[&<>\ufffe\uffff]/g, (character) => ESCAPES[character] ?? '');

class Wireframe {
  readonly shapes: string[] = [];
  readonly extent = { top: 0, right: 1, bottom: 1 };

  draw(reader: Reader, node: NodeId, depth: number): void {
    const { dom } = reader;
    const style = dom.isElement(node) ? reader.styleOf(node) : undefined;
    if (style === null || depth > MAX_DEPTH) return;
    const isBoxed = style && (!isInline(style.display) || /^(img|svg|video|canvas|iframe)$/.test(dom.localName(node)));
    const control = controlText(reader, node);
    const box = (isBoxed || control) && reader.isShown(node) ? reader.boxOf(node) : null;
    if (box) this.rectangle(box, '');
    if (box && control) this.text(control, { ...box, x: box.x + 4, height: Math.min(box.height, 16) }, false);
    const frame = reader.frame(node);
    if (frame) this.draw(frame, frame.document, depth + 1);
    for (let child = reader.firstChild(node); child; child = nextFlatSibling(dom, child)) {
      if (dom.isElement(child)) this.draw(reader, child, depth + 1);
      else if (isText(dom, child)) this.lines(reader, child, oneLine(reader.shownText(child, style ?? null)));
    }
  }

  markRefs(children: readonly SemanticChild[]): void {
    for (const child of children) {
      if (typeof child === 'string') continue;
      const { ref, box, coveredBy } = child;
      if (ref && box) {
        this.rectangle(box, ` class="${coveredBy ? 'covered' : 'control'}"`);
        this.shapes.push(`<text class="ref" x="${round(box.x)}" y="${round(box.y)}">${ref}</text>`);
      }
      this.markRefs(child.children);
    }
  }

  /** Layout gives the box of each line but not its words, so they are shared out by width. */
  private lines(reader: Reader, node: NodeId, text: string): void {
    if (!text) return;
    const boxes = reader.layout.clientRects(node).filter(({ width }) => width > 0);
    let width = boxes.reduce((sum, box) => sum + box.width, 0);
    let rest = text;
    for (const box of boxes) {
      const share = Math.round((rest.length * box.width) / width);
      const space = rest.indexOf(' ', Math.max(share - 3, 1));
      const end = box === boxes.at(-1) ? rest.length : space >= 0 && space < share + 12 ? space : share;
      this.text(rest.slice(0, end).trim(), reader.place(box), true);
      rest = rest.slice(end);
      width -= box.width;
    }
  }

  private rectangle({ x, y, width, height }: Box, attributes: string): void {
    const { extent } = this;
    extent.top = Math.min(extent.top, y);
    extent.right = Math.max(extent.right, x + width);
    extent.bottom = Math.max(extent.bottom, y + height);
    this.shapes.push(
      `<rect${attributes} x="${round(x)}" y="${round(y)}" width="${round(width)}" height="${round(height)}"/>`,
    );
  }

  private text(text: string, { x, y, width, height }: Box, fills: boolean): void {
    const fit = fills ? ` textLength="${round(width)}" lengthAdjust="spacingAndGlyphs"` : '';
    const place = `x="${round(x)}" y="${round(y + height * 0.8)}" font-size="${round(height / 1.15)}"`;
    this.shapes.push(`<text ${place}${fit}>${escapeXml(text)}</text>`);
  }
}

/** An SVG drawing of boxes, text and refs, for a person to see what lb sees. It needs geometry. */
export function wireframeOf(source: PageSource, options: ViewOptions = {}): string {
  const reader = new Reader(source, options);
  const wireframe = new Wireframe();
  for (const root of reader.roots) wireframe.draw(reader, root, 0);
  wireframe.markRefs(semanticTree(source, { ...options, geometry: true }));
  const { extent } = wireframe;
  const top = options.viewport ? 0 : Math.floor(extent.top);
  const { width, height } = options.viewport ?? {
    width: Math.ceil(extent.right),
    height: Math.ceil(extent.bottom) - top,
  };
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 ${top} ${width} ${height}">`,
    `<style>${STYLE}</style>`,
    `<rect class="page" y="${top}" width="${width}" height="${height}"/>`,
    ...wireframe.shapes,
    '</svg>',
  ].join('\n');
}

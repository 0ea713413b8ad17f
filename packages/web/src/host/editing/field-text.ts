import { controlValue, type Dom, inputType, type NodeId } from '@lb/dom';
import { caretAdvances, fontOf, type Layout } from '@lb/layout';
import type { PlacedText, Segment } from './lines.js';

/** The value of an input or a textarea, which layout leaves out, set in lines inside its box. */
export class FieldText implements PlacedText {
  readonly text: string;

  constructor(
    private readonly dom: Dom,
    private readonly layout: Layout,
    private readonly field: NodeId,
  ) {
    const value = dom.control(field)?.value ?? controlValue(dom, field);
    this.text = inputType(dom, field) === 'password' ? '•'.repeat(value.length) : value;
  }

  segments(): Segment[] {
    const { dom, layout, field } = this;
    const box = layout.hasGeometry && layout.boundingRect(field);
    if (!box) return [];
    const style = layout.style(field);
    const length = (property: string) => Number.parseFloat(layout.resolvedValue(field, property)) || 0;
    const [client, scroll] = [layout.clientMetrics(field), layout.scrollMetrics(field)];
    const room = client.width - length('padding-left') - length('padding-right');
    const isArea = dom.tag(field) === 'textarea';
    const height = isArea ? length('line-height') || fontOf(style).lineSpacing : client.height;
    const wraps = isArea && style.textWrapMode !== 'nowrap';
    const share = style.textAlign.endsWith('center') ? 0.5 : Number(/right|end/.test(style.textAlign));
    const left = box.x + client.left + length('padding-left') - scroll.left;
    let top = box.y + client.top + (isArea ? length('padding-top') - scroll.top : 0);
    let start = 0;
    const segments: Segment[] = [];
    for (const paragraph of this.text.split('\n')) {
      const advances = caretAdvances(paragraph, style, true);
      let from = 0;
      do {
        const to = wraps ? lineEnd(paragraph, advances, from, room) : paragraph.length;
        const x = left + share * Math.max(0, room - advances[to] + advances[from]) - advances[from];
        const edges = advances.slice(from, to + 1).map((advance) => x + advance);
        segments.push({ start: start + from, end: start + to, top, bottom: top + height, edges });
        top += height;
        from = to;
      } while (from < paragraph.length);
      start += paragraph.length + 1;
    }
    return segments;
  }
}

/** After the last space or hyphen that fits, or in a word that is too long for any line. */
function lineEnd(text: string, advances: readonly number[], from: number, room: number): number {
  let allowed = 0;
  for (let at = from; at < text.length; at++) {
    const isSpace = text[at] === ' ' || text[at] === '\t';
    if (!isSpace && at > from && advances[at + 1] - advances[from] > room) return allowed || at;
    if (isSpace || text[at] === '-') allowed = at + 1;
  }
  return text.length;
}

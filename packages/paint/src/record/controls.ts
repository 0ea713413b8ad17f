// Form controls, as Chromium draws them on Linux.
import type { ComputedStyle } from '@lb/css';
import { controlValue, inputType, isChecked, isDisabled, optionLabel, State, selectedOptions } from '@lb/dom';
import { fontOf, type Rect, textWidth } from '@lb/layout';
import { type Box, Flag, transformText } from '@lb/layout/boxes';
import { type Color, fill, group, type Item, type RoundedRect, stroke } from '../display-list.js';
import type { Context } from './context.js';
import { faded, type Looks, WHITE } from './looks.js';
import { withSelection } from './selection.js';
import { allRound, ellipse, inset } from './shapes.js';
import { labelOf, recordLine } from './text.js';

const EDGE: Color = [118, 118, 118, 1];
const FACE: Color = [239, 239, 239, 1];
const TRACK_EDGE: Color = [178, 178, 178, 1];
const ACCENT: Color = [0, 117, 255, 1];
const PLACEHOLDER: Color = [117, 117, 117, 1];
const METER: Color = [16, 124, 16, 1];
const BUTTON_LABELS: Record<string, string | undefined> = { submit: 'Submit', reset: 'Reset', button: '' };
const EMPTY_DATES: Record<string, string | undefined> = {
  date: 'mm/dd/yyyy',
  time: '--:-- --',
  'datetime-local': 'mm/dd/yyyy, --:-- --',
  month: '--------- ----',
  week: 'Week --, ----',
};
/** With any of these from the page, a control is drawn as any box is. */
const RESTYLING = [
  'background-color',
  'background-image',
  'border-top-style',
  'border-top-width',
  'border-top-color',
  'border-bottom-width',
  'border-top-left-radius',
];
/** No more of a value can be on view. */
const LONGEST_VALUE = 20_000;

const round = (rect: Rect, radius: number): RoundedRect => ({ ...rect, radii: Array(8).fill(radius) });
const framed = (shape: RoundedRect, face: Color, edge: Color): Item[] => [
  fill(shape, face),
  { kind: 'shape', shape, hole: inset(shape, allRound(1)), ink: edge },
];
const accentOf = (looks: Looks) => looks.parseColor(looks.tokens('accent-color')[0]) ?? ACCENT;

function recordToggle({ dom }: Context, { node }: Box, looks: Looks, rect: Rect, isRadio: boolean): Item[] {
  const size = Math.min(rect.width, rect.height);
  const [x, y] = [rect.x + (rect.width - size) / 2, rect.y + (rect.height - size) / 2];
  const shape = round({ x, y, width: size, height: size }, isRadio ? size / 2 : 2);
  const accent = isDisabled(dom, node) ? EDGE : accentOf(looks);
  const isMixed = !isRadio && dom.hasState(node, State.Indeterminate);
  if (!isChecked(dom, node) && !isMixed) return framed(shape, WHITE, EDGE);
  if (isRadio) return [...framed(shape, WHITE, accent), fill(inset(shape, allRound(size * 0.2)), accent)];
  const points = isMixed ? [0.2, 0.5, 0.8, 0.5] : [0.2, 0.5, 0.4, 0.7, 0.8, 0.2];
  const path = `M${points.map((share, index) => (index % 2 ? y : x) + share * size).join(' ')}`;
  return [fill(shape, accent), stroke({ path }, WHITE, { width: size * 0.16 })];
}

function recordTrack(rect: Rect, share: number, color: Color): Item[] {
  const height = Math.min(8, 2 * Math.floor(rect.height / 4));
  const track = round({ ...rect, y: rect.y + (rect.height - height) / 2, height }, height / 2);
  return [
    ...framed(track, FACE, TRACK_EDGE),
    group({ clip: track }, [fill({ ...track, radii: undefined, width: track.width * share }, color)]),
  ];
}

function shareOf({ dom }: Context, { node }: Box, value: string | null, most: number): number {
  const read = (name: string, fallback: number) => {
    const number = Number.parseFloat(dom.attribute(node, name) ?? '');
    return Number.isNaN(number) ? fallback : number;
  };
  const least = dom.tag(node) === 'progress' ? 0 : read('min', 0);
  return Math.max(0, Math.min((Number(value) - least) / (read('max', most) - least) || 0, 1));
}

/** What a control has in place of a background and a border. Undefined for any other box. */
export function recordNativeFace(context: Context, box: Box, rect: Rect): Item[] | undefined {
  const { dom, recording } = context;
  const { node, style } = box;
  const tag = dom.tag(node);
  if (style.appearance === 'none' || !/^(input|button|select|textarea|progress|meter)$/.test(tag)) return undefined;
  const looks = recording.looksOf(style);
  const type = inputType(dom, node);
  const dimmed = (items: Item[]) => (isDisabled(dom, node) ? [group({ opacity: 0.35 }, items)] : items);
  if (type === 'checkbox' || type === 'radio') return dimmed(recordToggle(context, box, looks, rect, type === 'radio'));
  if (type === 'range') {
    const share = shareOf(context, box, controlValue(dom, node), 100);
    const thumb = ellipse(rect.x + 8 + share * (rect.width - 16), rect.y + rect.height / 2, 7.5);
    return dimmed([...recordTrack(rect, share, accentOf(looks)), fill(thumb, accentOf(looks))]);
  }
  if (type === 'file' || type === 'image' || RESTYLING.some((property) => looks.isAuthored(property))) return undefined;
  if (tag === 'progress' || tag === 'meter')
    return recordTrack(
      rect,
      shareOf(context, box, dom.attribute(node, 'value'), 1),
      tag === 'meter' ? METER : accentOf(looks),
    );
  const face = box.is(Flag.ListBox) ? WHITE : type === 'color' ? FACE : looks.color('background-color');
  return dimmed(framed(round(rect, 2), face, EDGE));
}

function wrapped(text: string, style: ComputedStyle, room: number): string[] {
  return text.split('\n').flatMap((paragraph) => {
    const lines = [''];
    let used = 0;
    for (const [word, letters] of paragraph.matchAll(/(\S+)\s*|\s+/g)) {
      if (used > 0 && style.textWrapMode === 'wrap' && used + textWidth(letters ?? '', style) > room) {
        lines.push('');
        used = 0;
      }
      lines[lines.length - 1] += word;
      used += textWidth(word, style);
    }
    return lines;
  });
}

function recordFileInput(context: Context, { node, style }: Box, content: Rect, baseline: number): Item[] {
  const label = context.dom.hasAttribute(node, 'multiple') ? 'Choose Files' : 'Choose File';
  const width = textWidth(label, style) + 16;
  const chosen = controlValue(context.dom, node).split('\\').at(-1) || 'No file chosen';
  return [
    ...framed(round({ ...content, width }, 2), FACE, EDGE),
    ...recordLine(context, labelOf(label, style, content.x + 8, baseline)),
    ...recordLine(context, labelOf(chosen, style, content.x + width + 4, baseline)),
  ];
}

function recordValue(context: Context, box: Box, content: Rect, baseline: number): Item[] {
  const { dom, recording, styles, fonts } = context;
  const { node } = box;
  const type = inputType(dom, node);
  const label = Object.hasOwn(BUTTON_LABELS, type) ? (dom.attribute(node, 'value') ?? BUTTON_LABELS[type]) : undefined;
  let text = (label ?? controlValue(dom, node)).slice(0, LONGEST_VALUE);
  if (type === 'password') text = '•'.repeat(text.length);
  else if (type === 'date') text = text.replace(/^(\d+)-(\d+)-(\d+)$/, '$2/$3/$1');
  text ||= EMPTY_DATES[type] ?? '';
  const isHint = text === '' && label === undefined;
  const style = isHint ? styles.computed(node, 'placeholder') : box.style;
  if (isHint) text = (dom.attribute(node, 'placeholder') ?? '').slice(0, LONGEST_VALUE);
  fonts.want(style, text);
  const looks = recording.looksOf(style);
  const ink = isHint ? faded(looks.isAuthored('color') ? looks.currentColor : PLACEHOLDER, style.opacity) : undefined;
  const isEnd = style.textAlign === (style.direction === 'rtl' ? 'start' : 'end') || style.textAlign.endsWith('right');
  const align = style.textAlign.endsWith('center') ? 0.5 : Number(isEnd);
  const x = content.x + align * content.width + (typeof style.textIndent === 'number' ? style.textIndent : 0);
  const shown = transformText(text, style);
  let start = 0;
  const record = (part: string, baseline: number) => {
    const line = labelOf(part, style, x, baseline, align);
    const items = withSelection(context, node, start, line, recordLine(context, line, ink));
    start += part.length + Number(shown[start + part.length] === '\n');
    return items;
  };
  if (dom.tag(node) === 'input') return record(shown, baseline);
  const { above, lineHeight } = box.traits;
  return wrapped(shown, style, content.width)
    .slice(0, Math.ceil(box.height / (lineHeight || 1)))
    .flatMap((line, index) => record(line, content.y + above + index * lineHeight));
}

function recordDropDown(context: Context, { node, style }: Box, border: Rect, content: Rect, baseline: number): Item[] {
  const { dom, recording, fonts } = context;
  const [option] = selectedOptions(dom, node);
  const text = transformText(option ? optionLabel(dom, option) : '', style);
  fonts.want(style, text);
  if (style.appearance === 'none') return recordLine(context, labelOf(text, style, content.x, baseline));
  const arrow = { path: `M${border.x + border.width - 13} ${border.y + border.height / 2 - 2}l4 4 4 -4` };
  return [
    group(
      { clip: { ...border, width: border.width - 16 } },
      recordLine(context, labelOf(text, style, content.x + 4, baseline)),
    ),
    stroke(arrow, recording.looksOf(style).currentColor, { width: 2 }),
  ];
}

/** What a control shows of its value. Undefined for any other box. */
export function recordControl(context: Context, box: Box, border: RoundedRect): Item[] | undefined {
  const { dom } = context;
  const { node, style } = box;
  const [tag, type] = [dom.tag(node), inputType(dom, node)];
  if (!/^(input|select|textarea|progress|meter)$/.test(tag) || type === 'image') return undefined;
  if (tag === 'progress' || tag === 'meter' || /^(checkbox|radio|range)$/.test(type)) return [];
  const content = inset({ ...border, radii: undefined }, box.edges);
  const baseline = border.y + (Number.isNaN(box.baseline) ? box.edges.top + fontOf(style).ascent : box.baseline);
  if (type === 'color') {
    const color = context.recording.pixels.parseColor(controlValue(dom, node)) ?? EDGE;
    return framed(inset(content, { top: 4, right: 2, bottom: 4, left: 2 }), color, EDGE);
  }
  const items =
    tag === 'select'
      ? recordDropDown(context, box, border, content, baseline)
      : (type === 'file' ? recordFileInput : recordValue)(context, box, content, baseline);
  const padding = inset(border, box.edges.border);
  const clip =
    tag === 'input' && !Object.hasOwn(BUTTON_LABELS, type)
      ? { ...padding, x: content.x, width: content.width, radii: undefined }
      : padding;
  return [
    group(
      { clip, opacity: isDisabled(dom, node) && !context.recording.looksOf(style).isAuthored('color') ? 0.5 : 1 },
      items,
    ),
  ];
}

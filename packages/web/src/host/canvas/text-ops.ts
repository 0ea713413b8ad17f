// https://html.spec.whatwg.org/#textmetrics. Most scripts want the width alone, so the rest is worked out when it is read.
import type { FontFaceRule } from '@lb/css';
import { fontOf } from '@lb/layout';
import { baselineBelowAnchor, shareBeforeAnchor, type TextState, textStyleOf, widthOf } from '@lb/paint';
import { number, op, type Parameter, string } from '../bridge/op.js';
import { painterOf, sceneOf, windowOfCanvas } from './pixels.js';
import { canvas } from './sources.js';

const KEYS = ['font', 'letterSpacing', 'wordSpacing', 'textAlign', 'textBaseline', 'direction'] as const;

export const oneLine = (text: string) => text.replace(/[\t\n\f\r]/g, ' ');

const textState: Parameter<string, TextState> = (value, page) => {
  const values = string(value, page).split(';');
  return Object.fromEntries(KEYS.map((key, index) => [key, values[index] ?? ''])) as TextState;
};

export const textOps = {
  canvasTextState: op([canvas], (_page, { state }) => KEYS.map((key) => state[key]).join(';')),
  /** Opening a web font takes the painter, so one counts only if the page has pixels or has added it by script. */
  canvasTextWidth: op([number, textState, string], (page, id, state, text) => {
    const { styles, addedFonts } = windowOfCanvas(page, id);
    const isNamed = ({ descriptors }: FontFaceRule) =>
      state.font.includes(descriptors.get('font-family')?.replace(/["']/g, '') ?? '');
    if (styles?.webFonts || (addedFonts && [...addedFonts.values()].some(isNamed)))
      return painterOf(page).inkBounds(sceneOf(page, id), oneLine(text), state).advance;
    return widthOf(oneLine(text), state);
  }),
  /** As JSON. */
  canvasFontMetrics: op([textState], (_page, state) => {
    const { ascent, descent } = fontOf(textStyleOf(state));
    const drop = baselineBelowAnchor(state);
    return JSON.stringify({
      fontBoundingBoxAscent: ascent - drop,
      fontBoundingBoxDescent: descent + drop,
      alphabeticBaseline: -drop,
      hangingBaseline: baselineBelowAnchor(state, 'hanging') - drop,
      ideographicBaseline: -descent - drop,
    });
  }),
  /** As JSON. */
  canvasInkMetrics: op([number, textState, string], (page, id, state, text) => {
    const { x, y, width, height, advance } = painterOf(page).inkBounds(sceneOf(page, id), oneLine(text), state);
    const left = x - shareBeforeAnchor(state) * advance;
    const top = y + baselineBelowAnchor(state);
    return JSON.stringify({
      actualBoundingBoxLeft: -left,
      actualBoundingBoxRight: left + width,
      actualBoundingBoxAscent: -top,
      actualBoundingBoxDescent: top + height,
    });
  }),
};

import { serializeNumber } from '../syntax/serialize.js';
import { parseFactor } from '../values/length.js';
import { anchored } from './anchor-values.js';
import * as box from './box-values.js';
import { INHERITED, INITIAL_VALUES } from './catalog.js';
import * as grid from './grid-values.js';
import * as text from './text-values.js';
import * as transforms from './transform-values.js';
import { either, integer, keyword, length, number, pixels, single, type ValueType } from './value-types.js';

const auto = keyword('auto');
const offset = anchored(either(auto, length()), /^anchor(-size)?$/, 'auto');
const margin = anchored(either(auto, length()), /^anchor-size$/, 0);
const size = anchored(box.size, /^anchor-size$/, 'auto');
const maxSize = anchored(box.maxSize, /^anchor-size$/, 'none');
const padding = length(0);
const borderStyle = keyword('none hidden dotted dashed solid double groove ridge inset outset');
const overflow = keyword('visible hidden clip scroll auto', { overlay: 'auto' });
const gap = either(keyword('normal'), length(0));
const SELF = 'baseline self-start self-end';
const DISTRIBUTED = 'space-between space-around space-evenly';

/**
 * The longhands that decide boxes and visibility, each a typed field of a computed style. Initial values and
 * inheritance come from the catalog. All other properties are cascaded only when someone asks for one.
 * V8 keeps an object's fields inline only up to 128 of them.
 */
const TYPES = {
  display: box.display,
  position: keyword('static relative absolute fixed sticky'),
  float: keyword('none left right inline-start inline-end'),
  clear: keyword('none left right both inline-start inline-end'),
  top: offset,
  right: offset,
  bottom: offset,
  left: offset,
  positionArea: box.names('position-area', 'none'),
  zIndex: either(auto, integer()),
  boxSizing: keyword('content-box border-box'),
  width: size,
  height: size,
  minWidth: size,
  minHeight: size,
  maxWidth: maxSize,
  maxHeight: maxSize,
  aspectRatio: box.aspectRatio,
  fieldSizing: keyword('fixed content'),
  zoom: single((token, units) => {
    const factor = token.keyword === 'normal' ? 1 : parseFactor(token, units);
    return factor === undefined || factor < 0 ? undefined : factor || 1;
  }, serializeNumber),
  marginTop: margin,
  marginRight: margin,
  marginBottom: margin,
  marginLeft: margin,
  paddingTop: padding,
  paddingRight: padding,
  paddingBottom: padding,
  paddingLeft: padding,
  borderTopWidth: box.borderWidth,
  borderRightWidth: box.borderWidth,
  borderBottomWidth: box.borderWidth,
  borderLeftWidth: box.borderWidth,
  borderTopStyle: borderStyle,
  borderRightStyle: borderStyle,
  borderBottomStyle: borderStyle,
  borderLeftStyle: borderStyle,

  overflowX: overflow,
  overflowY: overflow,
  visibility: keyword('visible hidden collapse'),
  contentVisibility: keyword('visible auto hidden'),
  opacity: single((token, units) => {
    const factor = parseFactor(token, units);
    return factor && Math.max(0, Math.min(factor, 1));
  }, serializeNumber),
  clip: either(auto, box.clipRect),
  clipPath: either(keyword('none'), box.clipPath),
  contain: box.containment,
  containIntrinsicWidth: box.intrinsicSize,
  containIntrinsicHeight: box.intrinsicSize,
  containerType: keyword('normal size inline-size scroll-state'),
  containerName: box.names('container-name', 'none'),
  transform: transforms.transform,
  translate: transforms.translate,
  rotate: transforms.rotate,
  scale: transforms.scale,
  transformOrigin: transforms.transformOrigin,
  perspective: box.presence('perspective'),
  filter: box.presence('filter'),
  backdropFilter: box.presence('backdrop-filter'),
  willChange: box.names('will-change', 'auto'),
  isolation: keyword('auto isolate'),
  pointerEvents: keyword(
    'auto none all visible painted fill stroke visiblepainted visiblefill visiblestroke bounding-box',
  ),
  interactivity: keyword('auto inert'),
  cursor: text.cursor,
  animationName: box.names('animation-name', 'none'),
  appearance: keyword(
    'none auto base-select button checkbox listbox menulist menulist-button meter progress-bar radio searchfield textarea textfield slider-vertical',
  ),

  flexDirection: keyword('row row-reverse column column-reverse'),
  flexWrap: keyword('nowrap wrap wrap-reverse'),
  flexGrow: number(0),
  flexShrink: number(0),
  flexBasis: box.flexBasis,
  order: integer(),
  alignItems: box.alignment(SELF),
  alignSelf: box.alignment(`auto ${SELF}`),
  alignContent: box.alignment(`baseline ${DISTRIBUTED}`),
  justifyItems: box.alignment(`left right ${SELF}`),
  justifySelf: box.alignment(`auto left right ${SELF}`),
  justifyContent: box.alignment(`left right ${DISTRIBUTED}`),
  rowGap: gap,
  columnGap: gap,
  webkitBoxOrient: keyword('horizontal vertical', { 'inline-axis': 'horizontal', 'block-axis': 'vertical' }),
  webkitLineClamp: either(keyword('none'), integer(1)),

  gridTemplateRows: grid.trackList,
  gridTemplateColumns: grid.trackList,
  gridTemplateAreas: grid.gridAreas,
  gridAutoRows: grid.autoTracks,
  gridAutoColumns: grid.autoTracks,
  gridAutoFlow: grid.autoFlow,
  gridRowStart: grid.gridLine,
  gridRowEnd: grid.gridLine,
  gridColumnStart: grid.gridLine,
  gridColumnEnd: grid.gridLine,

  columnCount: either(auto, integer(1)),
  columnWidth: either(auto, pixels(0)),
  columnSpan: keyword('none all'),
  breakInside: keyword('auto avoid avoid-page avoid-column'),
  tableLayout: keyword('auto fixed'),
  borderCollapse: keyword('separate collapse'),
  webkitBorderHorizontalSpacing: pixels(0),
  webkitBorderVerticalSpacing: pixels(0),
  captionSide: keyword('top bottom'),
  content: text.content,
  listStyleType: text.listStyleType,
  listStylePosition: keyword('outside inside'),

  direction: keyword('ltr rtl'),
  unicodeBidi: keyword('normal embed isolate bidi-override isolate-override plaintext', {
    '-webkit-isolate': 'isolate',
  }),
  writingMode: keyword('horizontal-tb vertical-rl vertical-lr sideways-rl sideways-lr', {
    lr: 'horizontal-tb',
    'lr-tb': 'horizontal-tb',
    rl: 'horizontal-tb',
    'rl-tb': 'horizontal-tb',
    tb: 'vertical-rl',
    'tb-rl': 'vertical-rl',
  }),
  fontFamily: text.fontFamily,
  fontSize: text.fontSizeValue,
  fontWeight: text.fontWeightValue,
  fontStyle: text.fontStyle,
  lineHeight: text.lineHeight,
  letterSpacing: text.spacing('normal'),
  wordSpacing: text.spacing('0px'),
  verticalAlign: either(
    keyword('baseline sub super text-top text-bottom middle top bottom -webkit-baseline-middle'),
    length(),
  ),
  textAlign: keyword(
    'start end left right center justify -webkit-left -webkit-right -webkit-center -webkit-match-parent -internal-center',
    {
      '-webkit-auto': 'start',
    },
  ),
  textIndent: length(),
  textTransform: keyword('none capitalize uppercase lowercase math-auto'),
  whiteSpaceCollapse: keyword('collapse preserve preserve-breaks break-spaces'),
  textWrapMode: keyword('wrap nowrap'),
  textWrapStyle: keyword('auto balance pretty stable'),
  wordBreak: keyword('normal break-all keep-all break-word auto-phrase'),
  overflowWrap: keyword('normal break-word anywhere'),
};

export type Field = keyof typeof TYPES;
export type ParsedValues = { [F in Field]: (typeof TYPES)[F] extends ValueType<infer T> ? T : never };

export interface Longhand {
  readonly name: string;
  readonly field: Field;
  readonly type: ValueType<unknown>;
  readonly inherited: boolean;
  readonly initialText: string;
}

export const LONGHANDS: ReadonlyMap<string, Longhand> = new Map(
  Object.entries(TYPES).map(([field, type]) => {
    const name = field.replace(/^webkit|[A-Z]/g, (start) => `-${start.toLowerCase()}`);
    const initialText = INITIAL_VALUES.get(name) as string;
    return [name, { name, field: field as Field, type, inherited: INHERITED.has(name), initialText }];
  }),
);

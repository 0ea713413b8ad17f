export { ease, spreadEvenly } from './animation/easing.js';
export { isTransitionable } from './animation/interpolate.js';
export { animatedProperties, type Keyframe, keyframesNamed, longhandsNamed, valuesAt } from './animation/keyframes.js';
export { anchoredValues, positionOptions } from './cascade/anchoring.js';
export { unanimatedStyle } from './cascade/animation.js';
export { type Cascaded, cascadedValue } from './cascade/cascaded.js';
export { anonymousStyle, overriddenStyle } from './cascade/compute.js';
export { type ComputedStyle, differences, type PseudoElement, withValues } from './cascade/computed-style.js';
export { StyleEngine } from './cascade/engine.js';
export {
  counterChanges,
  declaredKeywords,
  declaredLength,
  declaredNames,
  lengthIn,
  quoteMarks,
  tabSize,
} from './cascade/rare-values.js';
export { unitsOf } from './cascade/relative-units.js';
export type { StyleObserver } from './cascade/style-table.js';
export type { Explanation, Styles } from './cascade/styles.js';
export type { Registration } from './cascade/variables.js';
export type { FontFaceRule, FontMetrics, WebFonts } from './cascade/web-fonts.js';
export { dependsOnContainer, type QueryContainer } from './conditions/container.js';
export { matchesMedia, serializeMedia } from './conditions/media.js';
export { supportsCondition, supportsDeclaration } from './conditions/supports.js';
export { customPropertyNames, serializeComputed, withAttributes } from './cssom/computed-value.js';
export { DeclarationBlock } from './cssom/declaration-block.js';
export type { AnchorQuery } from './properties/anchor-values.js';
export { type Alignment, Containment, type Display } from './properties/box-values.js';
export { computedPropertyNames, propertyNames, SIDES, type Side, type WritingMode } from './properties/catalog.js';
export type { GridLine, TrackBreadth, TrackList, TrackListItem, TrackSize } from './properties/grid-values.js';
export type { ContentItem, FontFace } from './properties/text-values.js';
export { parseMatrix, transformMatrix } from './properties/transform-values.js';
export * from './selectors/index.js';
export type { SheetState } from './sheets/document-sheets.js';
export { importsOf } from './sheets/imports.js';
export type { MutableRule, Rule } from './sheets/rule.js';
export { Sheet, SheetError } from './sheets/sheet.js';
export { serializeNumber, serializeToken, serializeTokens } from './syntax/serialize.js';
export { parseTokens, splitAt, type Token, urlOf } from './syntax/tokens.js';
export { quantityOf } from './values/calc.js';
export { isColor, rgbaOf, serializeColor } from './values/color.js';
export { type Length, parseLength, resolveLength } from './values/length.js';
export type { Viewport } from './values/units.js';

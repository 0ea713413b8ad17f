import type { NodeId } from '@lb/dom';
import type { QueryContainer } from '../conditions/container.js';
import type { SheetState } from '../sheets/document-sheets.js';
import type { Sheet } from '../sheets/sheet.js';
import type { Viewport } from '../values/units.js';
import type { ComputedStyle, PseudoElement } from './computed-style.js';
import type { StyleObserver } from './style-table.js';
import type { Registration } from './variables.js';
import type { FontFaceRule, WebFonts } from './web-fonts.js';

export interface Explanation {
  /** The element that the declaration applies to: an ancestor, if the value is inherited. */
  readonly element: NodeId;
  /** Empty for a declaration that is in no style rule. */
  readonly selector: string;
  /** The property as it was declared, which may be a shorthand. */
  readonly property: string;
  readonly value: string;
  readonly important: boolean;
  /** The sheet's URL, or `style attribute`, `attribute` (such as `hidden`), `default sheet` or `animation`. */
  readonly sheet: string;
}

/** The style stage of one document. */
export interface Styles {
  /** What it has been told of sheets. A fork reads it, and sets it on a stage that has not been asked for a style yet. */
  sheetState: SheetState;
  readonly viewport: Viewport;
  setViewport(viewport: Viewport): void;
  readonly webFonts: WebFonts | undefined;
  /** From now on, layout measures text with these. */
  setWebFonts(fonts: WebFonts): void;
  /** The document's `@font-face` rules that apply, in order. */
  fontFaces(): FontFaceRule[];
  /** What the `@page` rules say of all pages, in order. */
  pageDeclarations(): { name: string; value: string }[];
  /** What a relative URL in the value of a longhand is resolved against. */
  baseUrlOf(element: NodeId, longhand: string, pseudo?: PseudoElement): string;
  /** Gives the text that was fetched for a link or an `@import`; empty if the fetch failed. */
  provideSheet(url: string, text: string, finalUrl?: string): void;
  /** Says whether a policy forbids the sheet of a `<style>`. */
  blockSheet(owner: NodeId, isBlocked: boolean): void;
  /** The sheet of a connected `<style>`, or of a `<link>` whose text has arrived. */
  sheetOf(owner: NodeId): Sheet | null;
  /** What `styleSheets` lists for a document or shadow root. */
  sheetsOf(root: NodeId): { owner: NodeId; sheet: Sheet }[];
  /** The sheet that `@import` rules get for an absolute URL, once its text has arrived. */
  importedSheet(url: string): Sheet | null;
  setAdoptedSheets(root: NodeId, sheets: readonly Sheet[]): void;
  /** https://drafts.css-houdini.org/css-properties-values-api/#the-registerproperty-function */
  registerProperty(name: string, registration: Registration): 'registered' | 'taken' | 'invalid';
  /** An element that is not in the document has initial values. */
  computed(element: NodeId, pseudo?: PseudoElement): ComputedStyle;
  /** The style of a connected element's `::before` or `::after`; null if that has no content or is not displayed. */
  generated(element: NodeId, pseudo: 'before' | 'after'): ComputedStyle | null;
  /** The declaration that decides a property, or null if it has its initial value. A shorthand stands for its first part. */
  explain(element: NodeId, property: string, pseudo?: PseudoElement): Explanation | null;
  /** Whether any rule is under `@container`, so that styles may depend on layout. */
  readonly hasContainerQueries: boolean;
  /** The containers whose size some style has asked for. */
  queriedContainers(): QueryContainer[];
  /** Layout tells the size of a container's content box. Returns whether that is news. */
  setContainerSize(element: NodeId, width: number, height: number): boolean;
  observe(observer: StyleObserver): void;
  /** Differs whenever the tree or any style may have changed. Reading it brings styles up to date and tells the observers. */
  readonly version: number;
  dispose(): void;
}

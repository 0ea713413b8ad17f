// A tab as bytes. Styles, boxes and indexes are caches and are left out; what scripts and the user have put into them
// (edited sheets, scroll offsets, image sizes) is taken out and put back.
import { type MutableRule, Sheet, type SheetState } from '@lb/css';
import { intern, type NodeId } from '@lb/dom';
import type { Placement } from '@lb/layout';
import { followStyles } from '../animations/style-changes.js';
import type { Embedder } from '../embedder.js';
import type { DocumentLoad } from '../loading/document-loader.js';
import type { WindowRecord } from '../scope.js';
import type { Tab } from '../tab.js';
import { dataClasses } from './classes.js';
import { type Filter, readGraph, writeGraph } from './graph.js';

/** It fits only the build that made it. */
export interface TabImage {
  readonly data: Uint8Array;
  /** The memory of the realm, if there is one. */
  readonly heap: Uint8Array | null;
}

interface Contents<Extra> {
  tab: Tab;
  windows: { window: WindowRecord; sheets?: SheetState; placement?: Placement; watchesStyles: boolean }[];
  looseSheets: [NodeId, SheetState][];
  extra: Extra;
}

/** A class with fields that are no data says what a copy holds in place of their values. */
interface Selective {
  inCopy(value: object, isData: (value: object) => boolean): unknown;
}

/** Records have no class to say it. Each kind is told by its first field here, and a copy leaves out the others. */
const CACHES_OF_RECORDS = new Map(
  [
    ['frame', 'styles', 'layout', 'styleChanges'] satisfies (keyof WindowRecord)[],
    ['phase', 'parser', 'decoder', 'scanner'] satisfies (keyof DocumentLoad)[],
    ['prelude', 'compiled'] satisfies (keyof MutableRule)[],
  ].flatMap(([mark, ...caches]) => caches.map((cache): [string, string] => [cache, mark])),
);

export function saveTab<Extra>(tab: Tab, extra: Extra): TabImage {
  const { page } = tab;
  const classes = dataClasses();
  const isData = (value: object) => classes.includes(value.constructor);
  const selective = new Set<object>([tab, page, page.guest, page.dom] satisfies Selective[]);
  const filter: Filter = (owner, key, value) => {
    if (owner instanceof Sheet || selective.has(owner)) return (owner as Selective).inCopy(value, isData);
    const mark = CACHES_OF_RECORDS.get(key);
    return mark !== undefined && mark in owner ? null : value;
  };
  const contents: Contents<Extra> = {
    tab,
    windows: Array.from(page.windowsByDocument.values(), (window) => ({
      window,
      sheets: window.styles?.sheetState,
      placement: window.layout?.placement,
      watchesStyles: window.styleChanges !== null,
    })),
    looseSheets: Array.from(page.looseStyles, ([document, { sheetState }]) => [document, sheetState]),
    extra,
  };
  return { data: writeGraph(contents, classes, filter), heap: page.guest.save() };
}

export function restoreTab<Extra>(embedder: Embedder, { data, heap }: TabImage): { tab: Tab; extra: Extra } {
  const { root, instances } = readGraph(data, dataClasses());
  const { tab, windows, looseSheets, extra } = root as Contents<Extra>;
  const { page } = Object.assign(tab, { embedder });
  for (const each of instances) if (each instanceof Sheet) each.renumber();
  for (const name of page.dom.names.all) {
    Object.assign(name, { local: intern(name.local), html: intern(name.html), plain: intern(name.plain) });
  }
  page.isLayoutCutOff = false;
  for (const [document, sheets] of looseSheets) page.looseStylesOf(document).sheetState = sheets;
  for (const { window, sheets } of windows) if (sheets) page.stylesOf(window).sheetState = sheets;
  for (const { window, placement, watchesStyles } of windows) {
    if (placement) page.layoutOf(window).place?.(placement);
    if (watchesStyles) followStyles(page, window);
  }
  if (heap) page.guest.restore(heap);
  return { tab, extra };
}

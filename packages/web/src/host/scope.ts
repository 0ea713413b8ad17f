import type { FontFaceRule, Styles } from '@lb/css';
import type { NodeId } from '@lb/dom';
import type { Layout } from '@lb/layout';
import type { ResponseHead } from '@lb/net';
import type { Played } from '../bridge/animations.js';
import type { StyleChanges } from './animations/style-changes.js';
import type { FieldSelection } from './editing/shown-selection.js';
import type { Warning } from './embedder.js';
import type { Policy } from './html/csp.js';
import type { Definition } from './html/custom-elements.js';
import type { Names } from './html/named-properties.js';
import type { DocumentLoad } from './loading/document-loader.js';
import type { ImportMap } from './loading/import-map.js';
import type { ModuleRecord, PendingImport } from './loading/modules.js';
import type { Resource } from './loading/resources.js';
import type { HistoryEntry } from './navigation/history.js';
import type { ResourceTiming } from './performance/resource-timing.js';
import type { ServiceRecord } from './service-workers/scripts.js';

/** What every global object has on the host: https://html.spec.whatwg.org/#environment-settings-object. */
interface Settings {
  readonly id: number;
  /** Serialized, so that equal strings are the same origin. An opaque origin is `null`, a space and a number. */
  origin: string;
  /** The script context, once the guest has made one. */
  context: number;
  policies: Policy[];
  referrerPolicy: string;
  /** Fetched or preloaded scripts and sheets, by destination and URL. */
  readonly resources: Map<string, Resource>;
  readonly modules: Map<string, ModuleRecord>;
  imports: PendingImport[];
  importMap: ImportMap;
  /** Finished requests that the guest has not taken yet, and who hears of each; 0 for no one. */
  readonly timings: ResourceTiming[];
  timingCallback: number;
  /** Who hears other tabs' broadcasts, and who that cookies may have changed. */
  channelCallback: number;
  cookieCallback: number;
  /** Empty until something needs it. */
  clientId: string;
  /** The version of a service worker that controls it, if any, and the lock by which other tabs know. */
  controller: string;
  presence: number;
}

export interface WindowRecord extends Settings {
  readonly kind: 'window';
  readonly frame: Frame;
  document: NodeId;
  response: ResponseHead | null;
  referrer: string;
  /** The `about:blank` that a frame starts with. A page of the same origin takes over its window. */
  isInitial: boolean;
  load: DocumentLoad;
  styles: Styles | null;
  layout: Layout | null;
  focused: NodeId;
  /** The element that the URL's fragment names. */
  target: NodeId;
  readonly definitions: Map<string, Definition>;
  /** The URLs of sheets from other origins, whose rules scripts may not read. */
  readonly foreignSheets: Set<string>;
  /** A script has read `navigation`. */
  watchesNavigations: boolean;
  /** A script watches geometry, so a change to the tree needs a rendering step. */
  watchesGeometry: boolean;
  unseenObserved: number;
  /** What `window.x` and `document.x` answer to, once the window has a script context. */
  names: Names | null;
  /** A script may see its CSS transitions and animations, so they are started as styles change. */
  followsStyles: boolean;
  styleChanges: StyleChanges | null;
  /** What the guest has yet to hear of those; null until it has asked. */
  animationNews: Played[] | null;
  /** What is in `document.fonts`, by the guest's numbers. */
  addedFonts?: Map<number, FontFaceRule>;
  /** The id of the selection's range. */
  selectedRange?: number;
  fieldSelection?: FieldSelection;
}

export interface WorkerRecord extends Settings {
  readonly kind: 'worker';
  url: string;
  /** The script that has yet to run, and who hears when it can. */
  starting: { readonly resource: Resource; readonly isModule: boolean; readonly callback: number } | null;
  /** The scope that started the worker, which takes it along when it ends. */
  owner: number;
  /** For a shared worker: all that have connected, any of which may take it over from its owner. */
  readonly sharers?: Set<number>;
  readonly service?: ServiceRecord;
  /** For an origin's registry, which runs no script and owns its service workers: the top document that they work for. */
  topUrl?: string;
}

export type Scope = WindowRecord | WorkerRecord;

/** https://html.spec.whatwg.org/#navigable: the tab itself, a frame element's content, or a popup. */
export interface Frame {
  readonly id: number;
  readonly parent: Frame | null;
  readonly element: NodeId;
  opener: Frame | null;
  name: string;
  window: WindowRecord;
  entries: HistoryEntry[];
  entry: HistoryEntry;
  /** For a tab or popup: where the joint session history of its frames stands. */
  historyStep: number;
  /** Why the last navigation that the user asked for gave no page. */
  failure: Warning | null;
  /** The request of a navigation that has not committed, and where it goes. */
  navigation: { readonly request: number; readonly url: string } | null;
  /** Where it will go once it is near the viewport. */
  lazyUrl?: string;
  /** What the `sandbox` attributes above allow; null if there are none. */
  sandbox: readonly string[] | null;
}

/** The URL of the document that stands for one that did not load, whose own URL is that of the history entry. */
export const ERROR_PAGE = 'chrome-error://chromewebdata/';

export function newSettings(id: number, origin: string): Settings {
  return {
    id,
    origin,
    context: 0,
    policies: [],
    referrerPolicy: '',
    resources: new Map(),
    modules: new Map(),
    imports: [],
    timings: [],
    timingCallback: 0,
    channelCallback: 0,
    cookieCallback: 0,
    clientId: '',
    controller: '',
    presence: 0,
    importMap: { imports: new Map(), scopes: new Map() },
  };
}

export function serializeOrigin(origin: string): string {
  return origin.startsWith('null') ? 'null' : origin;
}

export function sandboxAllows(frame: Frame, feature: string): boolean {
  return frame.sandbox?.includes(`allow-${feature}`) ?? true;
}

/** The tab or popup that a frame is in. */
export function topOf(frame: Frame): Frame {
  return frame.parent ? topOf(frame.parent) : frame;
}

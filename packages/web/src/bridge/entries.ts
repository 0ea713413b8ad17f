import type { NodeId } from '@lb/dom';
import type { Value } from '@lb/js';

/** The calls from host to guest. A scope is the id of a window or worker. */
export interface GuestEntries {
  /** `element` is 0 for a script that has none. With `muted`, errors hide their details from the page. */
  runScript(scope: number, element: NodeId, source: string, url: string, muted: boolean): void;
  /** Evaluates a module whose whole graph has been fetched. */
  runModule(scope: number, name: string): void;
  /** Calls what the guest keeps under an id. */
  runCallback(callback: number, ...args: Value[]): void;
  evaluate(scope: number, id: number, source: string): void;
  fireEvent(target: NodeId, type: string, bubbles: boolean): void;
  /** Takes an `Input` as JSON, for the window of a tab or popup. */
  input(scope: number, json: string): void;
  lifecycle(scope: number, step: LifecycleStep): void;
  /** The document stayed, and its history entry changed. */
  historyMoved(scope: number, oldUrl: string, newUrl: string): void;
  /** Takes a `NavigationPlan` and gives a `NavigationVerdict`, as JSON. */
  announceNavigation(scope: number, json: string): string;
  navigationCommitted(scope: number): void;
  /** Runs the script of a `javascript:` URL, and gives its value if that is a string. */
  runUrlScript(scope: number, source: string, url: string): string | null;
  /** https://html.spec.whatwg.org/#update-the-rendering */
  render(scope: number): void;
  /** The tab's options have changed. */
  emulationChanged(scope: number): void;
  /** Starts a scope's `Math.random` afresh. */
  reseed(scope: number): void;
  /** Another tab has changed `localStorage`. Takes the event's fields as JSON. */
  storageChanged(scope: number, init: string): void;
  /** Takes `RegistryNews` as JSON, for an origin's service workers. */
  registryNews(registry: number, json: string): void;
  /** Takes a JSON list of `Notice`. */
  notice(json: string): void;
  /** Takes a JSON list of `Reaction`. */
  react(json: string): void;
  /** Runs a custom element's constructor for the parser. */
  constructElement(document: NodeId, localName: string, is: string | null): NodeId;
  /** Takes groups of node ids, each ended by 0. Gives a byte per group, 1 where no script can reach any of it. */
  sweep(groups: Uint8Array): Uint8Array;
  /** Takes an `InspectionRequest` as JSON, but for its source. */
  inspect(token: number, json: string, source: string | undefined): void;
  /** The page's frames, as the JSON of an inspector's stack trace. */
  currentStack(): string;
  /** Fires `beforeunload`, and says whether the page objects to being left. */
  objectsToUnload(scope: number): boolean;
  /** Gives a window or worker its script context, if it has none yet. */
  prepareScope(scope: number): void;
  checkpoint(): void;
}

/** An entry's index here is how a call names it. */
export const ENTRY_NAMES = [
  'runScript',
  'runModule',
  'runCallback',
  'evaluate',
  'fireEvent',
  'input',
  'lifecycle',
  'historyMoved',
  'announceNavigation',
  'navigationCommitted',
  'runUrlScript',
  'render',
  'storageChanged',
  'emulationChanged',
  'reseed',
  'registryNews',
  'notice',
  'react',
  'constructElement',
  'sweep',
  'inspect',
  'currentStack',
  'objectsToUnload',
  'prepareScope',
  'checkpoint',
] as const satisfies readonly (keyof GuestEntries)[];

export type LifecycleStep = 'parsed' | 'load' | 'unload' | 'discard' | 'newDocument' | 'reopen';

type Attribute = [element: NodeId, namespace: string | null, local: string, old: string | null, value: string | null];

export type Notice =
  | ['mutations']
  | ['slotchange', slot: NodeId]
  /** An event handler attribute changed, or any attribute of an element that the guest watches. */
  | ['attribute', ...Attribute]
  | ['name', scope: number, holder: 'window' | 'document', name: string, present: boolean]
  | ['scrolled', target: NodeId]
  | ['violation', scope: number, directive: string, blocked: string]
  /** A policy that forbids `eval` has come into force. */
  | ['restrictEval', scope: number]
  | ['toggled', details: NodeId];

export type Reaction =
  | ['upgrade', element: NodeId, scope: number, name: string]
  | ['connectedCallback' | 'disconnectedCallback' | 'connectedMoveCallback', element: NodeId]
  | ['adoptedCallback', element: NodeId, from: NodeId, to: NodeId]
  | ['formAssociatedCallback', element: NodeId, form: NodeId]
  | ['formDisabledCallback', element: NodeId, disabled: boolean]
  | ['attributeChangedCallback', ...Attribute];

/** The parts of `describeNode`'s answer. */
export const NodeBits = { Type: 0xf, HasHandlers: 0x10, ShadowRoot: 0x20, NameShift: 8 } as const;

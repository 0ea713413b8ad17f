import type { Name } from './names.js';

/** A node's place in its arena. The id of a freed node is given out again. */
export type NodeId = number & { readonly brand: 'NodeId' };

/** No node. It is falsy, so `if (node)` tests for one. */
export const NONE = 0 as NodeId;

export const ELEMENT_NODE = 1;
export const TEXT_NODE = 3;
export const CDATA_SECTION_NODE = 4;
export const PROCESSING_INSTRUCTION_NODE = 7;
export const COMMENT_NODE = 8;
export const DOCUMENT_NODE = 9;
export const DOCUMENT_TYPE_NODE = 10;
export const DOCUMENT_FRAGMENT_NODE = 11;

export interface Attribute {
  readonly name: Name;
  value: string;
}

/** What an element is beyond its markup. Bits of `Dom.state`. */
export const State = {
  Hover: 1 << 0,
  Active: 1 << 1,
  Focus: 1 << 2,
  FocusVisible: 1 << 3,
  FocusWithin: 1 << 4,
  Target: 1 << 5,
  /** Checkedness or selectedness. It counts only with `CheckedSet`; read it with `isChecked` or `selectedOptions`. */
  Checked: 1 << 6,
  /** `Checked` holds the answer, rather than the `checked` or `selected` attribute. */
  CheckedSet: 1 << 7,
  /** A script or the user chose the checkedness, so the attribute no longer moves it. */
  CheckedDirty: 1 << 8,
  Indeterminate: 1 << 9,
  /** A custom element that has been upgraded. */
  Custom: 1 << 10,
  Modal: 1 << 11,
  PopoverOpen: 1 << 12,
  /** A script has run or must never run. */
  AlreadyStarted: 1 << 13,
  /** A select that a script left with nothing selected. */
  NoSelection: 1 << 14,
  /** The user has edited the control, so length limits and `:user-invalid` apply. */
  UserEdited: 1 << 15,
  /** A custom element whose definition is form-associated. */
  FormAssociated: 1 << 16,
  /** A script, link or style that the parser made, and so may wait for. */
  ParserInserted: 1 << 17,
  /** A script that is not `async` merely because another script made it. */
  NotForceAsync: 1 << 18,
  /** It has an `EditContext`, which makes it editable. */
  EditContext: 1 << 19,
} as const;

export interface DocumentRecord {
  url: string;
  /** An HTML document, as opposed to an XML one. */
  isHtml: boolean;
  contentType: string;
  encoding: string;
  mode: 'no-quirks' | 'quirks' | 'limited-quirks';
  /** Scripts run here, so `<noscript>` is raw text and is not shown. */
  scripting: boolean;
  designMode: boolean;
  /** What relative URLs resolve against when `url` is `about:blank` or `about:srcdoc`. */
  aboutBaseUrl: string | null;
  /** The inert document that owns the contents of this one's templates, once there is one. */
  templateOwner: NodeId;
  /** Modal dialogs and open popovers, the topmost last. */
  topLayer: NodeId[];
  /** For each open popover, the element that opened it. */
  implicitAnchors?: Map<NodeId, NodeId>;
}

export interface DoctypeRecord {
  readonly name: string;
  readonly publicId: string;
  readonly systemId: string;
}

export interface ShadowRootInit {
  mode: 'open' | 'closed';
  delegatesFocus: boolean;
  slotAssignment: 'named' | 'manual';
  clonable: boolean;
  serializable: boolean;
  declarative: boolean;
}

/** What a form control holds beyond its attributes. */
export interface ControlRecord {
  /** The value, once it is dirty. */
  value: string | null;
  customValidity: string;
  /** The files chosen in a file input. */
  fileNames: readonly string[];
  /** The `Validity` bits that a form-associated custom element reports. */
  customFaults: number;
}

/**
 * Hears each change as it is made, before any script can see it. An observer must not change the tree.
 * A subtree that moves is reported once, by its root.
 */
export interface DomObserver {
  inserted?(node: NodeId, parent: NodeId): void;
  /** The node is still in place. */
  removing?(node: NodeId, parent: NodeId): void;
  removed?(node: NodeId, parent: NodeId, previous: NodeId, next: NodeId): void;
  attributeChanged?(element: NodeId, name: Name, oldValue: string | null, value: string | null): void;
  dataChanged?(node: NodeId, oldData: string): void;
  /** `bits` are those of `State` that flipped; none did when a control's value or validity, a custom state or an animated style changed. */
  stateChanged?(element: NodeId, bits: number): void;
  shadowAttached?(host: NodeId, root: NodeId): void;
  /** Slots of this shadow root were given other nodes by hand. */
  slotsAssigned?(root: NodeId): void;
  /** These ids are about to be reused: forget whatever is kept under them. */
  freed?(nodes: readonly NodeId[]): void;
}

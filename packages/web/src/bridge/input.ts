import type { NodeId } from '@lb/dom';

/** The bits of `modifiers`, as the DevTools Protocol has them. */
export const Modifier = { Alt: 1, Control: 2, Meta: 4, Shift: 8 } as const;

export type MouseButton = 'none' | 'left' | 'middle' | 'right' | 'back' | 'forward';

/** `x` and `y` are in the viewport of the tab or popup. */
export interface MouseInput {
  readonly kind: 'mouse';
  readonly type: 'move' | 'down' | 'up' | 'wheel';
  readonly x: number;
  readonly y: number;
  readonly button?: MouseButton;
  readonly clickCount?: number;
  readonly modifiers?: number;
  readonly deltaX?: number;
  readonly deltaY?: number;
  /** A drag that this move starts goes no further, until a `DragInput` carries it on. */
  readonly holdsDrag?: boolean;
}

export interface DragData {
  readonly items: readonly { readonly type: string; readonly data: string }[];
  readonly effectAllowed: string;
}

/** Carries on the drag that began in the page, or else one that brings this data from outside. */
export interface DragInput<Bytes = Uint8Array> extends DragData {
  readonly kind: 'drag';
  readonly type: 'over' | 'drop';
  readonly x: number;
  readonly y: number;
  readonly modifiers?: number;
  readonly files: readonly InputFile<Bytes>[];
}

/** `down` is `rawDown` followed by `char` if it has text. */
export interface KeyInput {
  readonly kind: 'key';
  readonly type: 'down' | 'rawDown' | 'char' | 'up';
  readonly key?: string;
  readonly code?: string;
  readonly keyCode?: number;
  readonly text?: string;
  readonly location?: number;
  readonly modifiers?: number;
  readonly repeat?: boolean;
  /** Editing commands, such as `selectAll`, to run in place of the key's own. */
  readonly commands?: readonly string[];
}

export interface TouchPoint {
  readonly id?: number;
  readonly x: number;
  readonly y: number;
  readonly radiusX?: number;
  readonly radiusY?: number;
  readonly rotationAngle?: number;
  readonly force?: number;
}

/** An `end` or `cancel` lifts the points that it lists, or all if it lists none. */
export interface TouchInput {
  readonly kind: 'touch';
  readonly type: 'start' | 'move' | 'end' | 'cancel';
  readonly points: readonly TouchPoint[];
  readonly modifiers?: number;
}

/** A file's bytes for the guest: one to a character, or a stretch of a file that the host holds. */
export type FileContent = string | readonly [file: number, start: number, end: number];

export interface InputFile<Bytes = Uint8Array> {
  readonly name: string;
  readonly type: string;
  readonly bytes: Bytes;
  readonly lastModified?: number;
  /** For a file of a chosen folder, its path from that folder's name on. */
  readonly path?: string;
}

/** What a user does with mouse, keyboard, fingers and the browser's own pickers. */
export type Input<Bytes = Uint8Array> =
  | MouseInput
  | DragInput<Bytes>
  | KeyInput
  | TouchInput
  /** Text that comes from no key, as from an input method. */
  | { readonly kind: 'text'; readonly text: string }
  /** Text that an input method has not committed yet, as `text` will. Empty text cancels it. */
  | { readonly kind: 'composition'; readonly text: string; readonly caret?: number }
  /** A paste of this text, which leaves the clipboard as it is. */
  | { readonly kind: 'paste'; readonly element: NodeId; readonly text: string }
  | { readonly kind: 'files'; readonly element: NodeId; readonly files: readonly InputFile<Bytes>[] }
  /** `caret` goes to the end of the element's text, or selects all of it. */
  | { readonly kind: 'focus'; readonly element: NodeId; readonly caret?: 'end' | 'all' }
  /** Leaves exactly these options of a select chosen. */
  | { readonly kind: 'options'; readonly element: NodeId; readonly options: readonly NodeId[] }
  /** Picks the value of a date, time, colour or range input. */
  | { readonly kind: 'pick'; readonly element: NodeId; readonly value: string }
  | { readonly kind: 'cancelDrag' }
  /** Gives user activation and nothing else, as a script run "with a user gesture" has. */
  | { readonly kind: 'activation' };

// Every call that the main thread can make on a tab in its worker. Both ends are typed from this table.
import type { Outcome, PageCommands } from '../engine/commands.js';
import type { Replaced, Replacement, TabCapture } from '../history/capture.js';

/** Calls on a tab or popup. They go on its tape. */
export interface WindowCalls extends PageCommands {
  closeWindow(): void;
  /** Follows a fork or a restore. Refs go on from `refs`, so that none is given twice. */
  reconnect(how: { refs: number; holdsWrites?: boolean }): void;
  /** Sends a write that a fork has held. */
  release(id: number): Outcome;
}

/** Calls on the tab as data. */
export interface SeatCalls {
  /** What a fork is made from. */
  copy(): Replacement;
  capture(): TabCapture;
  /** The hash that a capture would have. */
  digest(): string;
  replace(replacement: Replacement): Replaced;
  /** False if the tab holds what bytes cannot: a document that is still being parsed. */
  hibernate(): boolean;
}

export interface Calls extends WindowCalls, SeatCalls {}

export type CallName = keyof Calls;
export type ArgumentsOf<Name extends CallName> = Parameters<Calls[Name]>;
export type AnswerTo<Name extends CallName> = ReturnType<Calls[Name]>;

export type Call<Names extends CallName = CallName> = {
  [Name in Names]: { readonly command: Name; readonly args: ArgumentsOf<Name> };
}[Names];

/** Carries out the named calls. */
export type Answers<Names extends CallName> = {
  [Name in Names]: (...args: ArgumentsOf<Name>) => AnswerTo<Name> | Promise<AnswerTo<Name>>;
};

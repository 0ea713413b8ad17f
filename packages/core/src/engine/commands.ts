import type { FormInfo, FormValidation, Outlinks, SemanticChild, Structured, TreeDiff } from '@lb/semantic';
import type { InputFile } from '@lb/web';
import type { DialogPolicy } from '../model/options.js';
import type { ReadOptions, Report, View } from '../model/reading.js';

export interface RoleTarget {
  role: string;
  /** A string means the whole name; failing that, the whole in any case; failing that, a part of it. */
  name?: string | RegExp;
  /** Which of several matches, from 0. */
  nth?: number;
}

/** A ref, a line of the tree, a CSS selector, or a role and name. */
export type Locator = string | RoleTarget;

export type ModifierKey = 'Alt' | 'Control' | 'Meta' | 'Shift';

export interface ClickOptions {
  button?: 'left' | 'middle' | 'right';
  /** 2 is a double click. */
  clickCount?: number;
  modifiers?: readonly ModifierKey[];
}

export interface TypeOptions {
  /** Replaces what the field holds. Otherwise the text is added at its end. */
  clear?: boolean;
  /** Presses Enter afterwards. */
  submit?: boolean;
}

/** A string is an option's value, or failing that its label. */
export type Choice = string | { value: string } | { label: string };

/** Recordings hold actions and the commands below, so a change to either needs a new version of their format. */
export type Action =
  | ({ kind: 'click'; target: Locator } & ClickOptions)
  | { kind: 'hover' | 'focus' | 'clear'; target: Locator }
  | ({ kind: 'type'; target?: Locator; text: string } & TypeOptions)
  | { kind: 'select'; target: Locator; choices: readonly Choice[] }
  | { kind: 'check'; target: Locator; checked: boolean }
  | { kind: 'press'; target?: Locator; key: string }
  /** Without a distance, it brings the target into view. */
  | { kind: 'scroll'; target?: Locator; x?: number; y?: number }
  | { kind: 'drag'; target: Locator; to: Locator }
  | { kind: 'upload'; target: Locator; files: readonly InputFile[] };

export interface Outcome {
  changes: TreeDiff;
  /** False if time ran out while the page was still busy. */
  settled: boolean;
  /** The elements that were acted on, as they can be found again on another day. */
  targets: (RoleTarget | undefined)[];
  /** The name of the password field that the text or key went to. */
  secret?: string;
}

export type ElementState = 'attached' | 'detached' | 'visible' | 'hidden';

export type Condition =
  | { kind: 'selector'; selector: string; state: ElementState }
  | { kind: 'text'; text: string | RegExp; gone?: boolean }
  | { kind: 'url'; url: string | RegExp }
  | { kind: 'idle' };

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** What can be read of one element. */
export interface Facts {
  tag: string;
  documentUrl: string;
  text: string;
  textContent: string;
  html: string;
  attributes: Record<string, string>;
  value: string | null;
  checked: boolean;
  visible: boolean;
  box: Box | null;
}

export interface ExtractOptions {
  /** Reads only the elements that match this selector. */
  select?: string;
  kinds?: readonly (keyof Structured)[];
}

/** Pixels, or text such as `10mm`. */
type Length = string | number;

export interface PdfSettings {
  /** A name such as `A4`, the default, or `Letter`. */
  paper?: string | { width: Length; height: Length };
  /** The default is 10 mm all round. */
  margin?: Length | Partial<Record<'top' | 'right' | 'bottom' | 'left', Length>>;
  landscape?: boolean;
  /** The default is true. */
  background?: boolean;
}

/** What a page can be asked to do. Arguments and results are plain data. */
export interface PageCommands {
  goto(url: string): void;
  reload(): void;
  /** False if the history does not reach that far. */
  traverse(delta: number): boolean;
  history(): { urls: string[]; index: number };
  setContent(html: string): void;
  executeScripts(): void;
  /** Gives the value as JSON, if it has such a form. */
  evaluate(source: string): string | undefined;
  act(action: Action): Outcome;
  wait(condition: Condition, timeout?: number): Outcome;
  waitFor(selector: string): void;
  scroll(screens: number): number;
  setViewport(viewport: { width: number; height: number }): void;
  setDialogPolicy(policy: DialogPolicy): void;

  title(): string;
  view(view: View, options: ReadOptions): string;
  tree(options: ReadOptions): SemanticChild[];
  outlinks(): Outlinks;
  /** Gives refs. */
  query(selector: string, within: string | undefined, limit?: number): string[];
  fact(target: Locator, name: keyof Facts): Facts[keyof Facts];
  style(target: Locator, property: string): string;
  forms(): FormInfo[];
  validate(form: Locator): FormValidation;
  extract(options: ExtractOptions): Structured;

  /** The ref of the one element that a target means. */
  resolve(target: Locator): string;
  /** The number of the last ref that was given out. */
  lastRef(): number;
  screenshot(options: {
    target?: Locator;
    fullPage?: boolean;
    /** In CSS pixels from the top left of the viewport, or with `fullPage` of the page. */
    clip?: Box;
    annotate?: boolean;
    format?: 'png' | 'jpeg' | 'webp';
    quality?: number;
  }): Uint8Array;
  pdf(options: PdfSettings): Uint8Array;

  explain(selector: string): string;
  report(options: ReadOptions): Omit<Report, 'warnings'>;
}

export type Command = keyof PageCommands;
export type Result<Name extends Command> = ReturnType<PageCommands[Name]>;

/** Carries out the named commands. */
export type Performs<Names extends Command> = {
  [Name in Names]: (...args: Parameters<PageCommands[Name]>) => Result<Name> | Promise<Result<Name>>;
};

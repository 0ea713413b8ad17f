import { COMMENT_NODE, DOCUMENT_NODE, isText, type NodeId, PROCESSING_INSTRUCTION_NODE } from '@lb/dom';
import { GuestError, type Value } from '@lb/js';
import type { Page } from '../page.js';
import type { Scope, WindowRecord } from '../scope.js';

/** Checks an argument from the guest, which the guest passes as `Sent`, and gives what the operation works with. */
export type Parameter<Sent, Received> = ((value: Value, page: Page) => Received) & { readonly sent?: Sent };

type AnyParameter = Parameter<unknown, unknown>;
type SentBy<P extends readonly AnyParameter[]> = {
  [I in keyof P]: P[I] extends Parameter<infer S, unknown> ? S : never;
};
type ReceivedBy<P extends readonly AnyParameter[]> = { [I in keyof P]: ReturnType<P[I]> };

export interface Operation<Sent extends readonly unknown[] = readonly unknown[], Result = unknown> {
  readonly parameters: readonly AnyParameter[];
  readonly run: (page: Page, ...args: never[]) => Result;
  readonly sent?: Sent;
}

/** Declares an operation that the guest may ask of the host. */
// biome-ignore lint/suspicious/noConfusingVoidType: an operation may give nothing
export function op<const P extends readonly AnyParameter[], Result extends Value | void>(
  parameters: P,
  run: (page: Page, ...args: ReceivedBy<P>) => Result,
): Operation<SentBy<P>, Result> & { readonly run: typeof run } {
  return { parameters, run: run as Operation<[], Result>['run'] & typeof run };
}

/** Throws a `DOMException`, or a built-in error, of this name in the guest. */
export function fail(name: string, message: string): never {
  throw new GuestError(name, message);
}

const refuse = (expected: string) => fail('TypeError', `the host expected ${expected}`);

export const string: Parameter<string, string> = (value) => (typeof value === 'string' ? value : refuse('a string'));
export const number: Parameter<number, number> = (value) => (typeof value === 'number' ? value : refuse('a number'));
export const boolean: Parameter<boolean, boolean> = (value) => value === true;
export const bytes: Parameter<ArrayBufferLike, Uint8Array> = (value) =>
  value instanceof Uint8Array ? value : refuse('bytes');

export function nullable<S, R>(parameter: Parameter<S, R>): Parameter<S | null, R | null> {
  return (value, page) => (value === null ? null : parameter(value, page));
}

export function oneOf<const T extends string>(...allowed: T[]): Parameter<T, T> {
  return (value) => (allowed.includes(value as T) ? (value as T) : refuse(`one of ${allowed.join(', ')}`));
}

/** A living node, or 0. */
export const nodeOrNone: Parameter<NodeId, NodeId> = (value, page) =>
  typeof value === 'number' && (value === 0 || page.dom.has(value)) ? (value as NodeId) : refuse('a node');

/** An `Attr` is a node to scripts but has no id, so it arrives as 0. */
export const node: Parameter<NodeId, NodeId> = (value, page) =>
  nodeOrNone(value, page) || fail('HierarchyRequestError', 'An attribute cannot be used here.');

function nodeThat(expected: string, test: (page: Page, node: NodeId) => boolean): Parameter<NodeId, NodeId> {
  return (value, page) =>
    typeof value === 'number' && test(page, value as NodeId) ? (value as NodeId) : refuse(expected);
}

export const element = nodeThat('an element', ({ dom }, id) => dom.isElement(id));
export const document = nodeThat('a document', ({ dom }, id) => dom.type(id) === DOCUMENT_NODE);
export const characterData = nodeThat(
  'character data',
  ({ dom }, id) => isText(dom, id) || dom.type(id) === COMMENT_NODE || dom.type(id) === PROCESSING_INSTRUCTION_NODE,
);

export const nodeList: Parameter<ArrayBufferLike, NodeId[]> = (value, page) => {
  const { buffer, length } = bytes(value, page);
  return Array.from(new Int32Array(buffer, 0, length >> 2), (id) => node(id, page));
};

/** A window or worker; undefined once it has gone, since scripts may hold on to its objects. */
export const scope: Parameter<number, Scope | undefined> = (value, page) => page.scopes.get(number(value, page));

export const window: Parameter<number, WindowRecord | undefined> = (value, page) => {
  const found = scope(value, page);
  return found?.kind === 'window' ? found : undefined;
};

export const activeScope: Parameter<number, Scope> = (value, page) =>
  scope(value, page) ?? fail('InvalidStateError', 'The document is no longer active.');

export const activeWindow: Parameter<number, WindowRecord> = (value, page) =>
  window(value, page) ?? fail('SecurityError', 'The document is no longer active.');

/** Node ids as the bytes of an `Int32Array`. */
export function packNodes(nodes: readonly number[]): Uint8Array {
  return new Uint8Array(new Int32Array(nodes).buffer);
}

import { LbError } from '@lb/core';
import type { Session } from './session.js';

export interface Schema {
  type: 'string' | 'number' | 'boolean' | 'array' | 'object';
  description?: string;
  enum?: readonly string[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

export interface ToolDefinition {
  name: string;
  description: string;
  inputSchema: Schema & { type: 'object' };
}

export interface ToolResult {
  text: string;
  isError: boolean;
  /** Base64. */
  image?: { data: string; mimeType: string };
  /** Present if the answer holds a snapshot or a screenshot: what it says besides, which may stand for it later. */
  brief?: string;
}

export type Answer = string | Omit<ToolResult, 'isError'>;

export interface Tool extends ToolDefinition {
  /** It changes nothing in the page. */
  readOnly?: boolean;
  run(session: Session, input: never): Promise<Answer>;
}

/** A schema that knows the type of its values. */
type Typed<T> = Schema & { readonly value?: T };
type Shape = Record<string, Typed<unknown>>;
type Values<S extends Shape> = { [Name in keyof S]: Exclude<S[Name]['value'], undefined> };

export const string = (description?: string): Typed<string> => ({ type: 'string', description });
export const number = (description?: string): Typed<number> => ({ type: 'number', description });
export const boolean = (description?: string): Typed<boolean> => ({ type: 'boolean', description });
export const oneOf = <const T extends string>(...values: T[]): Typed<T> => ({ type: 'string', enum: values });
export const list = <T>(items: Typed<T>, description?: string): Typed<T[]> => ({ type: 'array', items, description });

export function object<Needed extends Shape, Optional extends Shape>(
  needed: Needed,
  optional: Optional,
): Typed<Values<Needed> & Partial<Values<Optional>>> & { type: 'object' } {
  const required = Object.keys(needed);
  return {
    type: 'object',
    properties: { ...needed, ...optional },
    required: required.length > 0 ? required : undefined,
  };
}

export function tool<Input>(
  name: string,
  description: string,
  inputSchema: Typed<Input> & { type: 'object' },
  run: (session: Session, input: Input) => Promise<Answer>,
): Tool {
  return { name: `browser_${name}`, description, inputSchema, run };
}

export const badInput = (message: string): LbError => new LbError('BAD_INPUT', message);

/** Small models put quotes round numbers and leave brackets off lists of one, so what is unambiguous is accepted. */
export function checked(schema: Schema, value: unknown, place: string): unknown {
  const { type, items, properties = {}, required = [] } = schema;
  if (type === 'array')
    return [value].flat().map((item, index) => checked(items as Schema, item, `${place}[${index}]`));
  if (type === 'object') {
    if (typeof value !== 'object' || !value || Array.isArray(value)) throw badInput(`${place} must be a JSON object`);
    // Other servers' tools take `ref`, with a description of the element beside it.
    const { ref, element: _, ...given } = value as Record<string, unknown>;
    if (ref !== undefined) given['target' in properties ? 'target' : 'ref'] = given.target ?? ref;
    const entries = Object.entries(given).filter(([, each]) => each !== null && each !== undefined);
    const unknown = entries.find(([name]) => !Object.hasOwn(properties, name));
    if (unknown)
      throw badInput(`there is no argument '${unknown[0]}', only: ${Object.keys(properties).join(', ') || 'none'}`);
    const missing = required.find((name) => !entries.some(([each]) => each === name));
    if (missing) throw badInput(`'${missing}' is missing`);
    return Object.fromEntries(entries.map(([name, each]) => [name, checked(properties[name], each, `'${name}'`)]));
  }
  const text = typeof value === 'object' ? undefined : `${value}`;
  if (type === 'string' && text !== undefined && (schema.enum?.includes(text) ?? true)) return text;
  if (type === 'number' && text?.trim() && Number.isFinite(Number(text))) return Number(text);
  if (type === 'boolean' && (text === 'true' || text === 'false')) return text === 'true';
  throw badInput(`${place} must be ${schema.enum ? `one of ${schema.enum.join(', ')}` : `a ${type}`}`);
}

// Parameters are checked once, against the protocol's own description, before any handler sees them.
import { DOMAINS } from '../generated/protocol.js';
import { CdpError, Code } from './types.js';

interface Shape {
  type?: string;
  $ref?: string;
  items?: Shape;
  properties?: Member[];
}

interface Member extends Shape {
  name: string;
  optional?: boolean;
}

interface Domain {
  types?: (Shape & { id: string })[];
  commands?: { name: string; parameters?: Member[] }[];
}

const parsed = new Map<string, Domain>();

function domainOf(name: string): Domain | undefined {
  const json = DOMAINS.get(name);
  if (json && !parsed.has(name)) parsed.set(name, JSON.parse(json));
  return parsed.get(name);
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const TESTS: Record<string, (value: unknown) => boolean> = {
  any: () => true,
  array: Array.isArray,
  boolean: (value) => typeof value === 'boolean',
  integer: Number.isInteger,
  number: (value) => typeof value === 'number',
  object: isRecord,
  string: (value) => typeof value === 'string',
};

function refuse(path: string, why: string): never {
  throw new CdpError('Invalid parameters', Code.InvalidParams, `Failed to deserialize ${path} - ${why}`);
}

function check(value: unknown, shape: Shape, domain: string, path: string): void {
  if (shape.$ref) {
    const [id, home = domain] = shape.$ref.split('.').reverse();
    check(value, domainOf(home)?.types?.find((type) => type.id === id) as Shape, home, path);
    return;
  }
  if (!TESTS[shape.type as string](value)) refuse(path, `${shape.type} value expected`);
  if (shape.items) for (const item of value as unknown[]) check(item, shape.items, domain, path);
  for (const member of shape.properties ?? []) {
    const record = value as Record<string, unknown>;
    // Some drivers write null for what they leave out.
    if (record[member.name] === null && member.optional && member.type !== 'any') delete record[member.name];
    if (record[member.name] !== undefined) check(record[member.name], member, domain, `${path}.${member.name}`);
    else if (!member.optional) refuse(`${path}.${member.name}`, 'mandatory field missing');
  }
}

export function notFound(method: string): CdpError {
  return new CdpError(`'${method}' wasn't found`, Code.MethodNotFound);
}

export function checkCommand(method: string, params: unknown): void {
  const [domain] = method.split('.');
  const command = domainOf(domain)?.commands?.find(({ name }) => `${domain}.${name}` === method);
  if (!command) throw notFound(method);
  check(params, { type: 'object', properties: command.parameters }, domain, 'params');
}

export const protocolJson = (): string =>
  `{"version":{"major":"1","minor":"3"},"domains":[${[...DOMAINS.values()].join()}]}`;

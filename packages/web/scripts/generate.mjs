// Joins the Web's IDL with the behaviour in src/guest. Writes the tables that bindings are made from, which hold only
// what is implemented, and the names of what is not.
import fs from 'node:fs';
import path from 'node:path';
import { readBehaviour } from './idl/behaviour.mjs';
import { describeInterface, describeType } from './idl/describe.mjs';
import { hasNoBehaviourOfItsOwn } from './idl/exposure.mjs';
import { readIdl } from './idl/read.mjs';
import { describeLateModules, isLate, moduleOf } from './late-folders.mjs';

const source = path.join(import.meta.dirname, '../src');
const idl = await readIdl();
const { primaries, partials } = readBehaviour(path.join(source, 'guest'));
for (const name of [...primaries.keys(), ...partials.keys()]) {
  if (!idl.interfaces.has(name)) throw new Error(`src/guest has behaviour for ${name}, which no IDL defines`);
}

const exposed = new Set();
function expose(name) {
  const { parent } = idl.interfaces.get(name);
  if (parent) expose(parent);
  exposed.add(name);
}
for (const [name, definition] of idl.interfaces) {
  if (primaries.has(name) || partials.has(name) || hasNoBehaviourOfItsOwn(definition)) expose(name);
}

const used = new Set();
const context = { idl, exposed, used, implemented: new Set(), missing: new Set() };
const imports = new Set();
const reference = ({ name, file, members }, isPart) => {
  if (isLate(moduleOf(file))) return JSON.stringify([moduleOf(file), name, ...(isPart ? [[...members].join()] : [])]);
  imports.add(`import { ${name} } from '../${file.replaceAll(path.sep, '/').replace(/ts$/, 'js')}';`);
  return name;
};
const entry = (name, spec) => `  ${JSON.stringify([name, JSON.stringify(spec)])},`;
const specs = [];
const parents = [];
const rows = [...exposed].map((name) => {
  const definition = idl.interfaces.get(name);
  const [primary, parts] = [primaries.get(name), partials.get(name) ?? []];
  const spec = describeInterface(definition, primary ? [primary, ...parts] : parts, context);
  const head = JSON.stringify([name, definition.parent, definition.globals, spec.aliases]).slice(1, -1);
  specs.push(entry(name, spec));
  parents.push(`  ${JSON.stringify([name, definition.parent])},`);
  return `  [${head}, ${primary ? reference(primary) : null}, [${parts.map((part) => reference(part, true))}]],`;
});
const types = [];
for (const name of used) types.push(entry(name, describeType(name, context)));

function write(file, lines) {
  fs.mkdirSync(path.dirname(path.join(source, file)), { recursive: true });
  fs.writeFileSync(path.join(source, file), `${lines.join('\n')}\n`);
}
write('guest/generated/interfaces.ts', [
  "import type { InterfaceRow } from '../bindings/spec.js';",
  ...imports,
  'export const INTERFACES: InterfaceRow[] = [',
  ...rows,
  '];',
]);
write('guest/generated/late-modules.ts', describeLateModules());
write('host/generated/idl.ts', [
  'export const INTERFACE_SPECS = new Map<string, string>([',
  ...specs,
  ']);',
  'export const INTERFACE_PARENTS = new Map<string, string | null>([',
  ...parents,
  ']);',
  'export const TYPE_SPECS = new Map<string, string>([',
  ...types,
  ']);',
]);

// A member's name points to a missing API only if nothing that we do have, nor JavaScript itself, uses that name.
const builtIns = [Object, Array, String, Number, Promise, Map, Set, Date, RegExp, Function, Error];
for (const holder of [...builtIns, ...builtIns.map((type) => type.prototype), Math, JSON]) {
  for (const name of Object.getOwnPropertyNames(holder)) context.implemented.add(name);
}
const members = [...context.missing].filter((member) => !context.implemented.has(member.split('.')[1]));
const globals = [
  ...[...idl.interfaces.values()].filter((each) => each.globals && !exposed.has(each.name)).map(({ name }) => name),
  ...members.filter((member) => member.startsWith('Window.')).map((member) => member.split('.')[1]),
];
write('host/generated/missing.ts', [
  `export const MISSING_GLOBALS: string = '${globals.join(' ')}';`,
  `export const MISSING_MEMBERS: string = '${members.join(' ')}';`,
]);

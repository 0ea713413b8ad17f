// Joins Chromium's list of properties with the specs' grammars and inheritance, into src/properties/generated.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import colors from 'color-name';
import patched from 'css-tree/definition-syntax-data';

const require = createRequire(import.meta.url);
const chromium = require('../data/properties.json');
const mdn = require('mdn-data/css/properties.json');
const webref = JSON.parse(fs.readFileSync(new URL('css.json', import.meta.resolve('@webref/css')), 'utf8'));
const byName = (list) => new Map(list.map((entry) => [entry.name, entry]));
const specProperties = byName(webref.properties);
const specTypes = byName([...webref.types, ...webref.functions]);
const unprefixed = (name) => name.replace(/^-webkit-/, '');

const INHERITED_IN_CHROMIUM = /^-webkit-(border-.*-spacing|font-smoothing|text-security|locale|user-modify)$/;
const inherits = (name) =>
  INHERITED_IN_CHROMIUM.test(name) ||
  name === 'user-select' ||
  ((mdn[name] ?? mdn[unprefixed(name)])?.inherited ?? specProperties.get(name)?.inherited === 'yes');

/** Keyed as the grammars refer to them: `color` is a type and `'color'` a property. */
const grammars = {};
function include(key) {
  if (key in grammars) return;
  const name = key.replaceAll("'", '');
  const syntax = key.startsWith("'")
    ? (patched.properties[name] ?? specProperties.get(name)?.syntax ?? patched.properties[unprefixed(name)])
    : (patched.types[name] ?? specTypes.get(name)?.syntax);
  if (!syntax) return;
  grammars[key] = syntax.replace(/ \| <-(non-standard|ms|moz)[\w-]*>| \| -(ms|moz|o)-[\w-]+(?=\s|$)/g, '');
  for (const [, reference] of grammars[key].matchAll(/<('?[\w-]+(?:\(\))?'?)/g)) include(reference);
}
for (const name of [...Object.keys(chromium.longhands), ...Object.keys(chromium.shorthands)]) include(`'${name}'`);

// JSON in a string costs almost nothing until it is parsed.
const constants = {
  INITIAL_VALUES: chromium.longhands,
  INHERITED: Object.keys(chromium.longhands).filter(inherits),
  SHORTHANDS: chromium.shorthands,
  ALIASES: chromium.aliases,
  LISTED: chromium.computed,
  GRAMMARS: grammars,
  COLORS: colors,
};
const folder = new URL('../src/properties/generated/', import.meta.url);
fs.mkdirSync(folder, { recursive: true });
const ascii = (value) => JSON.stringify(JSON.stringify(value).replaceAll('∞', 'Infinity'));
const lines = Object.entries(constants).map(([name, value]) => `export const ${name}: string = ${ascii(value)};\n`);
fs.writeFileSync(new URL('data.ts', folder), lines.join(''));

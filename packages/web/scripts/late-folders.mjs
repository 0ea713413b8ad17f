// The folders of src/guest that few pages use. Each stays out of the image, and is evaluated when a page first needs it.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import ts from 'typescript';

export const LATE_FOLDERS = `canvas cookies devices file-system fullscreen legacy locks
  service-workers shared-workers speech text-tracks typed-om`.split(/\s+/);

const guest = path.join(import.meta.dirname, '../src/guest');

/** How all of the guest is compiled. */
export const GUEST_OPTIONS = {
  bundle: true,
  write: false,
  format: 'iife',
  target: 'es2023',
  // The image holds every name, and is copied for every page.
  minify: !process.env.LB_DEBUG_GUEST,
  ignoreAnnotations: true,
  // Assignments in a constructor are much quicker in QuickJS than class fields.
  tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
};

/** A module is named by its path from src/guest, with no ending. */
export const moduleOf = (file) =>
  path
    .relative(guest, path.resolve(guest, file))
    .replaceAll(path.sep, '/')
    .replace(/\.[jt]s$/, '');
export const isLate = (module) => LATE_FOLDERS.includes(module.split('/')[0]);
const modulesIn = (folder) =>
  fs
    .readdirSync(path.join(guest, folder))
    .sort()
    .map((file) => moduleOf(`${folder}/${file}`));

/** The lines of a module that gives late folders what they import from the image, and types what they export. */
export function describeLateModules() {
  const late = LATE_FOLDERS.flatMap(modulesIn);
  const needed = new Map();
  for (const module of late) {
    const source = fs.readFileSync(path.join(guest, `${module}.ts`), 'utf8');
    const { statements } = ts.createSourceFile(module, source, ts.ScriptTarget.Latest);
    for (const { importClause, moduleSpecifier } of statements.filter(ts.isImportDeclaration)) {
      if (importClause.isTypeOnly || !moduleSpecifier.text.startsWith('.')) continue;
      const from = moduleOf(path.join(module, '..', moduleSpecifier.text));
      if (isLate(from)) continue;
      const values = importClause.namedBindings.elements.filter((each) => !each.isTypeOnly);
      const names = values.map((each) => (each.propertyName ?? each.name).text);
      needed.set(from, new Set([...(needed.get(from) ?? []), ...names]));
    }
  }
  const entries = [...needed];
  return [
    ...entries.map(([from], index) => `import * as m${index} from '../${from}.js';`),
    'export const earlyModules = (): Record<string, object> => ({',
    ...entries.map(
      ([from, names], index) => `  '${from}': { ${[...names].map((name) => `${name}: m${index}.${name}`)} },`,
    ),
    '});',
    'export interface LateModules {',
    ...late.map((module) => `  '${module}': typeof import('../${module}.js');`),
    '}',
  ];
}

/** Gives a script whose value is a function from `require` to the folder's modules. */
export async function bundleLateFolder(folder) {
  const modules = modulesIn(folder);
  const imports = modules.map((module, index) => `import * as m${index} from './${module}.js';`);
  const leaveOthersOut = ({ onResolve }) =>
    onResolve({ filter: /^\./ }, ({ path: specifier, resolveDir }) => {
      const module = moduleOf(path.join(resolveDir, specifier));
      return module.startsWith(`${folder}/`) ? undefined : { path: module, external: true };
    });
  const { outputFiles } = await build({
    ...GUEST_OPTIONS,
    stdin: {
      contents: `${imports.join('')} export default { ${modules.map((module, index) => `'${module}': m${index}`)} };`,
      resolveDir: guest,
    },
    globalName: 'folder',
    plugins: [{ name: 'late folder', setup: leaveOthersOut }],
  });
  return `(require) => { 'use strict'; ${outputFiles[0].text}\nreturn folder.default; }`;
}

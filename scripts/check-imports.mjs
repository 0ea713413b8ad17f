// Fails when a package imports against the layering or its own floors, an undeclared package, or another package's insides.
import fs from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import ts from 'typescript';

const root = path.resolve(process.argv[2] ?? path.join(import.meta.dirname, '..'));
const engine = ['dom', 'net', 'html', 'css', 'layout', 'semantic', 'js'];
/** What each package may stand on. Apps may use any package. */
const layers = {
  dom: [],
  net: [],
  js: [],
  store: [],
  pdf: [],
  monitor: [],
  'quickjs-emscripten': ['js'],
  html: ['dom'],
  css: ['dom'],
  layout: ['dom', 'css'],
  semantic: ['dom'],
  paint: ['dom', 'html', 'css', 'layout'],
  web: [...engine, 'paint'],
  cdp: [...engine, 'paint', 'web', 'core', 'monitor'],
  core: [...engine, 'paint', 'pdf', 'web', 'store'],
  chromium: [...engine, 'core'],
  crawl: ['core', 'net', 'store', 'monitor'],
  tools: ['core', 'net', 'semantic'],
  flags: ['core'],
  session: ['core', 'flags', 'tools'],
  agent: ['core', 'semantic', 'tools', 'dom', 'html', 'monitor'],
};
/** The folders of a package's source, from the top. Each imports only from those below it, and the entries from any. */
const floors = {
  core: ['puppeteer', 'api', 'threads', 'history', 'pipeline', 'engine', 'model'],
};

function floorFault(folder, file, target) {
  const order = floors[path.basename(folder)];
  if (!order) return undefined;
  const [from, to] = [file, target].map((each) => path.relative(path.join(folder, 'src'), each).split(path.sep));
  if (from.length === 1) return undefined;
  if (!order.includes(from[0])) return `is imported from ${from[0]}/, which is no floor`;
  return order.indexOf(to[0]) >= order.indexOf(from[0]) ? undefined : `reaches up from ${from[0]}/`;
}

const foldersIn = (parent) =>
  fs.existsSync(path.join(root, parent))
    ? fs.readdirSync(path.join(root, parent)).map((name) => path.join(root, parent, name))
    : [];
const projects = [...foldersIn('packages'), ...foldersIn('apps')]
  .filter((folder) => fs.existsSync(path.join(folder, 'package.json')))
  .map((folder) => ({ folder, manifest: JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8')) }));

function faultOf({ folder, manifest }, file, specifier) {
  if (isBuiltin(specifier) || manifest.imports?.[specifier]) return undefined;
  if (specifier.startsWith('.')) {
    const target = path.resolve(path.dirname(file), specifier);
    return target.startsWith(folder + path.sep) ? floorFault(folder, file, target) : 'reaches outside its package';
  }
  const [, name, subpath] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier);
  const declared = { ...manifest.dependencies, ...manifest.devDependencies, ...manifest.peerDependencies };
  if (!(name in declared)) return 'is not a declared dependency';
  const target = projects.find((project) => project.manifest.name === name);
  if (!target) return undefined;
  if (!(`.${subpath}` in (target.manifest.exports ?? {}))) return 'is not a public entry';
  if (path.basename(path.dirname(folder)) === 'apps') return undefined;
  return layers[path.basename(folder)]?.includes(path.basename(target.folder))
    ? undefined
    : 'goes against the layering';
}

for (const project of projects) {
  const source = path.join(project.folder, 'src');
  for (const name of fs.readdirSync(source, { recursive: true }).filter((entry) => entry.endsWith('.ts'))) {
    const file = path.join(source, name);
    for (const { fileName } of ts.preProcessFile(fs.readFileSync(file, 'utf8')).importedFiles) {
      const fault = faultOf(project, file, fileName);
      if (!fault) continue;
      console.error(`${path.relative(root, file)}: '${fileName}' ${fault}`);
      process.exitCode = 1;
    }
  }
}

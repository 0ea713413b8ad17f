import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';

const root = path.join(import.meta.dirname, '..');
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'lb-packaging-')));
const names = fs
  .readdirSync(path.join(root, 'packages'))
  .filter((name) => fs.existsSync(path.join(root, 'packages', name, 'package.json')));
const licence = fs.readFileSync(path.join(root, 'LICENSE'), 'utf8');
const run = (command, args, cwd = scratch) => execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });
const unpacked = (name) => path.join(scratch, name, 'package');
const manifestOf = (name) => JSON.parse(fs.readFileSync(path.join(unpacked(name), 'package.json'), 'utf8'));
const pack = (folders) =>
  JSON.parse(run('npm', ['pack', '--json', '--ignore-scripts', '--pack-destination', scratch, ...folders], root));

function link(folder, dependency, target) {
  const place = path.join(folder, 'node_modules', dependency);
  fs.mkdirSync(path.dirname(place), { recursive: true });
  fs.symlinkSync(target, place, 'junction');
}

// Each package is unpacked where it can reach its declared dependencies and nothing else.
beforeAll(() => {
  for (const [index, { filename }] of pack(names.map((name) => `./packages/${name}`)).entries()) {
    const name = names[index];
    fs.mkdirSync(path.join(scratch, name));
    run('tar', ['-xzf', filename, '-C', name]);
    for (const dependency of Object.keys(manifestOf(name).dependencies ?? {})) {
      const installed = path.join(root, 'packages', name, 'node_modules', dependency);
      link(unpacked(name), dependency, dependency.startsWith('@lb/') ? unpacked(dependency.slice(4)) : installed);
    }
    link(path.join(scratch, 'examples'), `@lb/${name}`, unpacked(name));
  }
});
afterAll(() => fs.rmSync(scratch, { recursive: true }));

test.each(names)('@lb/%s packs with its types and licence, and the example in its README holds', (name) => {
  const files = Object.values(manifestOf(name).exports).flatMap((entry) =>
    entry.types ? [entry.types, entry.default] : entry,
  );
  expect(files.filter((file) => !fs.existsSync(path.join(unpacked(name), file)))).toEqual([]);
  expect(fs.readFileSync(path.join(unpacked(name), 'LICENSE'), 'utf8')).toBe(licence);
  const [, example] = /```js\n(.*?)```/s.exec(fs.readFileSync(path.join(unpacked(name), 'README.md'), 'utf8'));
  const expected = [...example.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, output]) => output);
  const file = path.join(scratch, 'examples', `${name}.mjs`);
  fs.writeFileSync(file, example);
  expect(run(process.execPath, [file]).trimEnd().split('\n')).toEqual(expected);
});

describe('the root package, installed offline', () => {
  const project = path.join(scratch, 'project');
  const installed = path.join(project, 'node_modules/lb-browser');
  beforeAll(() => {
    const [{ filename }] = pack(['.']);
    fs.cpSync(path.join(import.meta.dirname, 'fixtures/consumer'), project, { recursive: true });
    fs.copyFileSync(path.join(root, 'apps/cli/test/fixtures/every-stage.mjs'), path.join(project, 'plugin.mjs'));
    // SQLite is optional, and compiling it can take minutes.
    run('npm', ['install', '--offline', '--no-audit', '--omit=optional', path.join(scratch, filename)], project);
    for (const name of ['better-sqlite3', '@types/node', 'ai'])
      link(project, name, path.join(root, 'node_modules', name));
  });

  test('gives a working lb', () => {
    const lb = (...args) => run(path.join(project, 'node_modules/.bin/lb'), args, project);
    expect(lb(path.join(installed, 'examples/shop.html'))).toContain('heading "Desk lamp"');
    // These two need libraries that are loaded on first use.
    expect(lb('data:text/html;charset=gbk,%D6%D0')).toBe('- text: 中\n');
    expect(lb('data:application/xhtml+xml,<p xmlns="http://www.w3.org/1999/xhtml">Lamp</p>')).toBe('- text: Lamp\n');
  });

  test('has examples that run where they are installed', () => {
    const example = path.join(installed, 'examples/agent-without-a-key.mjs');
    expect(run(process.execPath, [example], project)).toBe('Added the steel lamp: 1 in the cart.\n');
  });

  test('says how to get SQLite where install scripts did not run, and makes no file', () => {
    const bare = path.join(scratch, 'bare');
    fs.cpSync(path.join(root, 'packages/store/dist'), bare, { recursive: true });
    fs.writeFileSync(path.join(bare, 'package.json'), '{ "type": "module" }');
    const sqlite = fs.realpathSync(path.join(root, 'node_modules/better-sqlite3'));
    for (const name of ['lib', 'package.json'])
      fs.cpSync(path.join(sqlite, name), path.join(bare, 'node_modules/better-sqlite3', name), { recursive: true });
    link(bare, 'bindings', path.join(sqlite, '../bindings'));
    const script =
      "import('./index.js').then(({ Store }) => new Store('shop.sqlite')).catch((error) => console.log(error.code, error.message))";
    expect(run(process.execPath, ['-e', script], bare)).toMatch(
      /^STORE_UNAVAILABLE .* run npm rebuild better-sqlite3.*\n$/,
    );
    expect(fs.existsSync(path.join(bare, 'shop.sqlite'))).toBe(false);
  });

  test("gives every entry of the API, and leaves the program's V8 and globals alone", () => {
    expect(JSON.parse(run(process.execPath, ['program.mjs'], project))).toEqual({
      title: 'Lamps',
      fork: 'Lamps',
      v8: 'Lamps',
      stored: 'lamp',
      picture: 'PNG',
      isLbError: [true, true],
      puppeteer: 'Lamps',
      tool: expect.stringContaining('heading "Desk lamp"'),
      aiSdk: true,
      agent: 'Done',
      cdp: expect.stringMatching(/^ws:/),
      others: ['function', 'function'],
      isUntouched: true,
    });
  });

  test('gives types that need no other package, for a program and for a plugin', () => {
    expect(run(process.execPath, [path.join(root, 'node_modules/typescript/bin/tsc')], project)).toBe('');
  });

  test('has the notices of what is bundled', () => {
    const notices = fs.readFileSync(path.join(installed, 'apps/cli/dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
    const bundled =
      'Arimo canvaskit-wasm core-js mdn-data parse5 quickjs-wasi temporal-polyfill web-streams-polyfill xpath';
    expect(bundled.split(' ').filter((name) => !notices.includes(`\n${name} (`))).toEqual([]);
    expect(notices).toMatch(/QuickJS, as quickjs-ng \(MIT\)\s+Copyright .* Fabrice Bellard/);
  });
});

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';

const root = path.join(import.meta.dirname, '..');
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'lb-packaging-')));
const names = fs
  .readdirSync(path.join(root, 'packages'))
  .filter((name) => fs.existsSync(path.join(root, 'packages', name, 'package.json')));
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

test.each(names)('@lb/%s packs with its types, and the example in its README holds', (name) => {
  const files = Object.values(manifestOf(name).exports).flatMap((entry) =>
    entry.types ? [entry.types, entry.default] : entry,
  );
  expect(files.filter((file) => !fs.existsSync(path.join(unpacked(name), file)))).toEqual([]);
  const [, example] = /```js\n(.*?)```/s.exec(fs.readFileSync(path.join(unpacked(name), 'README.md'), 'utf8'));
  const expected = [...example.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, output]) => output);
  const file = path.join(scratch, 'examples', `${name}.mjs`);
  fs.writeFileSync(file, example);
  expect(run(process.execPath, [file]).trimEnd().split('\n')).toEqual(expected);
});

test('the root package installs offline and gives a working lb', () => {
  const [{ filename }] = pack(['.']);
  const project = path.join(scratch, 'project');
  fs.mkdirSync(project);
  fs.writeFileSync(path.join(project, 'package.json'), '{}');
  // SQLite is optional, and compiling it can take minutes.
  run('npm', ['install', '--offline', '--no-audit', '--omit=optional', path.join(scratch, filename)], project);
  const lb = (...args) => run(path.join(project, 'node_modules/.bin/lb'), args, project);
  expect(lb('node_modules/lb/examples/shop.html')).toContain('heading "Desk lamp"');
  // These two need libraries that are loaded on first use.
  expect(lb('data:text/html;charset=gbk,%D6%D0')).toBe('- text: 中\n');
  expect(lb('data:application/xhtml+xml,<p xmlns="http://www.w3.org/1999/xhtml">Lamp</p>')).toBe('- text: Lamp\n');
});

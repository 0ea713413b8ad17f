// Turns the notes in .changeset/ into the next version of every package, and one section of CHANGELOG.md.
// The root package is no member of the workspace, so changesets does not see it.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

process.chdir(path.join(import.meta.dirname, '..'));
const bin = createRequire(import.meta.url).resolve('@changesets/cli/bin.js');
const changeset = (...args) => execFileSync(process.execPath, [bin, ...args], { stdio: 'inherit' });
const readJson = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));
const TITLE = '# Changelog\n';

const plan = 'node_modules/release-plan.json';
changeset('status', '--output', plan);
const { changesets } = readJson(plan);
if (changesets.length === 0) throw new Error('there are no notes to release; add one with npx changeset');
changeset('version');

const { version } = readJson('packages/core/package.json');
fs.writeFileSync('package.json', `${JSON.stringify({ ...readJson('package.json'), version }, null, 2)}\n`);
const earlier = fs.existsSync('CHANGELOG.md') ? fs.readFileSync('CHANGELOG.md', 'utf8').slice(TITLE.length) : '';
const notes = changesets.map(({ summary }) => summary).join('\n\n');
fs.writeFileSync('CHANGELOG.md', `${TITLE}\n## ${version}\n\n${notes}\n${earlier}`);

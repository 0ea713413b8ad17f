// The licences of the libraries that a build has copied code or data from.
import fs from 'node:fs';
import path from 'node:path';

export const NOTICES = 'THIRD-PARTY-NOTICES.txt';
const DIVIDER = `\n\n${'='.repeat(80)}\n\n`;

/** The folders of the libraries among the inputs of an esbuild metafile. */
export function librariesIn({ inputs }) {
  const folders = Object.keys(inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  return [...new Set(folders)]
    .filter((folder) => !folder.startsWith('(disabled):'))
    .map((folder) => path.resolve(folder));
}

/** A library that ships no licence file is named with the licence and the author that it declares. */
export function noticeOf(folder) {
  const { name, license, author } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const files = fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name));
  const texts = files.map((file) => fs.readFileSync(path.join(folder, file.name), 'utf8').trim());
  const declared = `By ${author?.name ?? author ?? 'its authors'}, under the terms at https://spdx.org/licenses/${license}.html`;
  return [`${name} (${license})`, ...(texts.length > 0 ? texts : [declared])].join('\n\n');
}

export const readNotices = (file) => fs.readFileSync(file, 'utf8').trim().split(DIVIDER);

export function writeNotices(folder, notices) {
  fs.writeFileSync(path.join(folder, NOTICES), `${[...new Set(notices)].sort().join(DIVIDER)}\n`);
}

// As a command, it notes the named libraries in the dist/ of the package that it is run in.
if (process.argv[1] === import.meta.filename)
  writeNotices(
    'dist',
    process.argv.slice(2).map((name) => noticeOf(path.join('node_modules', name))),
  );

// Opens each test/fixtures/*.html in Chromium at 800x600, and writes the box of every element beside it as JSON.
// Usage: node scripts/record-boxes.mjs FOLDER_OF_LIBERATION_FONTS
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

const fonts = process.argv[2];
if (!fonts) throw new Error('give the folder that holds LiberationSans-Regular.ttf and its kin');
const fixtures = path.join(import.meta.dirname, '../test/fixtures');
const names = fs.readdirSync(fixtures).filter((name) => name.endsWith('.html'));
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'lb-boxes-'));

const families = { Serif: ['serif', 'Times New Roman'], Sans: ['sans-serif', 'Arial'], Mono: ['monospace'] };
const aliases = Object.entries(families).flatMap(([face, others]) =>
  others.map(
    (name) =>
      `<alias binding="same"><family>${name}</family><prefer><family>Liberation ${face}</family></prefer></alias>`,
  ),
);
const fontConfig = path.join(folder, 'fonts.conf');
fs.writeFileSync(
  fontConfig,
  `<fontconfig><dir>${path.resolve(fonts)}</dir><cachedir>${folder}</cachedir>${aliases.join('')}</fontconfig>`,
);

function report() {
  const boxesIn = (frame) =>
    [...frame.contentDocument.querySelectorAll('html, body, body *')].map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return `${element.localName} ${[x, y, width, height].map((value) => Number(value.toFixed(2))).join(' ')}`;
    });
  document.body.textContent = encodeURIComponent(JSON.stringify([...document.querySelectorAll('iframe')].map(boxesIn)));
}

const frames = names.map(
  (name) => `<iframe width=800 height=600 src="${pathToFileURL(path.join(fixtures, name))}"></iframe>`,
);
const page = path.join(folder, 'all.html');
fs.writeFileSync(page, `<!doctype html><script>onload = ${report}</script><body>${frames.join('')}`);
const flags = [
  '--headless',
  '--no-sandbox',
  '--hide-scrollbars',
  '--allow-file-access-from-files',
  '--host-resolver-rules=MAP * ~NOTFOUND',
];
const dump = execFileSync('chromium', [...flags, `--user-data-dir=${folder}`, '--dump-dom', page], {
  encoding: 'utf8',
  stdio: 'pipe',
  env: { ...process.env, FONTCONFIG_FILE: fontConfig },
});
fs.rmSync(folder, { recursive: true, maxRetries: 5 });
JSON.parse(decodeURIComponent(/<body>([^<\s]+)/.exec(dump)[1])).forEach((boxes, index) => {
  fs.writeFileSync(path.join(fixtures, names[index].replace(/html$/, 'json')), `${JSON.stringify(boxes, null, 1)}\n`);
});

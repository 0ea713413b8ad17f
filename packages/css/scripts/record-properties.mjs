// Asks Chromium which properties it has, and writes data/properties.json. Run it when Chromium gains properties.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

function survey() {
  const probe = document.body.appendChild(document.createElement('div'));
  const { style } = probe;
  const dashed = (key) => key.replace(/^webkit/, 'Webkit').replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const names = [];
  for (const key in style) if (CSS.supports(dashed(key), 'initial')) names.push(dashed(key));
  const facts = { longhands: {}, shorthands: {}, aliases: {}, computed: [...getComputedStyle(probe)] };
  for (const name of names.filter((other) => other !== 'all').sort()) {
    style.cssText = `${name}: initial`;
    const written = style.cssText.split(':')[0];
    if (written !== name) facts.aliases[name] = written;
    else if (style.length > 1) facts.shorthands[name] = [...style].join(' ');
    else {
      // A solid style lets a width show, and an odd colour gives away `currentcolor`.
      style.cssText = `display: none; color: #010203; border-style: solid; ${name}: initial`;
      facts.longhands[name] = getComputedStyle(probe).getPropertyValue(name).replace('rgb(1, 2, 3)', 'currentcolor');
    }
  }
  document.body.textContent = encodeURIComponent(JSON.stringify({ ...facts, computed: facts.computed.join(' ') }));
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'lb-properties-'));
const page = path.join(folder, 'survey.html');
fs.writeFileSync(page, `<!doctype html><body><script>(${survey})()</script>`);
const flags = ['--headless', '--no-sandbox', '--host-resolver-rules=MAP * ~NOTFOUND', `--user-data-dir=${folder}`];
const dump = execFileSync('chromium', [...flags, '--dump-dom', page], { encoding: 'utf8', stdio: 'pipe' });
fs.rmSync(folder, { recursive: true, maxRetries: 5 });
const facts = JSON.parse(decodeURIComponent(/<body>([^<\s]+)/.exec(dump)[1]));
fs.writeFileSync(new URL('../data/properties.json', import.meta.url), `${JSON.stringify(facts, null, 2)}\n`);

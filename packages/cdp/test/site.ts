import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { serve } from '@lb/cdp';
import { hasChromium } from '../../../test/programs.js';

const page = (title, body) => `<!doctype html><title>${title}</title>${body}`;

const PAGES = {
  '/': page(
    'Shop',
    `<h1>Shop</h1>
    <form action="/search"><label>Search <input name="q"></label><button>Go</button></form>
    <label><input type="checkbox" id="gift"> Gift wrap</label>
    <select aria-label="Size"><option value="s">Small<option value="l">Large</select>
    <button id="count" onclick="this.textContent = 'Clicked ' + ++clicks + ' ' + event.isTrusted">Add</button>
    <a href="/popup" target="_blank">Help</a> <button onclick="window.open('/popup')">Open</button>
    <a href="/report.csv">Report</a> <input type="file" aria-label="Attach">
    <button onclick="out.textContent = prompt('Name?', 'Ada')">Ask</button> <p id="out"></p>
    <div style="height: 3000px"></div><button onclick="out.textContent = 'far'">Far</button>
    <script>
      let clicks = 0;
      document.querySelector('[type=file]').onchange = async ({ target: { files: [file] } }) => {
        out.textContent = file.name + ': ' + (await file.text());
      };
    </script>`,
  ),
  '/search': page('Results', '<h1>Results</h1><script>document.body.append(location.search)</script>'),
  '/popup': page('Popup', `<button onclick="opener.out.textContent = 'from popup'">Tell</button>`),
  '/frames': page(
    'Frames',
    `<iframe name="near" src="/inner"></iframe><iframe name="far"></iframe>
    <script>document.querySelector('[name=far]').src = location.origin.replace('127.0.0.1', 'localhost') + '/inner'</script>`,
  ),
  '/inner': page('Inner', `<button onclick="this.textContent = location.hostname">Where</button>`),
  '/drag': page(
    'Drag',
    `<div id="from" draggable="true" ondragstart="event.dataTransfer.setData('text', 'lamp')">Lamp</div>
    <div id="to" style="height: 90px" ondragover="event.preventDefault()" ondrop="this.textContent = event.dataTransfer.getData('text')">Basket</div>`,
  ),
  '/strict': page('Strict', `<meta http-equiv="content-security-policy" content="script-src 'none'"><h1>Strict</h1>`),
};

function answer(request, response) {
  const { pathname } = new URL(request.url, 'http://site');
  const reply = (status, headers, body = '') => response.writeHead(status, headers).end(body);
  if (pathname === '/headers') reply(200, { 'content-type': 'application/json' }, JSON.stringify(request.headers));
  else if (pathname === '/sw.js')
    reply(200, { 'content-type': 'text/javascript' }, 'onfetch = (event) => event.respondWith(new Response("stored"))');
  else if (pathname === '/moved') reply(302, { location: '/search?moved', 'set-cookie': 'seen=1; HttpOnly' });
  else if (pathname === '/report.csv') reply(200, { 'content-disposition': 'attachment; filename="q3.csv"' }, 'a,b\n');
  else if (pathname === '/private' && request.headers.authorization === `Basic ${btoa('ada:key')}`)
    reply(200, { 'content-type': 'text/plain' }, 'in');
  else if (pathname === '/private')
    reply(401, { 'www-authenticate': 'Basic realm="shop"', 'content-type': 'text/plain' }, 'out');
  else reply(PAGES[pathname] ? 200 : 404, { 'content-type': 'text/html' }, PAGES[pathname] ?? 'Not here');
}

export async function startSite() {
  const server = createServer(answer).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

export const startLb = (options) => serve({ port: 0, allowedDomains: ['127.0.0.1', 'localhost'], ...options });

async function startChromium() {
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), 'lb-cdp-'));
  const flags =
    `--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update
    --disable-sync --disable-popup-blocking --disable-back-forward-cache --remote-debugging-port=0`.split(/\s+/);
  flags.push(
    `--user-data-dir=${profile}`,
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  );
  if (process.getuid?.() === 0) flags.push('--no-sandbox');
  const child = spawn(process.env.CHROMIUM ?? 'chromium', [...flags, 'about:blank'], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const webSocketUrl = await new Promise((resolve, reject) => {
    child.on('error', reject);
    child.stderr.on('data', (text) => /ws:\S+/.test(text) && resolve(/ws:\S+/.exec(text)[0]));
  });
  async function close() {
    child.kill();
    // Its children write to the profile after it has exited. They share its standard error, which closes with the last.
    await once(child, 'close');
    fs.rmSync(profile, { recursive: true, force: true });
  }
  return { url: `http://${new URL(webSocketUrl).host}`, webSocketUrl, close };
}

/** The same scripts run on both, so that what they expect is what Chromium does. */
export const ENGINES = [
  { name: 'lb', start: startLb },
  { name: 'lb on V8', start: () => startLb({ engine: 'v8' }) },
  ...(hasChromium || process.env.CHROMIUM ? [{ name: 'Chromium', start: startChromium }] : []),
];

export function scratchFile(name, text) {
  const file = path.join(fs.mkdtempSync(path.join(os.tmpdir(), 'lb-cdp-')), name);
  fs.writeFileSync(file, text);
  return file;
}

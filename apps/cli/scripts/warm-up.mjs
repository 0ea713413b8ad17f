// V8 caches only the functions that have run, so each bundle's compiled code is saved after it has done real work.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { promisify } from 'node:util';
import { V8_FLAGS } from '../../../packages/core/dist/v8-flags.js';

async function warmServer(args, url, env) {
  const server = spawn(process.execPath, args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const [line] = await once(server.stderr, 'data');
  const endpoint = `http://${new URL(/ws:\S+/.exec(line)[0]).host}/json`;
  const { WebSocket } = await import('ws');
  const page = await (await fetch(`${endpoint}/new?${url}`, { method: 'PUT' })).json();
  const socket = new WebSocket(page.webSocketDebuggerUrl);
  await once(socket, 'open');
  const expression = 'new Promise((loaded) => setTimeout(loaded, 100)).then(() => document.body.innerText)';
  for (const [method, params] of [
    ['Runtime.evaluate', { expression, awaitPromise: true }],
    ['Accessibility.getFullAXTree'],
  ]) {
    socket.send(JSON.stringify({ id: 1, method, params }));
    await once(socket, 'message');
  }
  server.kill();
  await once(server, 'exit');
}

function answer({ url }, response) {
  if (url.endsWith('.css')) response.writeHead(200, { 'content-type': 'text/css' }).end('p { margin: 1em 0 }');
  else {
    response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': 'seen=1; Max-Age=9' });
    response.end(fs.readFileSync(path.join(import.meta.dirname, 'warm-up.html')));
  }
}

export async function saveCodeCaches(dist) {
  const site = http.createServer(answer);
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const [cli, url] = [path.join(dist, 'cli.js'), `http://127.0.0.1:${site.address().port}/`];
  const env = { ...process.env, LB_SAVE_CODE_CACHE: fs.realpathSync(dist) };
  const run = promisify(execFile);
  try {
    await warmServer([cli, 'serve', '--port', '0'], url, env);
    await Promise.all([
      warmServer([cli, '--headless', '--remote-debugging-port=0'], url, env),
      run(process.execPath, [cli, url], { env }),
      run(process.execPath, [path.join(import.meta.dirname, 'warm-up-api.mjs'), url], { env }),
      run(process.execPath, [...V8_FLAGS, cli, url], { env: { ...env, LB_SAVE_FOR_V8: '1' } }),
    ]);
    // A bundle that is loaded after V8 has been tuned needs a cache that was made so.
    await run(process.execPath, [cli, url], { env: { ...env, LB_SAVE_TUNED: '1' } });
  } finally {
    site.close();
  }
}

import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';

const TYPES = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
};

export async function serve(handler) {
  const server = http.createServer(handler);
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

export function serveFolder(folder) {
  return serve((request, response) => {
    const file = path.join(folder, new URL(request.url, 'http://host').pathname);
    if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) response.writeHead(404).end();
    else
      response
        .writeHead(200, { 'content-type': TYPES[path.extname(file)] ?? 'application/octet-stream' })
        .end(fs.readFileSync(file));
  });
}

/** Runs `measure` after a warm-up, and gives the median of each figure that it returns. */
export async function medians(warmUps, runs, measure) {
  const samples = [];
  for (let run = 0; run < warmUps + runs; run++) samples.push(await measure(run));
  const median = (name) =>
    samples
      .slice(warmUps)
      .map((sample) => sample[name])
      .sort((a, b) => a - b)[runs >> 1];
  return Object.fromEntries(Object.keys(samples[0]).map((name) => [name, Math.round(median(name) * 10) / 10]));
}

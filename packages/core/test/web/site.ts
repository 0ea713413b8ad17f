import { once } from 'node:events';
import { createServer } from 'node:http';
import { launch } from '@lb/core';
import { afterAll, onTestFinished } from 'vitest';

const browser = await launch({ workers: 1 });
afterAll(() => browser.close());

async function echo(request, response) {
  const body = Buffer.concat(await request.toArray()).toString();
  response.end(JSON.stringify({ method: request.method, headers: request.headers, body }));
}

/** Serves routes on loopback. A route is a handler, a body, or a body and its headers; `/echo` describes the request. */
export async function serve(routes = {}) {
  const server = createServer((request, response) => {
    const path = request.url.split('?')[0];
    const route = { '/': '<!doctype html>', '/echo': echo, ...routes }[path];
    if (typeof route === 'function') return route(request, response);
    const [body, headers] = [route].flat();
    const type = path.endsWith('.js') ? 'text/javascript' : 'text/html';
    response.writeHead(route === undefined ? 404 : 200, { 'content-type': type, ...headers }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { server, origin: `http://127.0.0.1:${server.address().port}` };
}

/** Opens the root of a new site in a new context. */
export async function open(routes, options) {
  const site = await serve(routes);
  return { ...site, page: await visit(site.origin, options) };
}

export async function visit(url, options) {
  const context = await browser.newContext({ allowedDomains: ['127.0.0.1'], timeout: 20_000, ...options });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** Runs a function in an empty page, and gives its result. */
export async function inPage(run, routes, ...args) {
  return (await open(routes)).page.evaluate(run, ...args);
}

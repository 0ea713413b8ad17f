// A small shop on loopback, for the examples.
import { once } from 'node:events';
import { createServer } from 'node:http';

const PRODUCTS = [
  { name: 'Desk lamp', price: 39 },
  { name: 'Floor lamp', price: 89 },
  { name: 'Oak desk', price: 420 },
  { name: 'Wool rug', price: 150 },
];

const layout = (title, body) => `<!doctype html><title>${title}</title>
  <form action="/search" role="search"><input type="search" name="q" aria-label="Search"> <button>Go</button></form>
  <main><h1>${title}</h1>${body}</main>`;

function results(query) {
  const found = PRODUCTS.filter(({ name }) => name.toLowerCase().includes(query.toLowerCase()));
  const rows = found.map(({ name, price }) => `<tr><td>${name}<td>$${price}`);
  return layout(`${found.length} products`, `<table><thead><tr><th>Product<th>Price<tbody>${rows.join('')}</table>`);
}

const CART = layout(
  'Your cart',
  `<p>Desk lamp, <span id="count">1</span> in the cart</p>
  <button onclick="count.textContent++">Add one</button>
  <button onclick="fetch('/api/cart', { method: 'DELETE' })">Empty the cart</button>
  <button onclick="confirm('Sign out?')">Sign out</button>
  <form method="post" action="/orders"><button name="item" value="desk-lamp">Buy now</button></form>`,
);

/** `writes` lists the requests that would have changed something. */
export async function openShop() {
  const writes = [];
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://shop');
    if (request.method !== 'GET') writes.push(`${request.method} ${pathname}`);
    const pages = { '/search': results(searchParams.get('q') ?? ''), '/cart': CART };
    response.writeHead(200, { 'content-type': 'text/html' }).end(pages[pathname] ?? layout('Lamps and more', ''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, writes, close: () => server.close() };
}

// A shop of 24 products with what trips agents up: an overlay, a debounced search, identical buttons and a login.
import { once } from 'node:events';
import { createServer } from 'node:http';

export const PASSWORD = 'correct horse 7';
const MATERIALS = ['Brass', 'Oak', 'Steel', 'Linen', 'Glass', 'Walnut'];
const PRODUCTS = ['lamp', 'desk', 'chair', 'shelf']
  .flatMap((kind) => MATERIALS.map((material) => `${material} ${kind}`))
  .map((name, index) => ({ id: index + 1, name, price: 20 + index * 7 }));

const layout = (title, body) => `<!doctype html><html lang="en"><meta charset="utf-8"><title>${title}</title>
<style>
  #products { display: grid; grid-template-columns: repeat(4, 1fr); gap: 16px }
  #consent { position: fixed; inset: 0; display: grid; place-content: center; background: #fffe }
</style>
<header><nav aria-label="Main"><a href="/">Shop</a> <a href="/orders">Orders</a></nav></header>
<main><h1>${title}</h1>${body}</main>`;

const card = ({ id, name, price }) =>
  `<div class="card"><h2><a href="/products/${id}">${name}</a></h2><p>$${price}</p><button data-id="${id}">Add to cart</button></div>`;

const HOME = layout(
  'Home goods',
  `<input type="search" id="search" aria-label="Search"> <p role="status" id="cart">The cart is empty</p>
  <div id="products">${PRODUCTS.map(card).join('')}</div>
  <div id="consent" role="dialog" aria-label="Cookies"><p>We use cookies.</p><button onclick="consent.remove()">Accept</button></div>
  <script>
    let timer;
    search.oninput = () => {
      clearTimeout(timer);
      timer = setTimeout(async () => {
        products.innerHTML = await (await fetch('/api/search?q=' + encodeURIComponent(search.value))).text();
      }, 300);
    };
    products.onclick = async ({ target: { dataset: { id } } }) => {
      if (id) cart.textContent = await (await fetch('/api/cart/' + id, { method: 'POST' })).text();
    };
  </script>`,
);

const LOGIN = layout(
  'Sign in',
  `<form method="post" action="/login"><label>Email <input name="email" type="email"></label>
  <label>Password <input name="password" type="password"></label> <button>Sign in</button></form>`,
);

const ORDERS = layout(
  'Your orders',
  `<table><thead><tr><th>Order<th>Product<th>Total<tbody>
  <tr><td>1041<td>Oak desk<td>$69<tr><td>1057<td>Linen chair<td>$125<tr><td>1102<td>Glass shelf<td>$174</table>`,
);

/** `cart` lists the products that have been added. */
export async function openStorefront() {
  const cart = [];
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://shop');
    const form = new URLSearchParams(Buffer.concat(await request.toArray()).toString());
    const send = (body) => response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(body);
    const added = PRODUCTS.find(({ id }) => pathname === `/api/cart/${id}`);
    if (added) return send(`${cart.push(added.name)} in the cart`);
    if (pathname === '/api/search') {
      const query = searchParams.get('q').toLowerCase();
      return send(
        PRODUCTS.filter(({ name }) => name.toLowerCase().includes(query))
          .map(card)
          .join(''),
      );
    }
    if (pathname === '/login' && form.get('email') === 'ada@example.org' && form.get('password') === PASSWORD)
      return response.writeHead(303, { location: '/orders', 'set-cookie': 'user=ada; HttpOnly' }).end();
    if (pathname === '/orders' && request.headers.cookie === 'user=ada') return send(ORDERS);
    return send(pathname === '/' ? HOME : LOGIN);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, cart, close };
}

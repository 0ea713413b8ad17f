// A React shop of 100 products that loads its data, for the benchmarks of forks and hibernation.
import { readFileSync } from 'node:fs';
import { serve } from './harness.mjs';

const library = (name) => readFileSync(new URL(`node_modules/${name}/umd/${name}.production.min.js`, import.meta.url));

const PAGE = `<!doctype html><title>Shop</title><style>ul { display: grid; grid-template-columns: repeat(4, 1fr) }</style>
<div id="root"></div><script src="/react.js"></script><script src="/react-dom.js"></script><script>
const h = React.createElement;
function Shop() {
  const [products, setProducts] = React.useState([]), [query, setQuery] = React.useState(''), [cart, setCart] = React.useState([]);
  React.useEffect(() => void fetch('/products').then((response) => response.json()).then(setProducts), []);
  return h('main', null, h('input', { value: query, onChange: (event) => setQuery(event.target.value) }), h('output', null, cart.length),
    h('ul', null, products.filter(({ name }) => name.includes(query)).map(({ id, name, price }) => h('li', { key: id },
      h('h2', null, name), h('p', null, '$' + price), h('button', { id: 'add' + id, onClick: () => setCart([...cart, id]) }, 'Add')))));
}
ReactDOM.createRoot(root).render(h(Shop));
</script>`;

export function serveApp() {
  const products = Array.from({ length: 100 }, (_, id) => ({
    id,
    name: `${id % 2 ? 'lamp' : 'desk'} ${id}`,
    price: 10 + id,
  }));
  const files = {
    '/': ['text/html', PAGE],
    '/react.js': ['text/javascript', library('react')],
    '/react-dom.js': ['text/javascript', library('react-dom')],
    '/products': ['application/json', JSON.stringify(products)],
  };
  return serve((request, response) => {
    const [type, body] = files[request.url] ?? ['text/plain', ''];
    response.writeHead(200, { 'content-type': type, 'cache-control': 'max-age=3600' }).end(body);
  });
}

/** Loads the shop, searches and fills the cart. `page` may be lb's or Puppeteer's. */
export async function shop(page, url) {
  await page.goto(url);
  await page.waitForSelector('#add1');
  await page.type('input', 'lamp');
  for (const id of [1, 3]) await page.click(`#add${id}`);
}

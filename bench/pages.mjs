const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');

const STYLE = `<style>body{font:16px/1.4 Arial}nav a{margin-right:1em}.grid{display:flex;flex-wrap:wrap;gap:12px}
  .tile{width:200px;padding:6px;border:1px solid}.tile>.badge{display:none}.tile.new>.badge{display:block}</style>`;

/** Each page differs with its number, so that no cache helps, and ends with "end of page N" once it is complete. */
const BODIES = {
  article: (number) =>
    `<nav>${repeat(40, (index) => `<a href="#s${index}">Part ${index}</a>`)}</nav>
    ${repeat(200, (index) => `<h2 id=s${index}>Part ${index}</h2><p>Lamp ${number} gives a <em>warm</em> light. ${'Its shade is made of linen and its foot of oak. '.repeat(6)}<a href="/${index}">More</a>`)}
    <p>end of page ${number}`,
  catalogue: (number) =>
    `<div class=grid>${repeat(300, (index) => `<div class=tile><h3>Lamp ${index}</h3><p class=badge>New</p><button>Add to cart</button></div>`)}</div>
    <script>document.querySelectorAll('.tile').forEach((tile, index) => {
      tile.classList.toggle('new', index % 3 === 0);
      tile.lastChild.addEventListener('click', () => tile.remove());
    });
    document.body.append('end of page ' + ${number});</script>`,
  rendered: (number) =>
    `<ul></ul><script>const list = document.querySelector('ul');
    for (let index = 0; index < 500; index++) {
      const link = Object.assign(document.createElement('a'), { href: '/' + index, textContent: 'Order ' + index });
      list.appendChild(document.createElement('li')).append(link, ' has shipped');
    }
    document.body.append('end of page ' + ${number});</script>`,
};

export const PAGE_KINDS = Object.keys(BODIES);

export const pageOf = (kind, number) => `<!doctype html><title>${kind}</title>${STYLE}${BODIES[kind](number)}`;

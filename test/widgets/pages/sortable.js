import Sortable from 'sortablejs';

const lists = { Native: ['Lamp', 'Desk', 'Chair'], Pointer: ['Red', 'Green', 'Blue'], Done: ['Rug'] };
for (const [name, items] of Object.entries(lists)) {
  const list = document.querySelector('main').appendChild(document.createElement('ul'));
  list.innerHTML = items.map((item) => `<li style="padding: 10px">${item}</li>`).join('');
  Sortable.create(list, { group: 'all', animation: 150, forceFallback: name === 'Pointer' });
}
window.state = () =>
  [...document.querySelectorAll('ul')].map((list) => Array.from(list.children, (item) => item.textContent).join(' '));

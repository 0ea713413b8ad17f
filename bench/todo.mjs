const FRAMEWORKS = 'angular backbone jquery lit preact react react-complex react-redux svelte vue'.split(' ');
const PLAIN = ['javascript-es5', 'javascript-es6-webpack', 'javascript-web-components'];

/** The TodoMVC apps of WebKit/Speedometer. */
export const TODO_APPS = [
  ...FRAMEWORKS.map((name) => `architecture-examples/${name}`),
  ...PLAIN.map((name) => `vanilla-examples/${name}`),
].map((app) => `/suites/todomvc/${app}/dist/index.html`);

/** Runs in the page: adds three items, ticks one, and gives the count of those left. */
export async function useTodoApp() {
  const turn = () => new Promise((resolve) => setTimeout(resolve, 100));
  const treesIn = (root) => [
    root,
    ...[...root.querySelectorAll('*')].flatMap(({ shadowRoot }) => (shadowRoot ? treesIn(shadowRoot) : [])),
  ];
  const find = (selector) => treesIn(document).flatMap((root) => root.querySelector(selector) ?? [])[0];
  const enter = (type) =>
    new KeyboardEvent(type, { key: 'Enter', keyCode: 13, which: 13, bubbles: true, cancelable: true, composed: true });
  await turn();
  for (const item of ['oil', 'wicks', 'matches']) {
    const field = find('.new-todo, #new-todo, .new-todo-input');
    field.focus();
    document.execCommand('insertText', false, item);
    // The apps take an entry in different ways. Each way is tried until the field has been emptied.
    const ways = [enter('keydown'), enter('keypress'), new Event('change', { bubbles: true }), null, enter('keyup')];
    for (const event of ways) {
      await turn();
      if (!field.value) break;
      if (event) field.dispatchEvent(event);
      else field.form?.requestSubmit();
    }
    await turn();
  }
  find('.toggle, .toggle-todo-input').click();
  await turn();
  return `${find('.todo-count, #todo-count, .todo-status').textContent.match(/\d+/)} left`;
}

import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { expect, test } from 'vitest';
import { open, serve, visit } from './site.js';

const require = createRequire(import.meta.url);
const fileOf = (name, file) =>
  fs.readFileSync(path.join(path.dirname(require.resolve(`${name}/package.json`)), file), 'utf8');

test('jQuery runs unchanged: ready, ajax, delegation and effects', async () => {
  const { page } = await open({
    '/': `<ul></ul><script src=/jquery.js></script><script>$(async () => {
      for (const name of await $.getJSON('/items')) $('<li>').append($('<button>').text(name)).appendTo('ul');
      $('ul').on('click', 'button', function () { $(this).closest('li').slideUp(400) });
      $('button:contains(Figs)').trigger('click');
    })</script>`,
    '/jquery.js': fileOf('jquery', 'dist/jquery.min.js'),
    '/items': '["Figs", "Plums"]',
  });
  expect([await page.view('text'), page.warnings()]).toEqual(['Plums', []]);
});

test('React runs unchanged: effects, state and a controlled input', async () => {
  const { page } = await open({
    '/': `<div id=root></div><script src=/react.js></script><script src=/react-dom.js></script><script>
      const { createElement: h, useEffect, useState } = React;
      function App() {
        const [name, setName] = useState('');
        useEffect(() => void setTimeout(setName, 300, 'A'), []);
        return h('label', null, 'Hello ' + name, h('input', { value: name, onChange: (event) => setName(event.target.value.toUpperCase()) }));
      }
      ReactDOM.createRoot(root).render(h(App))</script>`,
    '/react.js': fileOf('react', 'umd/react.production.min.js'),
    '/react-dom.js': fileOf('react-dom', 'umd/react-dom.production.min.js'),
  });
  await page.evaluate('document.querySelector("input").focus(); document.execCommand("insertText", false, "da")');
  expect(await page.view()).toContain('textbox "Hello ADA" [focused] [ref=e1]: ADA');
  expect(page.warnings()).toEqual([]);
});

test('a script that many pages run does the same each time', async () => {
  const script = `let total = 2n ** 70n; class Shelf { #items = /(?<n>\\d+)é/u; count = (text) => this.#items.exec(text).groups.n }
    function fail() { throw new Error(String.raw\`a\\n\${total}\`) } /* ${'padding '.repeat(400)} */`;
  const { origin } = await serve({ '/': '<meta charset=utf-8><script src="/a.js"></script>', '/a.js': script });
  const probe = `(() => { try { fail() } catch ({ stack }) { return [new Shelf().count('12é'), stack.split('\\n', 2), \`\${fail}\`.length] } })()`;
  const results = [];
  for (let round = 0; round < 4; round++) results.push(await (await visit(origin)).evaluate(probe));
  expect(results[0]).toEqual([
    '12',
    [`Error: a\\n${2n ** 70n}`, expect.stringContaining(`at fail (${origin}/a.js:2:`)],
    60,
  ]);
  expect(results).toEqual(Array(4).fill(results[0]));
});

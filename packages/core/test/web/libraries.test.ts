import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { expect, test } from 'vitest';
import { open } from './site.js';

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

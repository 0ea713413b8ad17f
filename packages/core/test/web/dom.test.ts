import { expect, test } from 'vitest';
import { inPage, open } from './site.js';

test('bindings convert arguments, check receivers and throw errors of the page', async () => {
  const results = await inPage(() => {
    const attempt = (run) => {
      try {
        return run();
      } catch (error) {
        return [error instanceof TypeError, error instanceof DOMException, error.name];
      }
    };
    const cell = Object.assign(document.createElement('td'), { colSpan: '7000', hidden: 1, dir: 'RTL' });
    return [
      [cell.colSpan, cell.dir, cell.outerHTML],
      attempt(() => document.body.appendChild('x')),
      attempt(() => Node.prototype.appendChild.call({}, cell)),
      attempt(() => cell.append(cell)),
      attempt(() => document.querySelector('[')),
      [
        cell.getAttributeNames().constructor === Array,
        `${cell.append}`,
        `${cell}`,
        'ontouchstart' in window,
        'gpu' in navigator,
      ],
      /(\d+)px/.test('12px') && RegExp.$1,
    ];
  });
  expect(results).toEqual([
    [1000, 'rtl', '<td colspan="7000" hidden="" dir="RTL"></td>'],
    [true, false, 'TypeError'],
    [true, false, 'TypeError'],
    [false, true, 'HierarchyRequestError'],
    [false, true, 'SyntaxError'],
    [true, 'function append() { [native code] }', '[object HTMLTableCellElement]', false, false],
    '12',
  ]);
});

test('the APIs work on after a page has broken its own built-ins', async () => {
  const html = await inPage(() => {
    Array.prototype.map = Array.prototype.push = Map.prototype.get = Object.create = JSON.parse = null;
    document.body.classList.add('a', 'b');
    document.body.append(document.createElement('hr'), 'text');
    return document.body.outerHTML;
  });
  expect(html).toBe('<body class="a b"><hr>text</body>');
});

test('elements are properties of the window for as long as they are in the document', async () => {
  const seen = await inPage(() => {
    document.body.innerHTML = '<p id=note></p><form name=login><input name=action></form>';
    const before = [window.note.tagName, document.login.action.tagName];
    window.note.remove();
    try {
      return note;
    } catch (error) {
      return [...before, error.name];
    }
  });
  expect(seen).toEqual(['P', 'INPUT', 'ReferenceError']);
});

test('events capture, bubble and are retargeted across shadow roots', async () => {
  const heard = await inPage(() => {
    const log = [];
    const host = document.body.appendChild(document.createElement('div'));
    const root = host.attachShadow({ mode: 'closed' });
    root.innerHTML = '<button></button>';
    const hear = (name) => (event) =>
      log.push(`${name} ${event.eventPhase} ${event.target.localName} ${event.composedPath().length}`);
    addEventListener('ping', hear('window'), true);
    root.addEventListener('ping', hear('root'));
    host.addEventListener('ping', () => {
      throw new Error('one listener does not stop the next');
    });
    host.addEventListener('ping', hear('host'), { once: true });
    for (const composed of [true, false]) root.firstChild.dispatchEvent(new Event('ping', { bubbles: true, composed }));
    return log;
  });
  expect(heard).toEqual(['window 1 div 5', 'root 3 button 7', 'host 2 div 5', 'root 3 button 2']);
});

test('live collections, ranges and mutation observers follow the tree', async () => {
  const results = await inPage(async () => {
    const { body } = document;
    body.innerHTML = '<p>one</p><p>two <b>three</b></p>';
    const paragraphs = body.getElementsByTagName('p');
    const range = new Range();
    range.setStart(paragraphs[1].firstChild, 1);
    range.setEnd(paragraphs[1].lastChild.firstChild, 2);
    const records = new Promise((resolve) =>
      new MutationObserver(resolve).observe(body, { childList: true, subtree: true }),
    );
    paragraphs[1].firstChild.insertData(0, '>>');
    paragraphs[0].replaceWith('a', 'b');
    const [{ addedNodes, removedNodes }] = await records;
    return [
      paragraphs.length,
      addedNodes.length,
      removedNodes[0].textContent,
      `${range}`,
      range.extractContents().lastChild.outerHTML,
      body.innerHTML,
    ];
  });
  expect(results).toEqual([1, 2, 'one', 'wo th', '<b>th</b>', 'ab<p>&gt;&gt;t<b>ree</b></p>']);
});

test('custom elements are made by the parser, upgraded, slotted and take part in forms', async () => {
  const { page } = await open({
    '/': `<x-field id=early size=1></x-field><script>var log = [];
      customElements.define('x-field', class extends HTMLElement {
        static observedAttributes = ['size']; static formAssociated = true;
        constructor() { super(); log.push('new ' + this.attributes.length); const internals = this.attachInternals(); internals.role = 'textbox'; internals.setFormValue('v');
          this.attachShadow({ mode: 'open' }).innerHTML = '[<slot></slot>]'; this.shadowRoot.onslotchange = () => log.push('slotted'); }
        attributeChangedCallback(name, old, value) { log.push(name + value); }
        connectedCallback() { log.push('in ' + this.childNodes.length); }
      });</script><form><x-field name=f size=2>text</x-field></form>`,
  });
  expect(await page.evaluate('log')).toEqual(['new 2', 'size1', 'in 0', 'new 0', 'size2', 'in 0', 'slotted']);
  expect(await page.evaluate('[...new FormData(document.forms[0])]')).toEqual([['f', 'v']]);
  expect(await page.view()).toContain('[text]');
});

test('XML is parsed, searched with XPath and serialized', async () => {
  const results = await inPage(() => {
    const xml = new DOMParser().parseFromString(
      '<a xmlns:n="urn:n"><n:b id="1">x</n:b><n:b id="2"><![CDATA[<]]></n:b></a>',
      'text/xml',
    );
    const second = xml.evaluate(
      '//m:b[@id > 1]',
      xml,
      () => 'urn:n',
      XPathResult.FIRST_ORDERED_NODE_TYPE,
    ).singleNodeValue;
    document.body.innerHTML = '<ul><li>a<li>b</ul>';
    const items = document.evaluate('//LI[text()="b"] | //ul', document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return [
      new XMLSerializer().serializeToString(second),
      items.snapshotItem(1).outerHTML,
      document.evaluate('count(//li)', document).numberValue,
    ];
  });
  expect(results).toEqual(['<n:b xmlns:n="urn:n" id="2"><![CDATA[<]]></n:b>', '<li>b</li>', 2]);
});

test('XPath follows every axis, and takes and gives attributes', async () => {
  const results = await inPage(() => {
    document.body.innerHTML = '<ul id=u><li a=1 b=2>one<li>two <b>2</b><!--c--></ul><svg><a/></svg>';
    const names = (source, context = document) => {
      const found = document.evaluate(
        source,
        context,
        () => 'http://www.w3.org/2000/svg',
        XPathResult.ORDERED_NODE_SNAPSHOT_TYPE,
      );
      return Array.from({ length: found.snapshotLength }, (_, index) => found.snapshotItem(index).nodeName).join();
    };
    const [, attribute] = document.querySelector('li').attributes;
    return [
      ...[
        '//li/@* | //ul',
        'id("u")//b/ancestor::*[position() < 3]',
        '//comment() | //b/preceding-sibling::node()',
      ].map((each) => names(each)),
      names('//*[@*[starts-with(name(), "b") or . = "x:y"]]/following::s:a'),
      names('..', attribute),
      document.evaluate('. div 0', attribute).numberValue > 1e308,
    ];
  });
  expect(results).toEqual(['UL,a,b', 'UL,LI', '#text,#comment', 'a', 'LI', true]);
});

test('detached trees are freed once no script holds any of them, and held ones keep listeners and expandos', async () => {
  const { page } = await open();
  const kept = await page.evaluate(async () => {
    const held = (() => {
      const parent = document.createElement('div');
      parent.innerHTML = '<i></i>';
      parent.expando = 'kept';
      parent.addEventListener('ping', (event) => event.preventDefault());
      return parent.firstChild;
    })();
    for (let round = 0; round < 12; round++) {
      document.body.innerHTML = '<p><b>x</b></p>'.repeat(4000);
      for (const element of document.querySelectorAll('b')) element.onclick = () => element;
      await new Promise((resolve) => setTimeout(resolve));
    }
    return [held.parentNode.expando, held.dispatchEvent(new Event('ping', { bubbles: true, cancelable: true }))];
  });
  expect(kept).toEqual(['kept', false]);
  // 144,000 nodes were made.
  expect((await page.report()).sizes.nodes).toBeLessThan(50_000);
});

test('an anchor without an address is a link once it listens for clicks', async () => {
  const { page } = await open({
    '/': '<a id=menu>Menu</a> <a>Plain</a><script>menu.addEventListener("click", () => {})</script>',
  });
  expect(await page.view()).toBe('- link "Menu" [ref=e1]\n- text: Plain');
});

test('listeners of a node that nothing else has touched keep their order, and go when removed', async () => {
  const order = await inPage(() => {
    document.body.innerHTML = '<p></p><p onclick="log.push(`first`)"></p><p></p>';
    window.log = [];
    const [a, b] = ['a', 'b'].map((name) => () => log.push(name));
    const [plain, handled, emptied] = document.querySelectorAll('p');
    for (const target of [plain, handled, emptied])
      for (const listener of [a, b, a]) target.addEventListener('click', listener);
    plain.setAttribute('onclick', 'log.push(`last`)');
    emptied.removeEventListener('click', a);
    for (const target of [plain, handled, emptied]) target.click();
    return log.join(' ');
  });
  expect(order).toBe('a b last first a b b');
});

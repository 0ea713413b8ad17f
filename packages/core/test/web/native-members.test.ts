// On QuickJS the hottest members are native functions. On V8 they are the guest's own, so each engine checks the other.
import { launch } from '@lb/core';
import { expect, onTestFinished, test } from 'vitest';
import { scale, seed, timeout } from '../../../../test/fuzz.js';

const MARKUP = `<body><div id=a class="x y x"><a href=/b>link</a>text<!--note--><img><svg><g class=x></g></svg></div>
  <form><select><option>one</select><input name=n></form><template><p>inert</template><x-y>custom</x-y><iframe></iframe>`;

function exercise(seed, steps) {
  let state = seed;
  const pick = (list) => {
    state = (state * 48271) % 2147483647;
    return list[state % list.length];
  };
  const log = [];
  customElements.define(
    'x-y',
    class extends HTMLElement {
      static observedAttributes = ['class'];
      connectedCallback() {
        log.push('connected');
      }
      attributeChangedCallback(...change) {
        log.push(`${change}`);
      }
    },
  );
  const observer = new MutationObserver(() => undefined);
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  const xml = new DOMParser().parseFromString('<r xmlns:p="urn:p"><p:É/><![CDATA[c]]><?pi d?></r>', 'text/xml');
  const objects = [
    ...document.querySelectorAll('body *'),
    ...[document, xml, xml.firstChild, ...xml.firstChild.childNodes, frames[0].document.body],
    ...[document.querySelector('template').content, document.createAttribute('t'), document.createDocumentFragment()],
    document.createElement('div').attachShadow({ mode: 'open' }),
  ];
  const texts = ['', 'x', 'a b', 'DIV', 'x-y', 'class', 'a', '.x', '>', 'é\ud800', 'http://www.w3.org/2000/svg'];
  const others = [0, 1.5, -0, true, null, undefined, 1n, Symbol.iterator, { toString: () => 'y' }];
  const argument = () => pick(pick([objects, objects, texts, texts, others]));
  const show = (value) => {
    if (typeof value !== 'object' || value === null) return JSON.stringify(value);
    if (!objects.includes(value)) objects.push(value);
    const items = value.item ? `${Object.keys(value)} ${show(value[0])} ${show(value[9])}` : '';
    return `${Object.prototype.toString.call(value)} ${objects.indexOf(value)} ${value instanceof Object} ${items}`;
  };
  const members = [
    [Node, 'nodeType nodeName isConnected ownerDocument parentNode parentElement firstChild lastChild previousSibling'],
    [Node, 'nextSibling childNodes nodeValue textContent hasChildNodes contains cloneNode appendChild insertBefore'],
    [Node, 'replaceChild removeChild'],
    [CharacterData, 'data remove nextElementSibling'],
    [Element, 'tagName localName namespaceURI id className classList getAttribute hasAttribute setAttribute matches'],
    [
      Element,
      'removeAttribute closest firstElementChild lastElementChild querySelector querySelectorAll append remove',
    ],
    [HTMLElement, 'title lang inert'],
    [HTMLAnchorElement, 'href target'],
    [HTMLImageElement, 'alt'],
    [Document, 'documentElement head createElement createElementNS createTextNode createComment getElementById append'],
    [DOMTokenList, 'length contains add remove toggle item'],
    [NodeList, 'length item'],
  ].flatMap(([type, names]) => names.split(' ').map((name) => [type, name]));
  for (let step = 0; step < steps; step++) {
    const [type, name] = pick(members);
    const fitting = objects.filter((object) => object instanceof type);
    const self = pick(step % 8 === 0 || fitting.length === 0 ? objects : fitting);
    const { value, get, set } = Object.getOwnPropertyDescriptor(type.prototype, name);
    const member = value ?? pick([get, set ?? get]);
    const args = Array.from({ length: Math.max(0, member.length + pick([0, 0, 0, 0, 1, 2, -1])) }, argument);
    try {
      log.push(`${member.name} ${show(member.apply(self, args))} ${observer.takeRecords().length}`);
    } catch (error) {
      log.push(`${member.name} ${error.name} ${error instanceof Error}`);
    }
  }
  return log;
}

async function pageOn(engine) {
  const browser = await launch({ engine, workers: 1 });
  onTestFinished(() => browser.close());
  return browser.newPage();
}

test(
  "native members give what the guest's own give",
  async () => {
    const pages = await Promise.all(['quickjs', 'v8'].map(pageOn));
    for (let round = 0; round < 8 * scale; round++) {
      const [native, own] = await Promise.all(
        pages.map(async (page) => {
          await page.goto(`data:text/html,${encodeURIComponent(MARKUP)}`);
          return page.evaluate(exercise, 1000 * seed + round, 800);
        }),
      );
      expect(native).toEqual(own);
    }
  },
  timeout,
);

test('a live list has read-only indices and ordinary other properties', async () => {
  const page = await pageOn('quickjs');
  await page.goto('data:text/html,<p class="a b a">one<b></b>');
  const results = await page.evaluate(() => {
    const { childNodes, classList } = document.querySelector('p');
    childNodes.extra = 1;
    const refusals = [
      Reflect.set(childNodes, 0, 1),
      Reflect.set(childNodes, 5, 1),
      Reflect.deleteProperty(classList, 1),
    ];
    childNodes[0].remove();
    const { value, ...flags } = Object.getOwnPropertyDescriptor(classList, 1);
    return [
      refusals,
      Object.keys(childNodes).sort(),
      [...childNodes].map((node) => node.nodeName),
      value,
      flags,
      2 in classList,
    ];
  });
  const flags = { writable: false, enumerable: true, configurable: true };
  expect(results).toEqual([[false, false, false], ['0', 'extra'], ['B'], 'b', flags, false]);
});

import { StyleEngine } from '@lb/css';
import { bodyOf, elementById } from '@lb/dom';
import { parse5Parser, serializeNode } from '@lb/html';
import { GuestError } from '@lb/js';
import { createLayout } from '@lb/layout';
import { defaultScriptEngine, WindowGroup, withHardStop } from '@lb/web';
import { expect, test } from 'vitest';
import { dice, scale, timeout } from '../../../test/fuzz.js';
// The table is private, and a call names an operation by its place in it.
import { operations } from '../src/host/bridge/operations.js';

const MARKUP = `<!doctype html><style>p { color: red } @media print { a { top: 0 } }</style><!--note-->
  <form><input value=a><input type=radio name=r><select><option>1<option>2</select><textarea>t</textarea></form>
  <div><template shadowrootmode=open><slot></slot></template><p id=p class="a b">Some <b>text</b></div>
  <template><i>i</i></template><table><tr><td>c</table><svg><rect width=5 height=5 /></svg><canvas></canvas><img>
  <dialog>d</dialog><x-y></x-y><iframe srcdoc="<p>inner"></iframe>
  <script>
    customElements.define('x-y', class extends HTMLElement { connectedCallback() {} });
    new MutationObserver(() => {}).observe(document, { subtree: true, childList: true, attributes: true });
    self.kept = [new Range(), document.styleSheets[0].cssRules[1], p.style, new TextDecoder(), indexedDB.open('a')];
    kept[0].selectNodeContents(p);
  </script>`;
const NUMBERS = [0, 1, 1, 1, 2, 2, 3, -1, 0.5, 1.5, 255, 65_536, 2 ** 31, 2 ** 32 + 5, 2 ** 53, -1e300, NaN, Infinity];
const STRINGS = [
  ...'a p div id class value color click * #p __proto__ constructor null 1 -1 [] {} [[]] [null] "a" [1,2] {"length":1e9}'.split(
    ' ',
  ),
  ...'utf-8 gzip SHA-256 GET open beforeend afterbegin text/html about:blank https://shop.test/ /a'.split(' '),
  ...['', '\0', '\ud800', '<p><b>', 'a{top:0}', 'x'.repeat(5000), '[["a","b"]]', '{"name":"HMAC"}'],
  '{"id":1,"element":9,"state":"paused","time":1,"keyframes":[{"offset":1,"declarations":"top:1px"}],"timing":{"duration":2}}',
  'scale(2)',
];
const BYTES = [[], [1], [0, 0, 0, 0], [5, 0, 0, 0, 9, 0, 0, 0], Array(16).fill(255)];
const LIMITS = { sliceMs: 50, timeLeftMs: 20_000, patient: false };

/** A loaded page with no network, and the host that its guest calls. */
function openPage() {
  const opened = { requests: [] };
  const embedder = {
    parser: parse5Parser,
    scriptEngine: {
      createRealm(host, options) {
        opened.host = host;
        return defaultScriptEngine.createRealm(host, options);
      },
    },
    createStyles: (dom, document, viewport) => new StyleEngine(dom, document, viewport),
    createLayout,
    startRequest: (id) => opened.requests.push(id),
    abortRequest: () => undefined,
    fetchSync() {
      throw new Error('offline');
    },
    readCookies: () => '',
    writeCookie: () => undefined,
    readStorage: () => [],
    writeStorage: () => undefined,
  };
  const viewport = { width: 800, height: 600 };
  const group = new WindowGroup(embedder, { viewport, userAgent: 'lb', scripts: true, external: true, heapMb: 64 });
  function settle() {
    for (let turn = 0; turn < 50 && group.run(LIMITS).kind === 'busy'; ) turn++;
  }
  const url = 'https://shop.test/';
  group.navigate(url);
  settle();
  const request = opened.requests.pop();
  const head = { url, status: 200, statusText: '', headers: [['content-type', 'text/html']], type: 'basic' };
  group.receive({ kind: 'head', request, head });
  group.receive({ kind: 'data', request, bytes: Buffer.from(MARKUP) });
  group.receive({ kind: 'end', request });
  settle();
  return { group, host: opened.host, requests: opened.requests, settle };
}

function expectWholeTree(dom) {
  for (let id = 1; id < 2000; id++) {
    if (!dom.has(id)) continue;
    let [previous, steps] = [0, 0];
    for (let child = dom.firstChild(id); child; [previous, child] = [child, dom.nextSibling(child)])
      if (dom.parent(child) !== id || dom.previousSibling(child) !== previous) throw new Error(`${child} is mislinked`);
    if (dom.lastChild(id) !== previous) throw new Error(`${id} has the wrong last child`);
    for (let above = id; above; above = dom.parent(above) || dom.shadowHost(above))
      if (steps++ > 2000) throw new Error(`${id} is its own ancestor`);
  }
}

const indexOf = (name) => Object.keys(operations()).indexOf(name);

test('an argument too many is dropped before the operation sees it', () => {
  const { group, host } = openPage();
  const args = [group.document, 'a'];
  expect(host.operate(indexOf('firstChild'), args)).toBe(group.dom.firstChild(group.document));
  expect(args).toEqual([group.document]);
});

test('scrolling from a text node scrolls what holds it', () => {
  const { group, host } = openPage();
  const { dom, document } = group;
  const paragraph = elementById(dom, document, 'p');
  dom.insert(bodyOf(dom, document), paragraph);
  dom.setAttribute(paragraph, 'style', 'height: 2000px');
  group.perform(() => host.operate(indexOf('scrollChain'), [dom.firstChild(paragraph), 0, 50]), 20_000);
  expect(group.layoutOf(document).scrollMetrics(document).top).toBe(50);
});

test('any arguments give the guest a result or an error, and leave the page whole', { timeout }, () => {
  const table = Object.entries(operations());
  const faults = [];
  const answered = new Set();
  for (let round = 0; round < 24 * scale; round++) {
    const { below, pick } = dice(round);
    const { group, host, requests, settle } = openPage();
    const { dom, document } = group;
    const anything = () =>
      pick([
        () => below(70),
        () => pick(NUMBERS),
        () => pick(STRINGS),
        () => pick([undefined, null, true, false, new Uint8Array(pick(BYTES))]),
      ])();
    /** Mostly what gets past the parameter's own check, so that the operation itself is tried. */
    function argumentFor(parameter) {
      let choices = [];
      const isRefused = (value) => {
        try {
          return parameter(value, host.page) === undefined;
        } catch ({ message }) {
          choices = /one of (.*)/.exec(message)?.[1].split(', ');
          return true;
        }
      };
      let value = anything();
      for (let tries = below(20) ? 40 : 0; tries > 0 && isRefused(value); tries--)
        value = choices ? pick(choices) : anything();
      return value;
    }
    let doing = 'nothing';
    const fuzz = () => {
      for (let call = 0; call < 400 && group.dom === dom && !group.scriptsStopped; call++) {
        // Neighbours in the table work on the same state, so every other round keeps to a few.
        const index = round % 2 ? (round * 19 + below(38)) % table.length : below(table.length);
        const [name, { parameters }] = table[index];
        const args = [...parameters.map(argumentFor), anything()];
        doing = `${name}(${args.map((arg) => String(arg).slice(0, 20))})`;
        try {
          group.perform(() => host.operate(index, args), 20_000);
          answered.add(name);
        } catch (error) {
          if (!(error instanceof GuestError || /_LIMIT$/.test(error.code))) throw error;
        }
        expectWholeTree(dom);
        if (call % 20 !== 19) continue;
        doing = 'the tasks that followed';
        for (const request of requests.splice(0))
          group.receive({ kind: 'error', request, code: 'CONNECTION_FAILED', message: 'offline' });
        settle();
        serializeNode(dom, document);
      }
      return true;
    };
    try {
      if (!withHardStop(15_000, fuzz)) throw new Error('it hangs');
    } catch (error) {
      faults.push(`round ${round}, ${doing}: ${error.stack.split('\n').slice(0, 4).join(' ')}`);
    }
    group.close();
  }
  expect(faults).toEqual([]);
  expect(answered.size).toBeGreaterThan(table.length * 0.85);
});

import { bodyOf, childText, Dom, descendantText, elementById, formOwner, lastDescendant, State } from '@lb/dom';
import * as html from '@lb/html';
import fc from 'fast-check';
import * as parse5 from 'parse5';
import { describe, expect, test } from 'vitest';

function start(stage = html.parse5Parser, init = {}, hooks = {}) {
  const dom = new Dom();
  const document = dom.createDocument({ scripting: true, ...init });
  const body = () => html.serializeChildren(dom, bodyOf(dom, document));
  return { dom, document, body, parser: stage.createParser(dom, document, hooks) };
}

test('any markup, cut anywhere, gives the tree that plain parse5 gives', () => {
  const pieces = `<p> </p> <b> </b> <a\thref="x&amp;y\r\nz"> </a> <table> <tr> <td> <col> </table> <pre> <svg> </svg> <frameset>
    <template> </template> <script> </script> <style> </style> <textarea> <DIV\nID='é😀'> <!-- --> &amp &notit; &#x41; text é 😀 < <li>`;
  const piece = fc.constantFrom(...pieces.split(' '), ' ', '  ', '\r\n', '\n', '\r', '\0', 'a b');
  const property = fc.property(fc.array(piece, { maxLength: 30 }), fc.integer({ min: 1, max: 40 }), (parts, size) => {
    const text = parts.join('');
    const { dom, document, parser } = start();
    for (let at = 0; at < text.length; at += size) {
      parser.append(text.slice(at, at + size));
      while (parser.run());
    }
    parser.end();
    while (!parser.finished) parser.run();
    expect(html.serializeNode(dom, document)).toBe(parse5.serialize(parse5.parse(text)));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test('a tag that is taken whole gives what plain parse5 gives', () => {
  const part = fc.constantFrom(
    ...` a| B| a=| c="x y"| d='"'| e=f/|=|/|g|"|'|&lt;|\n|\r|\f|\0|é|<| viewBox="1"`.split('|'),
  );
  const tag = fc.tuple(fc.constantFrom('<p', '</p', '<svg', '<g', '<x-y', '<bR'), fc.array(part, { maxLength: 5 }));
  const property = fc.property(fc.array(tag, { maxLength: 4 }), (tags) => {
    const text = tags.map(([start, parts]) => `${start}${parts.join('')}>t`).join('');
    const dom = new Dom();
    expect(html.serializeNode(dom, html.parseDocument(dom, text))).toBe(parse5.serialize(parse5.parse(text)));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test('long text and attributes survive the slicing of input', () => {
  const long = 'lamp &amp; 😀 shade '.repeat(20_000);
  const text = `<p title="${long}">${long}</p><script>${long}</script>`;
  const dom = new Dom();
  expect(html.serializeChildren(dom, bodyOf(dom, html.parseDocument(dom, text))) === text).toBe(true);
});

describe.each([html.parse5Parser, html.htmlparser2Parser])('stage %#', (stage) => {
  test('stops at scripts and takes written text at nested insertion points', () => {
    const { dom, parser, body } = start(stage);
    parser.append('<body>a<script>1</script>z');
    parser.end();
    expect(childText(dom, parser.run())).toBe('1');
    parser.pushInsertionPoint();
    parser.insert('<i>b</i><script>2</script>d');
    expect(childText(dom, parser.run())).toBe('2');
    parser.pushInsertionPoint();
    parser.insert('c');
    expect(parser.run()).toBe(0);
    expect(body()).toBe('a<script>1</script><i>b</i><script>2</script>c');
    parser.popInsertionPoint();
    parser.popInsertionPoint();
    expect(parser.finished).toBe(false);
    parser.run();
    expect([parser.finished, body()]).toEqual([true, 'a<script>1</script><i>b</i><script>2</script>cdz']);
  });

  test('reports each element once it is complete', () => {
    const finished = [];
    const { dom, parser } = start(stage, {}, { finished: (element) => finished.push(dom.tag(element)) });
    parser.append('<body><p><br><style>p{}</style></p>');
    parser.run();
    expect(finished.filter((tag) => tag !== 'head')).toEqual(['br', 'style', 'p']);
  });
});

test('nesting stops at the depth where Chromium stops it', () => {
  const dom = new Dom();
  const document = html.parseDocument(dom, `${'<div>'.repeat(100_000)}deep`);
  let depth = 0;
  for (let node = dom.parent(lastDescendant(dom, document)); node !== document; node = dom.parent(node)) depth++;
  expect(depth).toBe(513);
});

test('a script that turns open elements inside out makes no cycle', () => {
  const { dom, document, parser } = start();
  parser.append('<div id=a><b><p id=p><script></script>x</b>y');
  parser.end();
  parser.run();
  const [outer, inner] = ['a', 'p'].map((id) => elementById(dom, document, id));
  dom.insert(bodyOf(dom, document), inner);
  dom.insert(inner, outer);
  parser.run();
  expect(parser.finished).toBe(true);
  expect(dom.parent(dom.parent(dom.parent(dom.parent(dom.parent(outer)))))).toBe(0);
});

test('declarative shadow roots, stray forms and quirks', () => {
  const dom = new Dom();
  const shadow =
    '<div id="h"><template shadowrootmode="open" shadowrootserializable=""><slot></slot></template>x</div>';
  const document = html.parseDocument(dom, `${shadow}<table><form id=f><tr><td><input id=i is=x-y>`);
  const [host, form, input] = ['h', 'f', 'i'].map((id) => elementById(dom, document, id));
  expect(html.serializeNode(dom, host)).toBe('<div id="h">x</div>');
  expect(html.serializeChildren(dom, dom.parent(host), { serializableShadowRoots: true })).toContain(shadow);
  expect([formOwner(dom, input), dom.isValues.get(input), dom.document(document).mode]).toEqual([
    form,
    'x-y',
    'quirks',
  ]);
});

test('a fragment follows its context, leaks no node and has dead scripts', () => {
  const dom = new Dom();
  const row = dom.createElement(dom.createDocument(), 'tr');
  const before = dom.count;
  const fragment = html.parseFragment(dom, row, '<html a=b><td>1<script></script>');
  expect(html.serializeNode(dom, fragment)).toBe('<td>1<script></script></td>');
  expect(dom.count - before).toBe(4);
  expect(dom.hasState(lastDescendant(dom, fragment), State.AlreadyStarted)).toBe(true);
});

describe('XML', () => {
  const parse = (text) => {
    const started = start({ createParser: html.createXmlParser }, { isHtml: false });
    started.parser.append(text);
    started.parser.end();
    let scripts = 0;
    while (started.parser.run()) scripts++;
    return { ...started, scripts };
  };

  test('round-trips namespaces and stops at scripts', () => {
    const text =
      '<a xmlns="urn:a" xmlns:b="urn:b" b:c="1"><b:d/><![CDATA[<]]><script xmlns="http://www.w3.org/1999/xhtml">1</script></a>';
    const { dom, document, scripts } = parse(text);
    expect([html.serializeXml(dom, document, true), scripts]).toEqual([text, 1]);
    const fragment = html.parseXmlFragment(dom, dom.firstChild(document), '<b:e/>');
    expect(html.serializeXml(dom, fragment, true)).toBe('<b:e xmlns:b="urn:b"/>');
    expect(html.parseXmlFragment(dom, dom.firstChild(document), '<e>')).toBe(0);
  });

  test('knows the entities of XHTML, and reports a fault in the page', () => {
    const good = parse('<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "x.dtd"><p>&eacute;</p>');
    expect(descendantText(good.dom, good.document)).toBe('é');
    const bad = parse('<p>kept<q>&eacute;</q></p>');
    expect(html.serializeXml(bad.dom, bad.document, false)).toMatch(/^<p><parsererror.*line 1.*kept/s);
  });
});

test.each([
  [null, '<meta charset=gbk>\xd6\xd0', 'GBK', '中'],
  [null, `<title>\x93\xfa</title><!--${' '.repeat(2000)}--><meta charset=sjis>`, 'Shift_JIS', '日'],
  [null, '<meta http-equiv=Content-Type content="text/html; charset=koi8-r">\xc1', 'KOI8-R', 'а'],
  ['latin1', '<meta charset=utf-8>\x80', 'windows-1252', '€'],
  ['gbk', '\xff\xfea\0b\0', 'UTF-16LE', 'ab'],
  [null, '<!-- <meta charset=gbk> --><p>caf\xe9 noir', 'windows-1252', 'café'],
  [null, '<p>caf\xc3\xa9', 'UTF-8', 'café'],
])('sniffs case %#, whole or byte by byte', (charset, source, encoding, text) => {
  const bytes = Buffer.from(source, 'latin1');
  for (const chunks of [[bytes], [...bytes].map((byte) => Uint8Array.of(byte))]) {
    const decoder = new html.DocumentDecoder(charset, 'html');
    expect(chunks.map((chunk) => decoder.write(chunk)).join('') + decoder.end()).toContain(text);
    expect(decoder.encoding).toBe(encoding);
  }
});

test.each([
  ['windows-1251', 'Привет, мир! Это главная страница.'],
  ['KOI8-R', 'Привет, мир! Это главная страница.'],
  ['Shift_JIS', '日本語のページへようこそ。'],
  ['EUC-JP', '日本語のページへようこそ。'],
  ['GBK', '欢迎访问我们的网站'],
  ['Big5', '歡迎訪問我們的網站'],
  ['EUC-KR', '우리 웹사이트에 오신 것을 환영합니다'],
  ['ISO-8859-2', 'Zażółć gęślą jaźń, to jest świetna książka'],
  ['windows-1253', 'Καλώς ήρθατε στην ιστοσελίδα μας. Άνοιξη'],
  ['windows-1256', 'مرحبا بكم في موقعنا'],
  ['windows-874', 'ยินดีต้อนรับสู่เว็บไซต์ของเรา'],
  ['windows-1252', 'Größe und Übermaß für Mädchen'],
  ['windows-1252', 'naïve résumé'],
])('a page that declares nothing is found to be in %s', (encoding, text) => {
  const bytes = html.encodeText(`<!doctype html><body><p>${text}</p>`, encoding);
  for (const chunks of [[bytes], [...bytes].map((byte) => Uint8Array.of(byte))]) {
    const decoder = new html.DocumentDecoder(null, 'html');
    expect(chunks.map((chunk) => decoder.write(chunk)).join('') + decoder.end()).toContain(text);
    expect(decoder.encoding).toBe(encoding);
  }
});

test('the preload scan finds what the parser will ask for, however the input is cut', () => {
  const page = `<base href=/x/><link rel=stylesheet href="a.css?a&amp;b"><!-- <script src=no.js></script> -->
    <noscript><link rel=stylesheet href=no.css></noscript><script nomodule src=no.js></script>${'<p>text'.repeat(2000)}
    <script>'<script src=no.js>'</script><script type=module src=b.js></script><script defer src=c.js></script>`;
  for (const size of [1, 7, 1e6]) {
    const found = [];
    const scanner = new html.PreloadScanner('http://shop.test/', ({ url, kind }) => found.push(`${kind} ${url}`));
    for (let at = 0; at < page.length; at += size) scanner.write(page.slice(at, at + size));
    expect(found.join().replaceAll('http://shop.test', '')).toBe('style /x/a.css?a&b,module /x/b.js,script /x/c.js');
  }
});

test.each([
  ['div', 'A<b>B</b><!--C--><style>D</style>'],
  ['div', '<html lang=de><body class=a><p>A'],
  ['tr', '<td>A<td>B'],
  ['html', '<title>A</title><p>B'],
  ['script', 'a <b> &amp;'],
  ['textarea', '<b>&amp;'],
  ['template', '<template><p>A</p></template>'],
])('both parser stages read the same fragment in <%s>: %s', (tag, markup) => {
  const dom = new Dom();
  const context = dom.createElement(html.parseDocument(dom, '<!doctype html>'), tag);
  const [first, second] = [html.parse5Parser, html.htmlparser2Parser].map((stage) =>
    html.serializeChildren(dom, stage.parseFragment(dom, context, markup)),
  );
  expect([second, dom.document(context).mode]).toEqual([first, 'no-quirks']);
});

import { State } from '@lb/dom';
import { createStyleOnlyLayout, imageSize, innerText } from '@lb/layout';
import { describe, expect, test } from 'vitest';
import { page } from './page.js';

describe('hiddenBy', () => {
  const verdict = (outer, inner = '', create?) => {
    const { dom, layout, find } = page(`<div style="${outer}"><p style="${inner}">text</p></div>`, create);
    const hidden = layout.hiddenBy(dom.firstChild(find('p')));
    return hidden && `${hidden.reason} ${dom.tag(hidden.element)}`;
  };

  test.each([
    ['display:none', '', 'display div'],
    ['visibility:hidden', '', 'visibility div'],
    ['visibility:hidden', 'visibility:visible', null],
    ['opacity:0', 'opacity:1', 'opacity div'],
    ['content-visibility:hidden', '', 'content-visibility div'],
    ['font-size:0', '', 'zero-size p'],
    ['transform:scale(0)', '', 'zero-size div'],
    ['height:0', '', null],
    ['height:0;overflow:hidden', '', 'clipped div'],
    ['height:0;overflow:auto', '', 'clipped div'],
    ['height:0;overflow:hidden', 'position:absolute', null],
    ['', 'position:absolute;width:1px;height:1px;overflow:hidden', 'clipped p'],
    ['', 'position:absolute;clip:rect(0 0 0 0)', 'clipped p'],
    ['clip-path:inset(50%)', '', 'clipped div'],
    ['height:50px;overflow:hidden', 'margin-top:500px', 'clipped div'],
    ['height:50px;overflow:auto', 'margin-top:500px', null],
    ['height:50px;overflow:auto', 'margin-top:-500px', 'clipped div'],
    ['margin-top:5000px', '', null],
    ['position:absolute;left:-9999px', '', 'off-page div'],
    ['', 'text-indent:-9999px', 'off-page p'],
    ['position:fixed;inset:0;transform:translateX(100%)', '', 'off-page div'],
  ])('text in {%s} {%s}: %s', (outer, inner, expected) => expect(verdict(outer, inner)).toBe(expected));

  test('needs no boxes for what style hides, and the layout without them refuses geometry', () => {
    expect(verdict('opacity:0', '', createStyleOnlyLayout)).toBe('opacity div');
    expect(verdict('height:0;overflow:hidden', '', createStyleOnlyLayout)).toBe(null);
    const { layout, find } = page('<p>', createStyleOnlyLayout);
    expect(() => layout.boundingRect(find('p'))).toThrow(expect.objectContaining({ code: 'NO_GEOMETRY' }));
  });

  test('passes an empty box whose content shows, and follows details and select', () => {
    const { layout, find } = page(`<a><i style="float:left">x</i></a><b></b><select><option>o</select>
      <details><summary>s</summary><p>p</p></details>`);
    const reasons = ['a', 'b', 'option', 'summary', 'p'].map((tag) => layout.hiddenBy(find(tag))?.reason);
    expect(reasons).toEqual([undefined, 'zero-size', undefined, undefined, 'content-visibility']);
  });
});

test('a sheet can show the content of closed details', () => {
  const { dom, layout, find } = page(
    '<style>.wide::details-content{content-visibility:visible}</style><details><p>menu',
  );
  expect(layout.boundingRect(find('p'))).toBe(null);
  dom.setAttribute(find('details'), 'class', 'wide');
  expect(layout.hiddenBy(find('p'))).toBe(null);
});

test('a frameset shares out the viewport', () => {
  const { layout, findAll } = page(
    '<frameset cols="200,*"><frame><frameset rows="25%,75%"><frame><frame></frameset></frameset>',
  );
  const rects = findAll('frame').map((frame) => Object.values(layout.boundingRect(frame)).join());
  expect(rects).toEqual(['0,0,200,600', '200,0,600,150', '200,150,600,450']);
});

describe('hit testing', () => {
  const tagsAt = (html, x = 20, y = 20) => {
    const { dom, layout } = page(`<style>body>*{display:block;position:absolute;inset:0}</style>${html}`);
    return layout.elementsFromPoint(x, y).map((element) => dom.tag(element));
  };

  test('follows stacking order', () => {
    expect(
      tagsAt(
        '<a style="z-index:2"></a><b style="z-index:1"><u style="position:fixed;inset:0;z-index:9"></u></b><i></i>',
      ),
    ).toEqual(['a', 'u', 'b', 'i', 'html']);
  });

  test('passes over what is clipped, turned away, inert or deaf to the pointer', () => {
    const clipped = '<a style="width:10px;overflow:hidden"><u style="display:block;width:99px;height:99px"></u></a>';
    const turned = '<s style="width:200px;height:200px;rotate:45deg"></s>';
    expect(tagsAt(`${clipped}${turned}<b inert></b><i style="pointer-events:none"></i>`)).toEqual(['html']);
    expect(tagsAt('<a></a>', 900)).toEqual([]);
  });

  test('copes with a scale beyond all bounds', () => {
    expect(
      tagsAt(
        '<a style="scale:calc(infinity)"><u style="display:block;margin-top:500px;height:1px;scale:1e30"></u></a>',
      ),
    ).toContain('html');
  });

  test('copes with an endless height, and with content in a table column', () => {
    expect(
      tagsAt('<a style="aspect-ratio:1e-30"><u style="display:block;aspect-ratio:1e-30"></u><s>x</s></a>'),
    ).toContain('u');
    const { layout, find } = page('<div style="display:table-column"><p style="position:sticky"><select><option>');
    expect([layout.boundingRect(find('select')), layout.hiddenBy(find('option')).reason]).toEqual([null, 'zero-size']);
  });

  test('finds what covers a control once it is scrolled to', () => {
    const { dom, document, layout, find } =
      page(`<p style="margin-top:570px"><a>near the bar</a><p style="margin:2000px 0"><button>far</button>
      <footer style="position:fixed;bottom:0;height:50px;width:100%"></footer><aside></aside><dialog open></dialog>`);
    const covers = () => ['a', 'button'].map((tag) => dom.tag(layout.coveredBy(find(tag))));
    expect(covers()).toEqual(['', '']);
    dom.setAttribute(find('aside'), 'style', 'position:fixed;inset:0');
    expect(covers()).toEqual(['aside', 'aside']);
    dom.document(document).topLayer.push(find('dialog'));
    dom.setState(find('dialog'), State.Modal, true);
    expect(covers()).toEqual(['dialog', 'dialog']);
  });
});

describe('scrolling', () => {
  const html = `<body style="margin:0"><div style="height:1000px"></div>
    <main style="height:100px;overflow:auto;padding:10px;border:2px solid;position:relative">
    <h1 style="position:sticky;top:0;height:20px;margin:0"></h1><p style="margin:480px 0 0;height:30px"></main><div style="height:1000px">`;

  test('is clamped, moves boxes and leaves offsets alone', () => {
    const { layout, find, document } = page(html);
    expect(layout.scrollTo(find('main'), 50, 9999)).toBe(true);
    expect(layout.scrollMetrics(find('main'))).toEqual({ left: 0, top: 430, width: 796, height: 550 });
    expect([layout.boundingRect(find('p')).y, layout.boundingRect(find('h1')).y]).toEqual([1082, 1012]);
    expect(layout.offsetMetrics(find('p'))).toEqual({
      parent: find('main'),
      left: 10,
      top: 510,
      width: 776,
      height: 30,
    });
    expect(layout.clientMetrics(find('main'))).toEqual({ left: 2, top: 2, width: 796, height: 120 });
    expect([layout.scrollTo(find('p'), 0, 5), layout.scrollTo(document, 0, -5)]).toEqual([false, false]);
  });

  test('brings an element into view through each container', () => {
    const { layout, find, document } = page(html);
    expect(layout.visibleRect(find('p'))).toBe(null);
    expect(layout.scrollIntoView(find('p'), 'start', 'nearest')).toEqual([find('main'), document]);
    expect(layout.visibleRect(find('p'))).toEqual({ x: 12, y: 0, width: 776, height: 30 });
    expect(layout.scrollIntoView(find('p'), 'nearest', 'nearest')).toEqual([]);
  });
});

test('resolved values are used values where there is a box', () => {
  const { layout, find } = page(
    '<p style="width:50%;margin:0 auto;padding:1%;transform:translate(50%)"></p><a style="width:50%"></a>',
  );
  const values = ['width', 'margin', 'padding-left', 'transform'].map((property) =>
    layout.resolvedValue(find('p'), property),
  );
  expect(values).toEqual(['392px', '0px 188.172px', '7.82813px', 'matrix(1, 0, 0, 1, 203.828, 0)']);
  expect(layout.resolvedValue(find('a'), 'width')).toBe('50%');
});

test('generated text has its counters, and its alternative if it has one', () => {
  const { layout, find } = page(
    '<style>b::before{content:"★" / "star"}</style><ol reversed type=I><li><li><q>x</q><b></b></ol>',
  );
  const texts = [
    ['li', 'marker'],
    ['q', 'after'],
    ['b', 'before'],
    ['b', 'after'],
  ];
  expect(texts.map(([tag, pseudo]) => layout.generatedText(find(tag), pseudo))).toEqual(['II. ', '”', 'star', '']);
});

test('Chinese text breaks between characters, but not before a full stop', () => {
  const { dom, layout, find } = page('<p style="width:3em">天地玄。黄宇');
  expect(layout.clientRects(dom.firstChild(find('p'))).map(({ width }) => width)).toEqual([32, 48, 16]);
});

test('innerText follows rendering', () => {
  const { dom, layout, find } =
    page(`<main><div style=display:inline>a   </div> b<span style=display:block>c</span>d<br>e
    <p style=text-transform:uppercase>f<i style=visibility:hidden>ghost</i></p><table><tr><td>g<td>h<tr><td>i<td>j</table><pre>k  l</pre><p hidden> m`);
  expect(innerText(dom, find('main'), layout)).toBe('a b\nc\nd\ne\n\nF\n\ng\th\ni\tj\nk  l');
  expect(innerText(dom, find('[hidden]'), layout)).toBe(' m');
});

describe('images', () => {
  const hex = (text) => Buffer.from(text.replaceAll(' ', '').padEnd(80, '0'), 'hex');

  test.each([
    ['PNG', hex('89504e470d0a1a0a 0000000d49484452 0000012c 00000064')],
    ['GIF', hex('474946383961 2c01 6400')],
    ['JPEG', hex('ffd8 ffe0 0004 0000 ffc0 0011 08 0064 012c')],
    ['WebP', hex('52494646 00000000 57454250 56503858 0a000000 00000000 2b0100 630000')],
    ['AVIF', hex('00000010 66747970 61766966 00000000 69737065 00000000 0000012c 00000064')],
    ['SVG', Buffer.from('<?xml version="1.0"?><svg viewBox="0 0 3 1" height="75pt">')],
  ])('a %s file tells its size', (_, bytes) => expect(imageSize(bytes)).toMatchObject({ width: 300, height: 100 }));

  test('a cut or foreign file tells nothing', () => {
    expect(
      [hex('89504e47').subarray(0, 9), hex('ffd8ffe1').subarray(0, 6), Buffer.from('<html><svg>')].map(imageSize),
    ).toEqual([null, null, null]);
  });

  test('automatic sizes keep room for an image that is still loading', () => {
    const { layout, find } = page('<img src=a.png sizes=auto width=40 height=10 style="width:auto;height:auto">');
    expect(layout.boundingRect(find('img'))).toMatchObject({ width: 300 });
  });

  test('a size that arrives moves what follows', () => {
    const { layout, find } = page('<img src=a.png style="display:block;max-width:100px"><p>');
    expect(layout.boundingRect(find('img')).height).toBe(0);
    layout.setNaturalSize(find('img'), { width: 400, height: 200 });
    expect(layout.boundingRect(find('p')).y).toBe(74);
  });
});

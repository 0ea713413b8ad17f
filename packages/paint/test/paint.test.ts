import fs from 'node:fs';
import { deflateSync } from 'node:zlib';
import startAvifEncoder from '@jsquash/avif/codec/enc/avif_enc.js';
import { StyleEngine } from '@lb/css';
import { Dom } from '@lb/dom';
import { parseDocument } from '@lb/html';
import { createLayout } from '@lb/layout';
import { paint } from '@lb/paint';
import { expect, test } from 'vitest';
import { compress } from 'woff2-encoder';
import { readPng } from '../../core/test/png.js';

const read = (path) => fs.readFileSync(new URL(path, import.meta.url));
const FONT = read('../dist/pixels/mono-1.ttf');

function draw(html, file, options) {
  const dom = new Dom();
  const document = parseDocument(dom, `<!doctype html><base href="https://shop.test/"><body style="margin: 0">${html}`);
  const layout = createLayout(dom, document, new StyleEngine(dom, document, { width: 120, height: 40 }));
  return paint({ read: (work) => work({ dom, document, layoutOf: () => layout, file: () => file }) }, options);
}

function toWoff(font) {
  const count = font.readUInt16BE(4);
  const head = Buffer.alloc(44 + 20 * count);
  const tables = [];
  head.write('wOFF');
  font.copy(head, 4, 0, 4);
  head.writeUInt16BE(count, 12);
  head.writeUInt32BE(font.length + 3, 16);
  for (let index = 0, end = head.length; index < count; index++) {
    const [tag, checksum, start, length] = [0, 4, 8, 12].map((at) => font.readUInt32BE(12 + 16 * index + at));
    const table = font.subarray(start, start + length);
    const packed = deflateSync(table).length < length ? deflateSync(table) : table;
    for (const [field, value] of [tag, end, packed.length, length, checksum].entries())
      head.writeUInt32BE(value, 44 + 20 * index + 4 * field);
    tables.push(packed);
    end += packed.length;
  }
  return Buffer.concat([head, ...tables]);
}

test('a web font looks the same as TrueType, WOFF and WOFF2, and a damaged one gives way to the next', async () => {
  const text = async (family, file) =>
    (
      await draw(
        `<style>@font-face { font-family: Own; src: url(own) }</style><span style="font: ${family}">Lamps`,
        file,
      )
    ).bytes;
  const bold = await text('bold 20px Courier');
  for (const file of [FONT, toWoff(FONT), await compress(FONT)])
    expect(await text('20px Own, Arial', file)).toEqual(bold);
  for (const file of [FONT.subarray(0, 200), toWoff(FONT).subarray(0, 200)])
    expect(await text('20px Own, Arial', file)).toEqual(await text('20px Arial'));
});

test('PNG, JPEG, WebP, GIF and AVIF images are decoded', async () => {
  const encoded = async (format) => (await draw('<body bgcolor=red>', null, { format })).bytes;
  const encoder = await startAvifEncoder({ wasmBinary: read('../node_modules/@jsquash/avif/codec/enc/avif_enc.wasm') });
  const { defaultOptions } = await import('@jsquash/avif/meta.js');
  const avif = encoder.encode(Buffer.alloc(4 * 64, Buffer.from([255, 0, 0, 255])), 8, 8, defaultOptions);
  const gif = Buffer.from('47494638396101000100800000ff00000000002c00000000010001000002024401003b', 'hex');
  for (const file of [await encoded('png'), await encoded('jpeg'), await encoded('webp'), gif, avif]) {
    const { bytes, lacks } = await draw('<img src=red width=20 height=20>', file);
    expect([
      readPng(bytes)
        .at(10, 10)
        .map((value) => Math.round(value / 51)),
      lacks,
    ]).toEqual([[5, 0, 0], []]);
  }
});

test('a drawing that repeats itself without end is cut off, and says so', async () => {
  const { lacks } = await draw('<svg><g id=a><use href=#a /><use href=#a /><rect width=1 height=1 x=-9 /></g></svg>');
  expect(lacks).toEqual(['a part of a drawing that is too deep or too large']);
});

test("SVG's patterns, markers and filters, and border images, are drawn", async () => {
  const { bytes, lacks } = await draw(`<svg width=90 height=40 style="float: left">
    <pattern id=p width=10 height=10 patternUnits=userSpaceOnUse><rect width=5 height=10 fill=red /></pattern>
    <marker id=m markerWidth=9 markerHeight=9 orient=auto><rect width=9 height=9 fill=blue /></marker>
    <filter id=f x=0 y=0 width=1 height=2><feFlood flood-color=lime /><feComposite in2=SourceAlpha operator=in /><feOffset dy=20 /></filter>
    <rect width=30 height=40 fill="url(#p)" /><path d="M50 0V20" marker-end="url(#m)" /><rect x=60 width=20 height=20 filter="url(#f)" />
    </svg><div style="float: left; width: 10px; height: 10px; border: 10px solid; border-image: linear-gradient(red 50%, blue 50%) 1">`);
  const { at } = readPng(bytes);
  const points = [22, 5, 27, 5, 45, 25, 70, 10, 70, 30, 95, 12, 95, 18];
  expect([lacks, points.flatMap((x, i) => (i % 2 ? [] : `${at(x, points[i + 1])}`)).join(' ')]).toEqual([
    [],
    '255,0,0 255,255,255 0,0,255 255,255,255 0,255,0 255,0,0 0,0,255',
  ]);
});

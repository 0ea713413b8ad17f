// Writes src/text/fonts.json from the Liberation fonts, whose metrics are those of Times, Arial and Courier.
// Usage: node scripts/measure-fonts.mjs FOLDER_OF_LIBERATION_FONTS
import fs from 'node:fs';
import path from 'node:path';
import { openSync } from 'fontkit';

const folder = process.argv[2];
if (!folder) throw new Error('give the folder that holds LiberationSans-Regular.ttf and its kin');
const KERNED = [...Array.from({ length: 95 }, (_, i) => String.fromCharCode(32 + i)), ...'‘’“”'];
const open = (family, style) => openSync(path.join(folder, `Liberation${family}-${style}.ttf`));
const codes = open('Sans', 'Regular').characterSet.filter((code) => code >= 32 && code < 0xffff);

function measure(font) {
  const advance = (code) => font.glyphForCodePoint(code).advanceWidth;
  const kerning = KERNED.flatMap((first) =>
    KERNED.flatMap((second) => {
      const [a, b] = [first.charCodeAt(0), second.charCodeAt(0)];
      const change = font.layout(first + second).advanceWidth - advance(a) - advance(b);
      return change === 0 ? [] : [a, b, change];
    }),
  );
  return {
    ascent: font.ascent,
    descent: -font.descent,
    lineGap: font.lineGap,
    xHeight: font.glyphForCodePoint(120).bbox.maxY,
    averageWidth: font['OS/2'].xAvgCharWidth,
    widest: font.bbox.width,
    missing: font.getGlyph(0).advanceWidth,
    advances: codes.map(advance).join(' '),
    kerning: kerning.join(' '),
  };
}

const faces = {};
for (const family of ['Serif', 'Sans', 'Mono']) {
  faces[family.toLowerCase()] = ['Regular', 'Bold', 'Italic', 'BoldItalic'].map((style) =>
    measure(open(family, style)),
  );
}
const data = { unitsPerEm: open('Sans', 'Regular').unitsPerEm, codes: codes.join(' '), faces };
fs.writeFileSync(new URL('../src/text/fonts.json', import.meta.url), `${JSON.stringify(data, null, 2)}\n`);

// The fonts that lb ships, which have the metrics that layout uses, and those of the system for all other characters.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { FONT_FOLDERS } from '../font-folders.js';
import { Typeface } from './typeface.js';

const FOLDERS = [...FONT_FOLDERS, path.join(os.homedir(), '.local/share/fonts')];
/** Fonts are read in this order, until one has the character. */
const PREFERRED = [
  /^DejaVuSans\./,
  /emoji/i,
  /^(NotoSansCJK|PingFang|msyh|Arial Unicode|segoeui\.|seguisym)/,
  /sans/i,
  /./,
];
const VARIANT = /bold|italic|oblique|light|thin|medium|black|condensed|narrow|^Liberation|^LastResort/i;

const builtIn = new Map<string, Typeface>();
const installed: Typeface[] = [];
let unread: string[] | undefined;

/** `name` is a face and a variant, such as `sans-0`. */
export function builtInTypeface(name: string): Typeface {
  const typeface = builtIn.get(name) ?? new Typeface(fs.readFileSync(new URL(`./${name}.ttf`, import.meta.url)));
  builtIn.set(name, typeface);
  return typeface;
}

function findFonts(): string[] {
  // The process of a page on V8 may not read the user's own folder.
  const mayRead = (folder: string) => process.permission?.has('fs.read', folder) !== false && fs.existsSync(folder);
  const rank = (file: string) => PREFERRED.findIndex((pattern) => pattern.test(path.basename(file)));
  return FOLDERS.filter(mayRead)
    .flatMap((folder) =>
      fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => path.join(folder, name)),
    )
    .filter((file) => /\.(ttf|otf|ttc)$/i.test(file) && !VARIANT.test(path.basename(file)) && fs.existsSync(file))
    .sort((a, b) => rank(a) - rank(b) || (a < b ? -1 : 1));
}

export function fallbackTypeface(code: number): Typeface | undefined {
  const known = [builtInTypeface('sans-0'), ...installed].find((typeface) => typeface.glyphOf(code));
  // A character for private use means nothing in another font.
  if (known || /\p{Co}/u.test(String.fromCodePoint(code))) return known;
  unread ??= findFonts();
  for (let file = unread.shift(); file; file = unread.shift()) {
    const typeface = new Typeface(fs.readFileSync(file));
    installed.push(typeface);
    if (typeface.glyphOf(code)) return typeface;
  }
  return undefined;
}

// Writes runs as the inside of an element. All that a file says goes through `escaped`.
import type { Document, Run } from './model.js';
import { NUMBER } from './structure/lines.js';

/** In ems. */
const WIDE_GAP = 2.5;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\u3000-\u303f\uff00-\uffef]/u;
/** Older fonts draw an accent as a character before its letter. */
const ACCENTS: Record<string, string> = { '¨': '\u0308', '´': '\u0301', '˜': '\u0303', ˆ: '\u0302', ˇ: '\u030c' };

export const escaped = (text: string): string =>
  text.toWellFormed().replace(/[&<>"]/g, (character) => ENTITIES[character]);

const cleaned = (text: string) =>
  text
    .replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize('NFKC'))
    .replace(/([¨´˜ˆˇ])([aeiouncszr])/gi, (_, accent, letter) => (letter + ACCENTS[accent]).normalize())
    .replace(/( ?\.){5,}/g, ' … ');

export class InlineWriter {
  /** The words that the file writes with a hyphen inside a line. */
  private readonly compounds = new Set<string>();

  constructor({ pages }: Document) {
    for (const { runs } of pages)
      for (const { text } of runs)
        if (text.includes('-'))
          for (const [word] of text.matchAll(/(?<!\p{L})\p{L}+-\p{L}+/gu)) this.compounds.add(word.toLowerCase());
  }

  /** `breaks` says whether a line was ended on purpose, rather than for want of room. */
  write(lines: readonly (readonly Run[])[], breaks: (index: number) => boolean = () => false): string {
    const pieces: { gap: string; text: string; run: Run; script?: string }[] = [];
    for (const [index, runs] of lines.entries()) {
      const main = runs.reduce((largest, run) => (run.size > largest.size ? run : largest), runs[0]);
      for (const [at, run] of runs.entries()) {
        const last = pieces.at(-1);
        const rise = (main.y - run.y) / main.size;
        const script = run.size > 0.9 * main.size || Math.abs(rise) < 0.1 ? undefined : rise > 0 ? 'sup' : 'sub';
        const space = last ? Math.max(run.left - last.run.right, last.run.left - run.right) / main.size : 0;
        let gap = last && ((run.isSpaced && !script) || space > 0.2) ? ' ' : '';
        // Columns that were not known for a table must still not run together.
        if (space > WIDE_GAP && !(at === 1 && NUMBER.test(last?.text ?? ''))) gap = ' | ';
        if (last && at === 0) gap = breaks(index - 1) ? '<br>' : this.joint(last, run.text);
        pieces.push({ gap, text: cleaned(run.text), run, script });
      }
    }
    const isAllBold = pieces.every(({ run }) => run.isBold);
    const open: string[] = [];
    let markup = '';
    const closeFrom = (depth: number) => open.splice(depth).reduce((all, tag) => `</${tag.split(' ')[0]}>${all}`, '');
    for (const { gap, text, run, script } of pieces) {
      const wanted = [run.href && `a href="${escaped(run.href)}"`, run.isBold && !isAllBold && 'b', script].filter(
        (tag) => !!tag,
      ) as string[];
      const differs = open.findIndex((tag, depth) => tag !== wanted[depth]);
      markup += closeFrom(differs < 0 ? open.length : differs) + gap;
      for (const tag of wanted.slice(open.length)) markup += `<${open[open.push(tag) - 1]}>`;
      markup += escaped(text);
    }
    return markup + closeFrom(0);
  }

  /** What goes between two lines of a paragraph. It takes off a hyphen that only the end of the line called for. */
  private joint(last: { text: string }, next: string): string {
    if (UNSPACED.test(last.text.slice(-1)) && UNSPACED.test(next[0])) return '';
    const [start] = /[\p{L}\p{N}]+[-\u00ad]$/u.exec(last.text.slice(-60)) ?? [];
    if (!start) return /\S[–—]$/.test(last.text.slice(-2)) ? '' : ' ';
    const [end] = /^\p{Ll}+/u.exec(next) ?? [];
    const isAddress = /[/@]\S*$/.test(last.text.slice(-200));
    if (end && /\p{L}{2}.$/u.test(start) && !isAddress && !this.compounds.has((start + end).toLowerCase()))
      last.text = last.text.slice(0, -1);
    return '';
  }
}

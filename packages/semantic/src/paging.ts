/** Marks the rest of a line that was too long for one page, so that it cannot pass for a line of its own. */
const CONTINUATION = '… ';

function costOf(unit: number): number {
  const isLetter = (unit | 0x20) >= 0x61 && (unit | 0x20) <= 0x7a;
  return isLetter || unit === 0x20 ? 0.25 : unit < 0x80 ? 0.75 : 1;
}

/** Needs no model's vocabulary, and errs a little high on outlines. Digits and punctuation cost more than letters. */
export function estimateTokens(text: string): number {
  let cost = 0;
  for (let index = 0; index < text.length; index++) cost += costOf(text.charCodeAt(index));
  return Math.ceil(cost);
}

function* splitLine(line: string, maxTokens: number): Generator<string> {
  let [start, cost] = [0, 0];
  for (let index = 0; index < line.length; index++) {
    const unit = line.charCodeAt(index);
    cost += costOf(unit);
    const isInsidePair = unit >= 0xdc00 && unit <= 0xdfff;
    if (cost <= maxTokens - 4 || index === start || isInsidePair) continue;
    yield (start > 0 ? CONTINUATION : '') + line.slice(start, index);
    [start, cost] = [index, costOf(unit)];
  }
  yield (start > 0 ? CONTINUATION : '') + line.slice(start);
}

/** Cuts text into pages of at most `maxTokens`, between lines where it can. There is always at least one. */
export function paginate(text: string, maxTokens: number): string[] {
  const pages: string[][] = [[]];
  let used = 0;
  for (const line of text.split('\n')) {
    for (const part of splitLine(line, maxTokens)) {
      const cost = estimateTokens(`${part}\n`);
      if (used > 0 && used + cost > maxTokens) {
        pages.push([]);
        used = 0;
      }
      pages[pages.length - 1].push(part);
      used += cost;
    }
  }
  return pages.map((lines) => lines.join('\n'));
}

const [WIDTH, LABEL, BAR, ROW, GAP] = [760, 190, 200, 20, 30];

const text = (x, y, words, more = '') => `<text x="${x}" y="${y}" ${more}>${words}</text>`;

/** Draws each case as bars of time and of memory, with the longest bar of each kind at full length. */
export function chartOf(cases) {
  const parts = [];
  let y = 0;
  for (const [title, rows] of Object.entries(cases)) {
    y += GAP;
    parts.push(text(10, y, title, 'font-weight="bold"'));
    const largest = (key) => Math.max(...Object.values(rows).map((row) => row[key]));
    for (const [side, row] of Object.entries(rows)) {
      y += ROW;
      parts.push(text(10, y, side));
      for (const [column, key] of ['ms', 'MB'].entries()) {
        const [x, length] = [LABEL + column * (BAR + 85), Math.max(1, Math.round((BAR * row[key]) / largest(key)))];
        parts.push(
          `<rect x="${x}" y="${y - 12}" width="${length}" height="14" fill="${side.startsWith('lb') ? '#1a7f5a' : '#9aa0a6'}"/>`,
        );
        parts.push(text(x + length + 6, y, `${row[key].toLocaleString('en')} ${key}`));
      }
    }
  }
  const size = `width="${WIDTH}" height="${y + ROW}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13" role="img">
<title>Time and peak memory of lb and others; shorter is better</title>
<rect ${size} fill="#fff"/>
${parts.join('\n')}
</svg>
`;
}

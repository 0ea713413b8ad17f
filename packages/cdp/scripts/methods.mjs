// Writes the tables of methods into docs/cdp.md, from the handlers that the server has.
import fs from 'node:fs';
import path from 'node:path';

const source = path.join(import.meta.dirname, '../src');
const manual = path.join(import.meta.dirname, '../../../docs/cdp.md');
const MARK = '<!-- The rest is written by packages/cdp/scripts/methods.mjs. -->\n\n';

/** Handlers are keyed by their method, at the top level of a domain's table. */
function implemented() {
  const files = ['domains', 'agent/domains'].flatMap((folder) =>
    fs.readdirSync(path.join(source, folder)).map((name) => path.join(source, folder, name)),
  );
  return files.flatMap((file) =>
    [...fs.readFileSync(file, 'utf8').matchAll(/^ {2}(?:async )?'([A-Z]\w+\.\w+)'[(:]/gm)].map(([, method]) => method),
  );
}

const table = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join('');

export async function methodTables() {
  const { transform } = await import('esbuild');
  const { code } = await transform(fs.readFileSync(path.join(source, 'protocol/coverage.ts'), 'utf8'), {
    loader: 'ts',
  });
  const { ACCEPTED, REFUSED } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const methods = [...new Set(implemented())].sort().map((method) => method.split('.'));
  const domains = [...new Set(methods.map(([domain]) => domain))];
  const byReason = (rows) => rows.map(([reason, list]) => [reason, list.join(', ')]);
  return [
    table(
      ['Domain', 'Carried out'],
      domains.map((domain) => [domain, methods.flatMap(([of, name]) => (of === domain ? name : [])).join(', ')]),
    ),
    table(['Accepted, because', 'Methods'], byReason(ACCEPTED)),
    table(['Refused, with this error', 'Methods'], byReason(REFUSED)),
  ].join('\n');
}

if (process.argv[1] === import.meta.filename) {
  fs.writeFileSync(manual, fs.readFileSync(manual, 'utf8').split(MARK)[0] + MARK + (await methodTables()));
}

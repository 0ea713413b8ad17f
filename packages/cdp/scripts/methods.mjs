// Writes the lists of methods into docs/cdp.md, from the handlers that the server has.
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

const list = (title, rows) =>
  `### ${title}\n\n${rows.map(([head, methods]) => `- **${head}:** ${methods}\n`).join('')}`;

export async function methodLists() {
  const { transform } = await import('esbuild');
  const { code } = await transform(fs.readFileSync(path.join(source, 'protocol/coverage.ts'), 'utf8'), {
    loader: 'ts',
  });
  const { ACCEPTED, REFUSED } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const methods = [...new Set(implemented())].sort().map((method) => method.split('.'));
  const domains = [...new Set(methods.map(([domain]) => domain))];
  const byReason = (rows) => rows.map(([reason, list]) => [reason, list.join(', ')]);
  return [
    list(
      'Carried out',
      domains.map((domain) => [domain, methods.flatMap(([of, name]) => (of === domain ? name : [])).join(', ')]),
    ),
    list('Accepted, and why nothing is done', byReason(ACCEPTED)),
    list('Refused, with this error', byReason(REFUSED)),
  ].join('\n');
}

if (process.argv[1] === import.meta.filename) {
  fs.writeFileSync(manual, fs.readFileSync(manual, 'utf8').split(MARK)[0] + MARK + (await methodLists()));
}

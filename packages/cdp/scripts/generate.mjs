// Writes the protocol's description, less its prose, for checking parameters and for /json/protocol.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

const require = createRequire(import.meta.url);
const [browser, js] = ['browser', 'js'].map((part) => require(`devtools-protocol/json/${part}_protocol.json`));
const withoutProse = (key, value) => (key === 'description' && typeof value === 'string' ? undefined : value);
const domains = [...browser.domains, ...js.domains].map((domain) => [
  domain.domain,
  JSON.stringify(domain, withoutProse),
]);

const folder = path.join(import.meta.dirname, '../src/generated');
fs.mkdirSync(folder, { recursive: true });
fs.writeFileSync(
  path.join(folder, 'protocol.ts'),
  `/** Each domain as JSON, so that only those in use are parsed. */
export const DOMAINS: ReadonlyMap<string, string> = new Map(${JSON.stringify(domains)});\n`,
);

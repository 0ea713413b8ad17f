// Images are made at build time and fit only the wasm that made them, so that very file is shipped.
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { noticeOf, writeNotices } from '../../../scripts/notices.mjs';

const source = new URL(import.meta.resolve('quickjs-wasi/quickjs.wasm'));
fs.copyFileSync(source, new URL('../dist/quickjs.wasm', import.meta.url));

// The package's licence names only the authors of its wrapper. The engine's are under the same terms.
const wrapper = noticeOf(fileURLToPath(new URL('.', source)));
const engine = `QuickJS, as quickjs-ng (MIT)

Copyright (c) 2017-2026 Fabrice Bellard
Copyright (c) 2017-2024 Charlie Gordon
Copyright (c) 2023-2026 Ben Noordhuis
Copyright (c) 2023-2026 Saúl Ibarra Corretgé

${wrapper.slice(wrapper.indexOf('Permission is'))}

Its Unicode tables are Copyright © 1991-2026 Unicode, Inc., under the terms at https://spdx.org/licenses/Unicode-3.0.html`;
writeNotices(fileURLToPath(new URL('../dist', import.meta.url)), [wrapper, engine]);

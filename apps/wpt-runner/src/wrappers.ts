// The pages and scripts that WPT's own server makes up around tests that are only a script.
import path from 'node:path';
import { metaOf } from './discover.js';

const HARNESS =
  '<script src="/resources/testharness.js"></script><script src="/resources/testharnessreport.js"></script>';

/** Stands in for the file that WPT leaves to each browser's runner. */
export const REPORTER = `setup({ output: false });
Object.defineProperty(self, 'wptOutcome', { value: new Promise((resolve) => add_completion_callback((tests, harness) => {
  const plain = ({ name, status, message }) => ({ name, status, message });
  resolve({ harness: plain(harness), subtests: tests.map(plain) });
})) });`;

const describeGlobal = (isWindow: boolean) =>
  `self.GLOBAL = { isWindow: () => ${isWindow}, isWorker: () => ${!isWindow}, isShadowRealm: () => false };`;

function head(source: string): string {
  const timeout = metaOf(source, 'timeout').includes('long') ? '<meta name="timeout" content="long">' : '';
  const titles = metaOf(source, 'title').map((title) => `<title>${title.replaceAll('<', '&lt;')}</title>`);
  return `<!doctype html><meta charset="utf-8">${timeout}${titles.join('')}${HARNESS}`;
}

function windowPage(source: string, name: string): string {
  const tag = (url: string) => `<script src="${url}"></script>`;
  const helpers = metaOf(source, 'script').map(tag).join('');
  return `${head(source)}<script>${describeGlobal(true)}</script>${helpers}<div id="log"></div>${tag(name)}`;
}

/** `start` gives the code that makes a worker from the code for its script's URL. */
const pageFor = (start: (url: string) => string) => (source: string, name: string) => {
  const url = `${JSON.stringify(name.replace(/\.any\.js$/, '.any.worker.js'))} + location.search`;
  return `${head(source)}<script>(async () => fetch_tests_from_worker(${start(url)}))();</script>`;
};

const workerPage = pageFor((url) => `new Worker(${url})`);
const sharedWorkerPage = pageFor((url) => `new SharedWorker(${url})`);
const serviceWorkerPage = pageFor(
  (url) => `(await navigator.serviceWorker.register(${url}, { scope: 'does/not/exist' })).installing`,
);

function workerScript(source: string, name: string): string {
  const scripts = JSON.stringify(['/resources/testharness.js', ...metaOf(source, 'script'), name]);
  return `${describeGlobal(false)} self.META_TITLE = ${JSON.stringify(metaOf(source, 'title')[0])}; importScripts(...${scripts}); done();`;
}

/** The end of a made-up file's name, the end of the name of the script that it runs, and how it is made. */
const WRAPPERS = [
  ['.any.worker.html', '.any.js', workerPage],
  ['.any.sharedworker.html', '.any.js', sharedWorkerPage],
  ['.any.serviceworker.html', '.any.js', serviceWorkerPage],
  ['.any.worker.js', '.any.js', workerScript],
  ['.any.html', '.any.js', windowPage],
  ['.window.html', '.window.js', windowPage],
  ['.worker.html', '.worker.js', workerPage],
] as const;

export function wrapperFor(file: string, read: (file: string) => Buffer | undefined): Buffer | undefined {
  const [ending, scriptEnding, wrap] = WRAPPERS.find(([each]) => file.endsWith(each)) ?? [];
  if (!ending || !wrap) return undefined;
  const script = file.slice(0, -ending.length) + scriptEnding;
  const source = read(script);
  return source && Buffer.from(wrap(source.toString(), path.basename(script)));
}

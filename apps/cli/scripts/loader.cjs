// Runs a bundle with the compiled code that the build saved for it. V8 ignores a cache from another version of itself,
// or one made under other flags, as those of a V8 page process are.
const fs = require('node:fs');
const nodeModule = require('node:module');
const { join } = require('node:path');
const { Script } = require('node:vm');

const isWarmingUp = process.env.LB_SAVE_CODE_CACHE === __dirname;
const isForV8 = isWarmingUp ? process.env.LB_SAVE_FOR_V8 : process.permission;
/** Built-in modules that take milliseconds to load, and that most runs use late or never. */
const DEFERRED = new Set(
  ['child_process', 'crypto', 'dns/promises', 'fs/promises', 'os', 'stream/consumers', 'v8', 'zlib'].map(
    (name) => `node:${name}`,
  ),
);

const loaded = new Map();

function requireWhenUsed(specifier) {
  const forward = (trap) => (_target, key) => Reflect[trap](require(specifier), key);
  const describe = (_target, key) => ({
    ...Reflect.getOwnPropertyDescriptor(require(specifier), key),
    configurable: true,
  });
  return new Proxy(
    {},
    { get: forward('get'), has: forward('has'), ownKeys: forward('ownKeys'), getOwnPropertyDescriptor: describe },
  );
}

const bundleOf = (specifier) => `library-${specifier.replace(/\W+/g, '-')}`;
const fileOf = (name) => join(__dirname, `${name}.bundle.js`);

/** The `require` of bundles. A library that has been given a bundle of its own comes from there. */
function requireInBundle(specifier) {
  if (specifier === '#import-module') return { importModule: (url) => import(url) };
  if (specifier === 'node:module') return Object.assign(Object.create(nodeModule), { createRequire });
  if (DEFERRED.has(specifier)) return requireWhenUsed(specifier);
  if (nodeModule.isBuiltin(specifier)) return require(specifier);
  const name = bundleOf(specifier);
  return loaded.has(name) || fs.existsSync(fileOf(name)) ? load(name) : require(specifier);
}

function createRequire(from) {
  if (!`${from}`.endsWith('.bundle.js')) return nodeModule.createRequire(from);
  return (specifier) => (nodeModule.isBuiltin(specifier) ? require(specifier) : requireInBundle(specifier));
}

/**
 * Left alone, V8 lets a heap grow to four times what is in use. And Node 20's has no middle tier, so it would spend up
 * to half of a run optimising lb, which has a lot of code that is warm and little that is hot.
 *
 * Other flags rule out Node's own caches, so this waits until a worker has started. Only a flag that a compilation reads
 * once can be set by then: a change to `--max-inlined-bytecode-size` aborts V8.
 */
function tuneV8() {
  if (process.permission || (isWarmingUp && !process.env.LB_SAVE_TUNED)) return;
  const { setFlagsFromString } = require('node:v8');
  setFlagsFromString('--heap-growing-percent=70 --wasm-tiering-budget=20000000');
  // A session is idle between commands, and optimises then at no cost.
  if (process.versions.v8.startsWith('11.') && !loaded.has('session-server'))
    setFlagsFromString('--interrupt-budget=250000 --max-inlined-bytecode-size-cumulative=100');
}

function saveWhenDone(script, cache) {
  const save = () => fs.writeFileSync(cache, script.createCachedData());
  // A worker that is ended gets no exit event, so it saves whenever it is about to answer a call.
  const { parentPort } = require('node:worker_threads');
  const post = parentPort?.postMessage.bind(parentPort);
  const isAnswer = ({ kind, message }) => kind === 'result' || message?.kind === 'reply';
  if (post) parentPort.postMessage = (message) => post((isAnswer(message) && save()) || message);
  else process.on('exit', save);
}

function load(name) {
  if (loaded.has(name)) return loaded.get(name);
  // A process that imports the API is not lb's to tune.
  if (!isForV8 && /^(cli|as-chrome|session-server|command-.*)$/.test(name)) {
    process.once('worker', (worker) => worker.once('message', () => setImmediate(tuneV8)));
  }
  const filename = fileOf(name);
  const cache = join(__dirname, `${name}${isForV8 ? '.v8' : ''}.cache`);
  const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
  const script = new Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
  const needsCache = !cachedData || script.cachedDataRejected;
  if (isWarmingUp && needsCache && (!isForV8 || name === 'worker')) saveWhenDone(script, cache);
  const bundle = { exports: {} };
  const url = require('node:url').pathToFileURL(filename).href;
  script.runInThisContext()(bundle, requireInBundle, url);
  loaded.set(name, bundle.exports);
  return bundle.exports;
}

module.exports = { bundleOf, load };

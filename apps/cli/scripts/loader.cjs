// Runs a bundle with the compiled code that the build saved for it. V8 ignores a cache from another version of itself.
const fs = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const loaded = new Map();

module.exports = function load(name) {
  if (loaded.has(name)) return loaded.get(name);
  const filename = join(__dirname, `${name}.bundle.js`);
  const cache = join(__dirname, `${name}.cache`);
  const isWarmingUp = process.env.LB_SAVE_CODE_CACHE === __dirname;
  const cachedData = !isWarmingUp && fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
  const script = new Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
  if (isWarmingUp) {
    const save = () => fs.writeFileSync(cache, script.createCachedData());
    // A worker that is ended gets no exit event, so it saves whenever it is about to answer a call.
    const { parentPort } = require('node:worker_threads');
    const post = parentPort?.postMessage.bind(parentPort);
    if (post) parentPort.postMessage = (message) => post((message.kind === 'result' && save()) || message);
    else process.on('exit', save);
  }
  const bundle = { exports: {} };
  const url = require('node:url').pathToFileURL(filename).href;
  script.runInThisContext()(bundle, require, load, url, (specifier) => import(specifier));
  loaded.set(name, bundle.exports);
  return bundle.exports;
};

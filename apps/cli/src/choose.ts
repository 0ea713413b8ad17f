// Loads the one bundle that a command line needs.
import { isVerb } from './session/verb-names.js';

/** The bundler sets it. */
declare const LB_COMMANDS: readonly string[];

const { load }: { load(bundle: string): void } = require('./loader.js');
const args = process.argv.slice(2);

const isChrome =
  'lbIsChrome' in globalThis || args.some((arg) => /^--?(remote-debugging-|headless|product-version)/.test(arg));

if (isChrome && !LB_COMMANDS.includes(args[0])) load('as-chrome');
else if (LB_COMMANDS.includes(args[0])) load(`command-${args[0]}`);
else load(isVerb(args[0]) || args.some((arg) => /^--session(=|$)/.test(arg)) ? 'session-client' : 'cli');

import { runAsChrome } from '@lb/serve';
import { NETWORK_FLAGS, NETWORK_HELP, parseNetwork } from './network-flags.js';
import { runCommand } from './run-command.js';

/** The bundler sets it. */
declare const LB_VERSION: string;

const shared = { flags: NETWORK_FLAGS, help: NETWORK_HELP, parse: parseNetwork };
runCommand(() => runAsChrome(process.argv.slice(2), shared, LB_VERSION));

import { runAsChrome } from '@lb/serve';
import { runCommand } from './run-command.js';

/** The bundler sets it. */
declare const LB_VERSION: string;

runCommand(() => runAsChrome(process.argv.slice(2), LB_VERSION));

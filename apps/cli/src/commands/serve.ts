import { runServe } from '@lb/serve';
import { runCommand } from '../run-command.js';

runCommand(() => runServe(process.argv.slice(3)));

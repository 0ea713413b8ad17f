import { serve } from '@lb/cdp';
import { HELP, parseArguments, type SharedFlags } from './arguments.js';
import { announce, serveUntilStopped } from './lifetime.js';

export { runAsChrome } from './chrome/run.js';

/** Serves until a signal or a client says to stop. */
export async function runServe<Values>(args: string[], network: SharedFlags<Values>): Promise<void> {
  const options = parseArguments(args, network);
  if (options === 'help') {
    process.stdout.write(`${HELP}\nThe network\n${network.help}\n`);
    return;
  }
  const server = await serve(options);
  const stopped = serveUntilStopped(server);
  announce(server);
  await stopped;
}

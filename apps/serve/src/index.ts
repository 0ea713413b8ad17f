import { serve } from '@lb/cdp';
import { HELP, parseArguments } from './arguments.js';
import { announce, serveUntilStopped } from './lifetime.js';

export { runAsChrome } from './chrome/run.js';

/** Serves until a signal or a client says to stop. */
export async function runServe(args: string[]): Promise<void> {
  const options = parseArguments(args);
  if (options === 'help') {
    process.stdout.write(HELP);
    return;
  }
  const server = await serve(options);
  const stopped = serveUntilStopped(server);
  announce(server);
  await stopped;
}

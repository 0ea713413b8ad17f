import { drained, tell } from './terminal.js';

const MISUSE = /^(USAGE|BAD_(OPTION|SELECTOR|PROXY|PLUGIN|URL)|ERR_PARSE_ARGS_\w+)$/;

async function exitCodeOf(command: () => Promise<void>): Promise<number> {
  try {
    await command();
    return 0;
  } catch (error) {
    const { code, message } = Object(error) as { code?: unknown; message: string };
    tell(typeof code === 'string' ? message : `internal error: ${error}`);
    return MISUSE.test(String(code)) ? 2 : 1;
  }
}

/** Runs a command as the whole of this process. An error with a `code` is one that the user can act on. */
export function runCommand(command: () => Promise<void>): void {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') tell(`cannot write the output: ${error.message}`);
    process.exit(error.code === 'EPIPE' ? 0 : 1);
  });
  // With standard error gone there is nobody to tell, and the output may still be wanted.
  process.stderr.on('error', () => undefined);

  void exitCodeOf(command).then(async (code) => {
    await Promise.all([drained(process.stdout), drained(process.stderr)]);
    // Exiting is quicker than closing each socket and thread in turn.
    setImmediate(() => process.exit(code));
  });
}

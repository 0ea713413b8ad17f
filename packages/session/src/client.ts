// Passes a command line to its session's process, which it starts if need be. The other side does all the parsing.
import { failure, linesOf, type Request, type Response } from './protocol.js';
import { connect, socketOf } from './socket.js';

export { openSessions } from './socket.js';

export interface Errand {
  readonly session: string;
  readonly args: string[];
  /** A session of another version takes only `close`. */
  readonly version: string;
  /** A script that calls `serveSession` with the file that is its argument. */
  readonly daemon: string;
  /** These hear the lines for standard output and for standard error. */
  print(output: string): void;
  tell(message: string): void;
}

async function start(daemon: string, file: string): Promise<void> {
  const { spawn } = await import('node:child_process');
  const child = spawn(process.execPath, [daemon, file], {
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  // It says when it is listening, or exits if another has got there first.
  await new Promise((resolve, reject) => child.on('message', resolve).on('exit', resolve).on('error', reject));
  if (child.connected) child.disconnect();
  child.unref();
}

export async function sendToSession({ session, args, version, daemon, print, tell }: Errand): Promise<void> {
  const file = socketOf(session);
  let socket = await connect(file);
  if (!socket) await start(daemon, file);
  socket ??= await connect(file);
  if (!socket) throw failure('SESSION', `the session '${session}' did not start`);
  socket.write(`${JSON.stringify({ version, cwd: process.cwd(), args } satisfies Request)}\n`);
  try {
    for await (const response of linesOf<Response>(socket)) {
      if ('print' in response) print(response.print);
      else if ('tell' in response) tell(response.tell);
      else if (response.error) throw failure(response.error.code, response.error.message);
      else return;
    }
  } finally {
    socket.destroy();
  }
  throw failure('SESSION', `the session '${session}' ended before it answered`);
}

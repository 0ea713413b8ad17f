// Passes a command line to its session's process, which it starts if need be. The other side does all the parsing.

import { fileURLToPath } from 'node:url';
import { toJsonLine } from '@lb/monitor';
import { runCommand } from '../run-command.js';
import { print, tell } from '../terminal.js';
import { connect, failure, linesOf, type Request, type Response, socketOf } from './socket.js';

/** The bundler sets it. */
declare const LB_VERSION: string;

const HELP = `Usage: lb VERB [arguments] [--session NAME] [--json]

Works a browser that stays open between commands. A target is a ref such as e7, a line of the outline or its
start, such as 'button "Save"', or a CSS selector.

  open URL             start the session if need be, and show the page
  back
  snapshot [TARGET]    the outline; --interactive, --depth N, --page N
  find TEXT            the parts of the outline that hold it
  click TARGET
  dblclick TARGET
  hover TARGET
  drag TARGET TO
  fill TARGET TEXT     replace a field's text; --submit presses Enter
  type TEXT            type at the caret; --submit too
  select TARGET OPTION...
  press KEY [TARGET]
  upload TARGET FILE...  to a file input, or what opens a chooser; open the session with --upload-dir
  get WHAT [TARGET]    url, title, text, markdown, article, html, value, tables, lists, forms, links or headings; or attr TARGET NAME
  wait                 with --text T, --gone T, --url GLOB, a CSS selector or a number of seconds
  evaluate JS
  call TOOL [JSON]     any tool of lb tools
  close                end the session

  --session NAME       default: LB_SESSION, or default
  --json               print {"ok", "output"} or {"ok", "error"}
  --idle SEC           end the session after this long without a command (default 600)

The command that starts a session also takes the options of lb mcp --help. A session that has idled out
comes back with them, but for --header, --http-credentials and --record, and without its tabs and cookies.`;

async function start(file: string): Promise<void> {
  const { spawn } = await import('node:child_process');
  const server = fileURLToPath(new URL('./session-server.js', import.meta.url));
  const child = spawn(process.execPath, [server, file], {
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  // It says when it is listening, or exits if another has got there first.
  await new Promise((resolve, reject) => child.on('message', resolve).on('exit', resolve).on('error', reject));
}

async function send(args: string[]): Promise<void> {
  const at = args.findLastIndex((arg) => /^--session(=|$)/.test(arg));
  const name =
    at < 0 ? process.env.LB_SESSION || 'default' : args[at].slice('--session='.length) || (args[at + 1] ?? '');
  const file = socketOf(name);
  let socket = await connect(file);
  if (!socket) await start(file);
  socket ??= await connect(file);
  if (!socket) throw failure('SESSION', `the session '${name}' did not start`);
  socket.write(`${JSON.stringify({ version: LB_VERSION, cwd: process.cwd(), args } satisfies Request)}\n`);
  for await (const response of linesOf<Response>(socket)) {
    if ('print' in response) print(response.print);
    else if ('tell' in response) tell(response.tell);
    else if (response.error) throw failure(response.error.code, response.error.message);
    else return;
  }
  throw failure('SESSION', `the session '${name}' ended before it answered`);
}

runCommand(async () => {
  const args = process.argv.slice(2);
  if (args.includes('--help') || args.includes('-h')) return print(HELP);
  try {
    await send(args);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (args.includes('--json')) print(toJsonLine({ ok: false, error: { code, message } }));
    throw error;
  }
});

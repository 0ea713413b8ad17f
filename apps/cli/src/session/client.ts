import { fileURLToPath } from 'node:url';
import { toJsonLine } from '@lb/monitor';
import { sendToSession } from '@lb/session/client';
import { runCommand } from '../run-command.js';
import { print, tell } from '../terminal.js';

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

function send(args: string[]): Promise<void> {
  const at = args.findLastIndex((arg) => /^--session(=|$)/.test(arg));
  const session =
    at < 0 ? process.env.LB_SESSION || 'default' : args[at].slice('--session='.length) || (args[at + 1] ?? '');
  const daemon = fileURLToPath(new URL('./session-server.js', import.meta.url));
  return sendToSession({ session, args, version: LB_VERSION, daemon, print, tell });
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

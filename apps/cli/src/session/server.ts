// What a command line means to a session's background process.
import { tokenize, usageError } from '@lb/flags';
import { toJsonLine } from '@lb/monitor';
import { type Command, SESSION_FLAGS, type Session, serveSession } from '@lb/session';
import { parseRun, READ_FLAGS, type Run } from '../arguments.js';
import { endSignal } from '../ending.js';
import { parseTools, TOOL_FLAGS } from '../tool-flags.js';
import { readPage, urlOf } from '../visit.js';
import { isVerb } from './verb-names.js';
import { callOf, VERB_FLAGS } from './verbs.js';

/** The bundler sets it. */
declare const LB_VERSION: string;

/** A plain `lb URL` gets a page of its own, so these are its own too, and no part of the session. */
const PAGE_FLAGS = ['viewport', 'timeout', 'heap', 'no-js', 'no-external', 'no-layout', 'load-assets'] as const;
const FLAGS = { ...TOOL_FLAGS, ...SESSION_FLAGS } as const;

async function read(command: Command, session: Session): Promise<void> {
  const { args, say, signal } = command;
  const { values, positionals } = tokenize(args, { ...FLAGS, ...READ_FLAGS });
  if (values.version) return say({ print: LB_VERSION });
  const run = parseRun({ values, positionals }) as Run;
  if (run.kind === 'batch') throw usageError('--batch does not go with --session');
  const url = urlOf(run);
  const shared = { ...values, ...Object.fromEntries(PAGE_FLAGS.map((name) => [name, undefined])) };
  const { viewport, timeout, totalTimeout, heapMb, scripts, external, layout } = run.launch;
  const page = await (await session.toolsFor(shared, url, command).context()).newPage({
    viewport,
    timeout,
    totalTimeout,
    heapMb,
    trace: !!run.task.trace,
    scripts: scripts && undefined,
    external: external && undefined,
    layout: layout && undefined,
  });
  // The end of this function reports a failure to close.
  signal.addEventListener('abort', () => page.close().catch(() => undefined));
  try {
    signal.throwIfAborted();
    await readPage(
      page,
      url,
      run,
      (print) => say({ print }),
      (tell) => say({ tell }),
    );
  } finally {
    await page.close();
  }
}

async function callVerb(command: Command, session: Session): Promise<void> {
  const { values, positionals } = tokenize(command.args, { ...FLAGS, ...VERB_FLAGS });
  const { text: output, image } = await session.call(...callOf(positionals, values), values, command);
  command.say({ print: values.json ? toJsonLine({ ok: true, output, image }) : output });
}

serveSession({
  file: process.argv[2],
  version: LB_VERSION,
  toolFlags: { flags: TOOL_FLAGS, parse: parseTools },
  obey: (command, session) => (isVerb(command.args[0]) ? callVerb : read)(command, session),
  signal: endSignal(),
}).then(
  () => process.exit(),
  () => process.exit(1),
);

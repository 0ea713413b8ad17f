// The background process of one session.

import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { LbError } from '@lb/core';
import { toJsonLine } from '@lb/monitor';
import type { Tools } from '@lb/tools';
import { parseRun, READ_FLAGS, type Run } from '../arguments.js';
import { endSignal } from '../ending.js';
import { tokenize, usageError } from '../flags.js';
import { readPage, urlOf } from '../visit.js';
import { idleSeconds, OpenSession, SESSION_FLAGS, type Values } from './open-session.js';
import { describeLoss, findRemains } from './remains.js';
import { connect, linesOf, type Request, type Response } from './socket.js';
import { isVerb } from './verb-names.js';
import { callOf, VERB_FLAGS } from './verbs.js';

/** The bundler sets it. */
declare const LB_VERSION: string;

/** A plain `lb URL` gets a page of its own, so these are its own too, and no part of the session. */
const PAGE_FLAGS = ['viewport', 'timeout', 'heap', 'no-js', 'no-external', 'no-layout', 'load-assets'] as const;

type Say = (response: Response) => void;

const [file] = process.argv.slice(2);
const remainsFile = `${file}.json`;
let session: OpenSession | undefined;
let idle: NodeJS.Timeout | undefined;
let clients = 0;
let isEnding = false;

/** The first command sets the session up. */
function toolsFor(values: Values, url: unknown, say: Say): Tools {
  session ??= new OpenSession(remainsFile, values, url, (loss) => say({ tell: `warning: ${loss}` }));
  session.admit(values, url);
  return session.tools;
}

async function read(args: string[], say: Say, signal: AbortSignal): Promise<void> {
  const { values, positionals } = tokenize(args, { ...SESSION_FLAGS, ...READ_FLAGS });
  if (values.version) return say({ print: LB_VERSION });
  const run = parseRun({ values, positionals }) as Run;
  if (run.kind === 'batch') throw usageError('--batch does not go with --session');
  const url = urlOf(run);
  const shared = { ...values, ...Object.fromEntries(PAGE_FLAGS.map((name) => [name, undefined])) };
  const { viewport, timeout, totalTimeout, heapMb, scripts, external, layout } = run.launch;
  const page = await (await toolsFor(shared, url, say).context()).newPage({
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

async function obey(args: string[], say: Say, signal: AbortSignal): Promise<void> {
  const { values, positionals } = tokenize(args, { ...SESSION_FLAGS, ...VERB_FLAGS });
  const [tool, input] = callOf(positionals, values);
  const closes = tool === 'browser_close';
  if (closes && !session) fs.rmSync(remainsFile, { force: true });
  if (!session && !closes && !/^browser_(navigate|tabs)$/.test(tool)) {
    const remains = findRemains(remainsFile);
    throw new LbError(
      'NO_PAGE',
      `${remains ? describeLoss(remains, {}) : 'the session is not open'}; start it with lb open URL`,
    );
  }
  const tools = toolsFor(values, Object(input).url, say);
  const { text: output, isError, image } = await tools.call(tool, input, closes ? {} : { signal });
  if (closes) {
    await tools.close().finally(() => {
      session = undefined;
      fs.rmSync(remainsFile, { force: true });
    });
  }
  const [, code, message] = /^(\w+): (.*)/s.exec(output) ?? [];
  if (isError) throw new LbError(code === 'BAD_INPUT' ? 'USAGE' : code, message);
  say({ print: values.json ? toJsonLine({ ok: true, output, image }) : output });
}

async function answer(socket: net.Socket): Promise<void> {
  const say: Say = (response) => void socket.write(`${JSON.stringify(response)}\n`);
  let error: { code: string; message: string } | undefined;
  try {
    const { value } = await linesOf<Request>(socket).next();
    if (!value) return;
    const { version, cwd, args } = value as Request;
    const gone = new AbortController();
    socket.on('close', () => gone.abort());
    if (version !== LB_VERSION && args[0] !== 'close')
      throw new LbError('SESSION', `the session runs lb ${LB_VERSION}; end it with lb close`);
    // Paths are resolved before the first await, so that commands which overlap do not mix them up.
    process.chdir(cwd);
    await (isVerb(args[0]) ? obey : read)(args, say, gone.signal);
  } catch (thrown) {
    const { code = 'INTERNAL', message } = thrown as NodeJS.ErrnoException;
    error = { code, message };
  }
  // The next command must not find a session that is on its way out.
  if (!session && clients === 1) stopListening();
  say({ end: true, error });
}

const server = net.createServer((socket) => {
  clients++;
  // A client that has gone needs no answer.
  socket.on('error', () => socket.destroy());
  void answer(socket).finally(() =>
    socket.end(() => {
      clearTimeout(idle);
      if (--clients === 0) endWhenIdle(server.listening ? idleSeconds(session?.values) : 0);
    }),
  );
});

function stopListening(): void {
  if (server.listening) fs.rmSync(file, { force: true });
  server.close();
}

function endWhenIdle(seconds: number): void {
  idle = setTimeout(() => clients === 0 && end(`ended after ${seconds} idle seconds`), 1000 * seconds);
}

/** Nobody is there to hear how it went, so the next command is told. */
async function end(fate: string): Promise<void> {
  if (isEnding) return;
  isEnding = true;
  const closed = session?.tools
    .close()
    .catch(({ message }) => fs.existsSync(file) || session?.note(`${fate} (${message})`));
  try {
    session?.note(fate);
  } finally {
    stopListening();
    await closed;
    process.exit();
  }
}

/** The socket is made under another name and linked into place, so that of two that start at once, one wins. */
async function listen(): Promise<void> {
  const draft = `${file}.${process.pid}`;
  await once(server.listen(draft), 'listening');
  try {
    fs.chmodSync(draft, 0o600);
    if (fs.existsSync(file) && !(await connect(file))?.destroy()) fs.rmSync(file, { force: true });
    fs.linkSync(draft, file);
  } finally {
    fs.rmSync(draft);
  }
  endWhenIdle(30);
  endSignal().addEventListener('abort', () => end('was stopped by a signal'));
  process.send?.('listening');
}

listen().catch(() => process.exit(1));

// The background process of one session.
import fs from 'node:fs';
import net from 'node:net';
import type { ToolFlags } from './open-session.js';
import { failure, linesOf, type Request, type Response } from './protocol.js';
import { type Command, Session } from './session.js';
import { listen } from './socket.js';

export interface DaemonOptions {
  /** The argument that the client started this process with. */
  readonly file: string;
  readonly version: string;
  readonly toolFlags: ToolFlags;
  /** Carries out a command line, in its client's working folder until the first `await`. */
  obey(command: Command, session: Session): Promise<void>;
  /** Asks the session to end. */
  readonly signal: AbortSignal;
}

const FIRST_COMMAND_SECONDS = 30;

class Daemon {
  readonly server = net.createServer((socket) => this.accept(socket));
  private readonly session: Session;
  private idle: NodeJS.Timeout | undefined;
  private clients = 0;
  private isEnding = false;

  constructor(
    private readonly options: DaemonOptions,
    private readonly ended: () => void,
  ) {
    this.session = new Session(`${options.file}.json`, options.toolFlags);
  }

  endWhenIdle(seconds: number): void {
    this.idle = setTimeout(() => this.clients === 0 && this.end(`ended after ${seconds} idle seconds`), 1000 * seconds);
  }

  /** Nobody is there to hear how it went, so the next command is told. */
  async end(fate: string): Promise<void> {
    if (this.isEnding) return;
    this.isEnding = true;
    const { session, options } = this;
    const closed = session
      .suspend()
      .catch(({ message }) => fs.existsSync(options.file) || session.note(`${fate} (${message})`));
    try {
      session.note(fate);
    } finally {
      this.stopListening();
      await closed;
      this.ended();
    }
  }

  private accept(socket: net.Socket): void {
    this.clients++;
    // A client that has gone needs no answer.
    socket.on('error', () => socket.destroy());
    void this.answer(socket).finally(() =>
      socket.end(() => {
        clearTimeout(this.idle);
        if (--this.clients === 0) this.endWhenIdle(this.server.listening ? this.session.idleSeconds : 0);
      }),
    );
  }

  private async answer(socket: net.Socket): Promise<void> {
    const say = (response: Response) => void socket.write(`${JSON.stringify(response)}\n`);
    let error: { code: string; message: string } | undefined;
    try {
      const { value } = await linesOf<Request>(socket).next();
      if (!value) return;
      const { version, cwd, args } = value as Request;
      const gone = new AbortController();
      socket.on('close', () => gone.abort());
      if (version !== this.options.version && args[0] !== 'close')
        throw failure('SESSION', `the session runs lb ${this.options.version}; end it with lb close`);
      // Paths are resolved before the first await, so that commands which overlap do not mix them up.
      process.chdir(cwd);
      await this.options.obey({ args, say, signal: gone.signal }, this.session);
    } catch (thrown) {
      const { code = 'INTERNAL', message } = thrown as NodeJS.ErrnoException;
      error = { code, message };
    }
    // The next command must not find a session that is on its way out.
    if (!this.session.isOpen && this.clients === 1) this.stopListening();
    say({ end: true, error });
  }

  private stopListening(): void {
    if (this.server.listening) fs.rmSync(this.options.file, { force: true });
    this.server.close();
  }
}

/** Serves until the session is closed, idles out or is stopped. Rejects if another process has taken its name. */
export function serveSession(options: DaemonOptions): Promise<void> {
  return new Promise((resolve, reject) => {
    const daemon = new Daemon(options, resolve);
    listen(daemon.server, options.file).then(() => {
      daemon.endWhenIdle(FIRST_COMMAND_SECONDS);
      const stop = () => daemon.end('was stopped by a signal');
      if (options.signal.aborted) void stop();
      else options.signal.addEventListener('abort', stop);
      process.send?.('listening');
    }, reject);
  });
}

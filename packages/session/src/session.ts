import fs from 'node:fs';
import { LbError } from '@lb/core';
import type { Tools } from '@lb/tools';
import { idleSeconds, OpenSession, type ToolFlags, type Values } from './open-session.js';
import type { Response } from './protocol.js';
import { describeLoss, findRemains } from './remains.js';

/** One command line, as the session's process gets it. */
export interface Command {
  readonly args: string[];
  /** Aborts when its client has gone. */
  readonly signal: AbortSignal;
  say(response: Response): void;
}

/** A session from its first command, which sets it up, to its close. */
export class Session {
  private open: OpenSession | undefined;

  constructor(
    private readonly remainsFile: string,
    private readonly toolFlags: ToolFlags,
  ) {}

  get isOpen(): boolean {
    return this.open !== undefined;
  }

  get idleSeconds(): number {
    return idleSeconds(this.open?.values);
  }

  /** `url` is where the command goes, if anywhere, and so where its credentials may. */
  toolsFor(values: Values, url: unknown, { say }: Command): Tools {
    this.open ??= new OpenSession(this.remainsFile, this.toolFlags, values, url, (loss) =>
      say({ tell: `warning: ${loss}` }),
    );
    this.open.admit(values, url);
    return this.open.tools;
  }

  /** Calls a tool, and throws if that fails. `browser_close` ends the session. */
  async call(tool: string, input: unknown, values: Values, command: Command): ReturnType<Tools['call']> {
    const closes = tool === 'browser_close';
    if (closes && !this.open) this.forget();
    if (!this.open && !closes && !/^browser_(navigate|tabs)$/.test(tool)) {
      const remains = findRemains(this.remainsFile);
      const state = remains ? describeLoss(remains, {}) : 'the session is not open';
      throw new LbError('NO_PAGE', `${state}; start it with lb open URL`);
    }
    const tools = this.toolsFor(values, Object(input).url, command);
    const result = await tools.call(tool, input, closes ? {} : { signal: command.signal });
    if (closes) await tools.close().finally(() => this.forget());
    const [, code, message] = /^(\w+): (.*)/s.exec(result.text) ?? [];
    if (result.isError) throw new LbError(code === 'BAD_INPUT' ? 'USAGE' : code, message);
    return result;
  }

  /** Writes down how it ended, for the command that brings it back. */
  note(fate: string): void {
    this.open?.note(fate);
  }

  /** Closes its browser, and leaves its remains. */
  async suspend(): Promise<void> {
    await this.open?.tools.close();
  }

  private forget(): void {
    this.open = undefined;
    fs.rmSync(this.remainsFile, { force: true });
  }
}

import type { ToAgent } from '../messages.js';
import { notFound } from '../protocol/schema.js';
import { CdpError, errorJson } from '../protocol/types.js';
import type { GroupAgent } from './agent.js';
import { type Call, LATER } from './call.js';
import { pageHandlers, scriptHandlers } from './domains/handlers.js';
import { PageTarget } from './page-target.js';
import type { Session } from './session.js';

type Command = ToAgent & { kind: 'command' };

interface Job {
  readonly command?: Command;
  run(): void;
}

/** As in Chrome, these wait while their page is on its way to another document, and are then about that one. */
const ABOUT_THE_DOCUMENT =
  /^(Runtime\.(evaluate|callFunctionOn)|(Accessibility|CSS|DOMSnapshot)\.\w+|DOM\.(?!enable|disable)\w+)$/;

/** Carries out commands in order. None starts while a dialog holds a script in mid-run, but the one that answers it. */
export class Commands {
  private jobs: Job[] = [];

  constructor(private readonly agent: GroupAgent) {}

  take(message: ToAgent & { kind: 'command' | 'detach' }): void {
    const session = this.agent.sessions.get(message.session);
    const page = session?.target instanceof PageTarget ? session.target : undefined;
    if (message.kind === 'detach') {
      this.agent.sessions.delete(message.session);
      session?.leave();
      this.later(() => session?.release());
    } else if (message.method === 'Page.handleJavaScriptDialog') this.carryOut(message, session);
    else {
      if (/^(Page\.(navigate|reload|navigateToHistoryEntry)|lb\.mayClose)$/.test(message.method))
        page?.dialog?.answer(null);
      this.jobs.push({ command: message, run: () => this.carryOut(message, session) });
      this.runWaiting();
    }
  }

  later(run: () => void): void {
    this.jobs.push({ run });
    this.runWaiting();
  }

  runWaiting(): void {
    const { agent } = this;
    while (!agent.host.isRunning) {
      const index = this.jobs.findIndex((job) => !this.mustWait(job));
      if (index < 0) return;
      const [{ command, run }] = this.jobs.splice(index, 1);
      try {
        const start = performance.now();
        agent.host.perform(run);
        if (command) agent.tracer.span(`task: ${command.method}`, start);
      } catch (error) {
        const stopped = new CdpError(`The page's scripts were stopped: ${(error as Error).message}`);
        if (command) agent.post({ kind: 'reply', call: command.call, error: errorJson(stopped) });
        agent.scripts.failAll(stopped);
      }
    }
  }

  /** Holds the script that has opened a popup, as Chrome does, while clients set the popup up. */
  holdFor(popup: PageTarget): void {
    const isForPopup = ({ command }: Job) => command && this.agent.sessions.get(command.session)?.target === popup;
    this.agent.host.waitUntil(() => {
      const due = this.jobs.filter(isForPopup);
      this.jobs = this.jobs.filter((job) => !due.includes(job));
      for (const { run } of due) run();
      return !popup.isWaiting;
    });
  }

  private mustWait({ command }: Job): boolean {
    const page = command && this.agent.sessions.get(command.session)?.target;
    return (
      page instanceof PageTarget &&
      !page.isWaiting &&
      page.isNavigating &&
      ABOUT_THE_DOCUMENT.test(command?.method ?? '')
    );
  }

  private carryOut({ call: id, method, params }: Command, session: Session | undefined): void {
    const { agent } = this;
    const call: Call = {
      reply: (result) => agent.post({ kind: 'reply', call: id, result: JSON.stringify(result ?? {}) }),
      fail: (error) => agent.post({ kind: 'reply', call: id, error: errorJson(error) }),
    };
    try {
      if (!session || !agent.targets.has(session.target.key)) throw new CdpError('Target closed');
      const handler =
        Reflect.get(scriptHandlers, method) ??
        (session.target instanceof PageTarget ? Reflect.get(pageHandlers, method) : undefined);
      if (!handler) throw notFound(method);
      const result = handler(params, session, call);
      if (result !== LATER) call.reply(result);
    } catch (error) {
      // A limit has torn through the script engine, and the host must hear of it.
      if (/^(RealmStopped|DomLimitError)$/.test((error as Error).name)) throw error;
      call.fail(error);
    }
  }
}

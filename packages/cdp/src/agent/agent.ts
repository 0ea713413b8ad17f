import type { Agent, AgentHost } from '@lb/core/live-worker';
import type { NetRequest } from '@lb/net';
import type { Dialog, InspectionNote, PageEvent, RequestSource } from '@lb/web';
import type { AgentInit, FromAgent, RequestFacts, ToAgent, WorkerType } from '../messages.js';
import type { Protocol } from '../protocol/types.js';
import { Commands } from './commands.js';
import { Emulator } from './emulator.js';
import { Nodes } from './nodes.js';
import { PageTarget } from './page-target.js';
import { Scripts } from './scripts.js';
import { Session } from './session.js';
import { Target } from './target.js';
import { Tracer } from './tracer.js';

type Types = Record<string, Protocol.Network.ResourceType>;

const TYPES_BY_API: Types = { xhr: 'XHR', beacon: 'Ping', eventsource: 'EventSource', 'service-worker': 'Other' };
const TYPES_BY_DESTINATION: Types = {
  document: 'Document',
  iframe: 'Document',
  script: 'Script',
  style: 'Stylesheet',
  image: 'Image',
  font: 'Font',
  worker: 'Script',
  sharedworker: 'Script',
  serviceworker: 'Script',
  '': 'Fetch',
};

const IS_FETCHED = /^(https?|file|blob):/;
const WORKER_TYPES = { dedicated: 'worker', shared: 'shared_worker', service: 'service_worker' } as const;

/** The protocol's presence in a page's worker: the targets of one group of windows, and the sessions on them. */
export class GroupAgent implements Agent {
  readonly sessions = new Map<string, Session>();
  /** Pages by their top frame, and workers by their scope. */
  readonly targets = new Map<number, Target>();
  readonly nodes = new Nodes(this);
  readonly scripts = new Scripts(this);
  readonly tracer = new Tracer(this);
  readonly emulator: Emulator;
  /** The URL that it was opened with is still waiting its turn. */
  isOpening: boolean;
  private readonly commands = new Commands(this);
  private readonly firstFrame: number;
  private lastBlockingRequest = 0;

  constructor(
    readonly host: AgentHost,
    private readonly init: AgentInit,
  ) {
    this.firstFrame = host.group.top.id;
    this.emulator = new Emulator(host);
    this.targets.set(this.firstFrame, new PageTarget(this, this.firstFrame));
    this.isOpening = init.url !== 'about:blank';
    if (this.isOpening) host.group.top.navigate(init.url);
    else this.inspector.keepBlank(this.firstFrame);
  }

  get inspector() {
    return this.host.group.inspector;
  }

  get pages(): PageTarget[] {
    return [...this.targets.values()].filter((target) => target instanceof PageTarget);
  }

  /** The protocol's id for a frame, worker or navigation. A page's own id is that of its top frame. */
  idOf(number: number): string {
    const { target } = this.init;
    return number === this.firstFrame
      ? target
      : target.slice(0, 24) + number.toString(16).toUpperCase().padStart(8, '0');
  }

  pageOf(frame: number): PageTarget | undefined {
    return this.pages.find(({ frames }) => frames.has(frame));
  }

  post(message: FromAgent): void {
    this.host.post(message);
  }

  receive(received: unknown): void {
    const message = received as ToAgent;
    const target = 'target' in message ? [...this.targets.values()].find(({ id }) => id === message.target) : undefined;
    switch (message.kind) {
      case 'attach':
        if (target) this.sessions.set(message.session, new Session(message.session, target));
        break;
      case 'command':
      case 'detach':
        this.commands.take(message);
        break;
      case 'resume':
        if (target) target.isWaiting = false;
        this.commands.later(() => undefined);
        break;
      case 'close':
        if (target instanceof PageTarget) target.dialog?.answer(null);
        else if (target) this.commands.later(() => this.inspector.stopWorker(target.key));
        this.commands.later(
          () =>
            target instanceof PageTarget &&
            this.inspector.frame(target.top) &&
            this.inspector.act(target.top, { kind: 'close' }),
        );
        break;
      case 'configure':
        this.commands.later(() => this.host.group.configure(message.options));
        break;
      case 'resize':
        this.commands.later(() => this.emulator.resizeWindow(message));
        break;
      case 'trace':
        this.tracer.toggle(message.isOn);
    }
  }

  hear(event: PageEvent): void {
    const page = this.pageOf(
      event.kind === 'frameAttached' ? event.parent : event.kind === 'popup' ? event.opener : event.frame,
    );
    if (event.kind === 'popup') this.open(new PageTarget(this, event.frame), 'page', event.opener, event.url);
    else if (event.kind === 'workerCreated' || event.kind === 'workerStarted') this.noteWorker(event);
    else if (event.kind === 'workerEnded') this.endWorker(event.scope);
    this.tracer.hear(event);
    page?.hear(event);
    if (event.kind === 'popup' && !IS_FETCHED.test(event.url))
      this.commands.holdFor(this.targets.get(event.frame) as PageTarget);
  }

  dialog(dialog: Dialog): string | null {
    return this.pageOf(dialog.frame)?.showDialog(dialog) ?? null;
  }

  inspection(note: InspectionNote): void {
    this.scripts.hear(note);
  }

  describeRequest(request: NetRequest, id?: number, source?: RequestSource): RequestFacts {
    const frame = source?.frame ?? this.host.group.top.id;
    const page = this.pageOf(frame);
    const type = source ? (TYPES_BY_API[source.api ?? ''] ?? TYPES_BY_DESTINATION[request.destination]) : 'XHR';
    const requestId =
      type === 'Document'
        ? this.idOf(id as number)
        : `${this.init.target.slice(0, 12)}.${id ?? `s${++this.lastBlockingRequest}`}`;
    const loaderId = type === 'Document' ? requestId : (page?.frames.get(frame)?.loader ?? '');
    const worker = this.targets.get(source?.serviceWorker ?? 0);
    return {
      target: (worker ?? page)?.id ?? '',
      isUnseen: source?.serviceWorker !== undefined && !worker,
      initiator: this.initiatorOf(request),
      requestId,
      frameId: worker ? undefined : this.idOf(frame),
      loaderId,
      type: request.mode === 'websocket' ? 'WebSocket' : type,
    };
  }

  rest(): void {
    this.isOpening = false;
    for (const page of this.pages) page.rest();
    this.commands.runWaiting();
    this.tracer.flush();
  }

  close(): void {
    for (const page of this.pages) page.dispose();
  }

  /** Forgets a page or worker that has gone. */
  remove(key: number): void {
    const target = this.targets.get(key);
    if (!target) return;
    this.targets.delete(key);
    for (const context of target.contexts) this.scripts.destroy(context, false);
    for (const { id } of target.sessions) this.sessions.delete(id);
    this.post({ kind: 'closed', target: target.id });
  }

  private noteWorker({ kind, scope, frame, type }: PageEvent & { kind: 'workerCreated' | 'workerStarted' }): void {
    if (!this.targets.has(scope)) this.open(new Target(this, scope), WORKER_TYPES[type], frame);
    if (kind === 'workerCreated') return;
    const target = this.targets.get(scope) as Target;
    this.scripts.create(target, 0, { scope, world: null });
    target.emit('Runtime', 'Inspector.workerScriptLoaded');
  }

  /** A command that has closed its own worker is answered first. */
  private endWorker(scope: number): void {
    if (this.scripts.isAwaited(this.targets.get(scope))) this.commands.later(() => this.remove(scope));
    else this.remove(scope);
  }

  private initiatorOf({ initiator: url, destination }: NetRequest): Protocol.Network.Initiator {
    const stack = this.inspector.currentStack();
    if (stack) return { type: 'script', stack };
    return url === null || destination === 'document' ? { type: 'other' } : { type: 'parser', url };
  }

  private open(target: Target, type: 'page' | WorkerType, frame: number, bound = ''): void {
    const from = { target: this.pageOf(frame)?.id ?? '', frame: this.idOf(frame) };
    // Drivers wait for a popup that has no URL yet.
    const url = type === 'page' ? (IS_FETCHED.test(bound) ? '' : 'about:blank') : this.inspector.urlOfScope(target.key);
    this.targets.set(target.key, target);
    this.post({
      kind: 'opened',
      target: target.id,
      type,
      url,
      from,
      canAccessOpener: !!this.inspector.frame(target.key)?.opener,
    });
  }
}

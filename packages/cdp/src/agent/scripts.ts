import {
  type ContextName,
  contextOfHandle,
  type InspectionAnswer,
  type InspectionNote,
  type InspectionRequest,
} from '@lb/web';
import { CdpError, fail, invalid, type Protocol } from '../protocol/types.js';
import type { GroupAgent } from './agent.js';
import { type Call, LATER } from './call.js';
import type { Session } from './session.js';
import type { Target } from './target.js';

export interface ExecutionContext {
  readonly target: Target;
  /** 0 in a worker. */
  readonly frame: number;
  readonly name: ContextName;
  readonly description: Protocol.Runtime.ExecutionContextDescription;
  /** The sessions that have run something in it, and so may hold its values. */
  readonly users: Set<string>;
}

type Without<T, Key extends string> = T extends unknown ? Omit<T, Key> : never;
export type Request = Without<InspectionRequest, 'context' | 'owner'>;

const NO_CONTEXT = 'Cannot find context with specified id';
/** Where the agent's own scripts run, out of the way of the page and of clients. */
const OWN_WORLD = 'lb';

/** A group's execution contexts, and the requests that are under way in them. */
export class Scripts {
  private readonly pending = new Map<
    number,
    { context?: ExecutionContext; settle(outcome: InspectionAnswer | CdpError): void }
  >();
  private lastContext = 0;
  private lastToken = 0;

  constructor(private readonly agent: GroupAgent) {}

  /** Announces a context. The guest makes it only when something runs there. */
  create(target: Target, frame: number, name: ContextName, label = name.world ?? ''): ExecutionContext {
    const { agent } = this;
    const id = ++this.lastContext;
    const isDefault = name.world === null;
    const origin = frame ? (agent.inspector.frame(frame)?.origin ?? 'null') : agent.inspector.urlOfScope(name.scope);
    const description = {
      id,
      origin: isDefault ? origin.replace(/^null$/, '://') : '',
      name: label,
      uniqueId: `${target.id}.${id}`,
      auxData: frame ? { isDefault, type: isDefault ? 'default' : 'isolated', frameId: agent.idOf(frame) } : undefined,
    };
    const context = { target, frame, name, description, users: new Set<string>() };
    target.contexts.add(context);
    target.emit('Runtime', 'Runtime.executionContextCreated', { context: description });
    for (const session of target.sessions)
      for (const binding of session.bindings.keys()) this.bind(session, binding, context);
    return context;
  }

  destroy(context: ExecutionContext, isAnnounced = true): void {
    const { target, description } = context;
    target.contexts.delete(context);
    this.failAll(new CdpError('Inspected target navigated or closed'), context);
    const ids = { executionContextId: description.id, executionContextUniqueId: description.uniqueId };
    if (isAnnounced) target.emit('Runtime', 'Runtime.executionContextDestroyed', ids);
  }

  /** Leaves the calls of a target that has closed for the main thread to answer. */
  abandon(target: Target): void {
    for (const [token, { context }] of this.pending) if (context?.target === target) this.pending.delete(token);
  }

  isAwaited(target: Target | undefined): boolean {
    return !!target && [...this.pending.values()].some(({ context }) => context?.target === target);
  }

  failAll(error: CdpError, only?: ExecutionContext): void {
    for (const [token, { context, settle }] of this.pending) {
      if (only && context !== only) continue;
      this.pending.delete(token);
      settle(error);
    }
  }

  /** A frame's context in a world, which is made if need be. */
  inWorld(target: Target, frame: number, world: string | null, label?: string): ExecutionContext {
    const { scope } = this.agent.inspector.frame(frame) ?? fail('No frame for given id found');
    return this.named(target, { scope, world }) ?? this.create(target, frame, { scope, world }, label);
  }

  /** Without an id, the main world of the top frame or of the worker. */
  byId(target: Target, id?: number, uniqueId?: string): ExecutionContext {
    const isWanted = ({ description, frame, name }: ExecutionContext) => {
      if (id !== undefined || uniqueId !== undefined) return description.id === id || description.uniqueId === uniqueId;
      return name.world === null && (frame || name.scope) === target.key;
    };
    return [...target.contexts].find(isWanted) ?? fail(NO_CONTEXT);
  }

  ofHandle(target: Target, handle: string): ExecutionContext {
    return this.named(target, contextOfHandle(handle) ?? invalid('Invalid remote object id')) ?? fail(NO_CONTEXT);
  }

  /** Answers a call with what `present` makes of the guest's answer, which may come at once or much later. */
  answer<T>(
    session: Session,
    context: ExecutionContext,
    request: Request,
    call: Call<T>,
    present: (answer: InspectionAnswer) => T,
  ): typeof LATER {
    context.users.add(session.id);
    this.send({ ...request, context: context.name, owner: session.id }, context, (outcome) =>
      outcome instanceof CdpError ? call.fail(outcome) : call.reply(present(outcome)),
    );
    return LATER;
  }

  /** For a request that awaits nothing. */
  ask(session: Session, context: ExecutionContext, request: Request): InspectionAnswer {
    context.users.add(session.id);
    return this.askNow({ ...request, context: context.name, owner: session.id });
  }

  /** Calls a function of the agent's own in a frame, with plain data in and out. */
  callOwn<T>(frame: number, source: string, ...values: unknown[]): T {
    const { scope } = this.agent.inspector.frame(frame) ?? fail('No frame for given id found');
    const args = values.map((value) => ({ value }));
    const { result, exceptionDetails } = this.askNow({
      kind: 'call',
      source,
      args,
      byValue: true,
      context: { scope, world: OWN_WORLD },
      owner: OWN_WORLD,
    });
    return exceptionDetails ? fail(result?.description?.split('\n')[0] ?? exceptionDetails.text) : result?.value;
  }

  /** Runs a script that a client gave for new documents. What it throws is the page's error. */
  runInit(session: Session, context: ExecutionContext, source: string): void {
    if (source.trim() === '' || !this.agent.emulator.runsScripts(context.name.world)) return;
    const request = { kind: 'evaluate', source, url: '', context: context.name, owner: session.id } as const;
    context.users.add(session.id);
    this.send(request, context, (outcome) => {
      if (!(outcome instanceof CdpError) && outcome.exceptionDetails)
        this.reportException(context, outcome.exceptionDetails);
    });
  }

  bind(session: Session, name: string, context: ExecutionContext): void {
    const { executionContextId = context.description.id, executionContextName = context.description.name } =
      session.bindings.get(name) ?? {};
    if (executionContextId !== context.description.id || executionContextName !== context.description.name) return;
    this.send({ kind: 'bind', name, context: context.name, owner: session.id }, context, () => undefined);
  }

  /** Without a group, releases all that the session holds. */
  releaseGroup(session: Session, group: string | undefined): void {
    const contexts = [...session.target.contexts];
    const context =
      contexts.find(({ users }) => users.has(session.id)) ?? (group === 'console' ? contexts[0] : undefined);
    if (context)
      this.send({ kind: 'releaseGroup', group, context: context.name, owner: session.id }, context, () => undefined);
  }

  hear(note: InspectionNote): void {
    if (note.kind === 'answer') {
      const waiting = this.pending.get(note.token);
      this.pending.delete(note.token);
      waiting?.settle(note.answer.error === undefined ? note.answer : new CdpError(note.answer.error));
      return;
    }
    const [context] = [...this.agent.targets.values()].flatMap((target) => this.named(target, note.context) ?? []);
    if (!context) return;
    const { target, description } = context;
    const executionContextId = description.id;
    if (note.kind === 'exception') this.reportException(context, note.details);
    else if (note.kind === 'console') {
      const { type, args, stackTrace } = note;
      target.record('Runtime.consoleAPICalled', { type, args, executionContextId, timestamp: Date.now(), stackTrace });
    } else {
      const { name, payload } = note;
      for (const session of target.sessions)
        if (session.bindings.has(name)) session.emit('Runtime.bindingCalled', { name, payload, executionContextId });
    }
  }

  private reportException({ target, description }: ExecutionContext, details: Protocol.Runtime.ExceptionDetails): void {
    target.record('Runtime.exceptionThrown', {
      timestamp: Date.now(),
      exceptionDetails: { ...details, executionContextId: description.id },
    });
  }

  private named(target: Target, { scope, world }: ContextName): ExecutionContext | undefined {
    return [...target.contexts].find(({ name }) => name.scope === scope && name.world === world);
  }

  private askNow(request: InspectionRequest): InspectionAnswer {
    let given: InspectionAnswer | CdpError = new CdpError('The page gave no answer');
    this.send(request, undefined, (outcome) => {
      given = outcome;
    });
    if (given instanceof CdpError) throw given;
    return given;
  }

  private send(
    request: InspectionRequest,
    context: ExecutionContext | undefined,
    settle: (outcome: InspectionAnswer | CdpError) => void,
  ): void {
    this.pending.set(++this.lastToken, { context, settle });
    this.agent.inspector.ask(this.lastToken, request);
  }
}

import { Impl } from '../bindings/impl.js';
import { EventImpl } from '../dom/event.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { host } from '../host.js';
import { keepCallback } from '../script/callbacks.js';
import { currentScope } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';
import type { GlobalScope } from './global-scope.js';
import { deserialize, fromText, type Serialized, serialize, toText } from './structured-clone.js';

export type TransferOptions = object[] | { transfer: object[] };

const transferListOf = (options: TransferOptions) => (Array.isArray(options) ? options : options.transfer);

export function serializeMessage(message: unknown, options: TransferOptions): Serialized {
  return serialize(message, transferListOf(options));
}

/** What an event shows of a message to `scope`, which becomes the owner of the ports that the message carries. */
export function messageInit(scope: GlobalScope, message: Serialized): { data: unknown; ports: MessagePortImpl[] } {
  const ports = message.transferred.filter((each) => each instanceof MessagePortImpl);
  for (const port of ports) port.scope = scope;
  return { data: deserialize(message, scope.world), ports };
}

export function fireMessage(scope: GlobalScope, target: EventTargetImpl, message: Serialized, init?: object): void {
  target.fire('message', { ...init, ...messageInit(scope, message) }, 'MessageEvent');
}

export class MessageEventImpl extends EventImpl {
  declare private givenPorts: readonly MessagePortImpl[] | undefined;

  get ports(): readonly MessagePortImpl[] {
    this.givenPorts ??= Object.freeze([]);
    return this.givenPorts;
  }

  set ports(ports: readonly MessagePortImpl[]) {
    this.givenPorts = Object.freeze(ports);
  }

  initMessageEvent(type: string, bubbles: boolean, cancelable: boolean, ...rest: unknown[]): void {
    const [data, origin, lastEventId, source, ports] = rest;
    this.reinitialize({ type, bubbles, cancelable, data, origin, lastEventId, source, ports });
  }
}

export class MessagePortImpl extends EventTargetImpl {
  scope = currentScope();
  other: MessagePortImpl | null = null;
  isDetached = false;
  private waiting: Serialized[] = [];
  private isStarted = false;

  postMessage(message: unknown, options: TransferOptions): void {
    if (transferListOf(options).includes(this.wrapper as object))
      throw domException('DataCloneError', 'A port cannot be sent through itself.');
    const serialized = serializeMessage(message, options);
    this.other?.receive(serialized);
  }

  start(): void {
    if (this.isStarted) return;
    this.isStarted = true;
    for (const _ of this.waiting) this.deliverSoon();
  }

  close(): void {
    this.isDetached = true;
    if (this.other) this.other.other = null;
    this.other = null;
    this.waiting = [];
  }

  /** Hands this end of the channel, with the messages that wait at it, to a new port. */
  transfer(): MessagePortImpl {
    const heir = Object.assign(new MessagePortImpl(), { other: this.other, waiting: this.waiting });
    this.isDetached = true;
    if (this.other) this.other.other = heir;
    this.other = null;
    this.waiting = [];
    return heir;
  }

  override setHandler(type: string, value: unknown): void {
    super.setHandler(type, value);
    if (type === 'message') this.start();
  }

  private receive(message: Serialized): void {
    this.waiting.push(message);
    if (this.isStarted) this.deliverSoon();
  }

  private deliverSoon(): void {
    this.scope.queueTask(() => {
      const message = this.waiting.shift();
      if (message) fireMessage(this.scope, this, message);
    });
  }
}

export class MessageChannelImpl extends Impl {
  readonly port1 = new MessagePortImpl();
  readonly port2 = new MessagePortImpl();

  constructor() {
    super();
    this.port1.other = this.port2;
    this.port2.other = this.port1;
  }
}

const openChannels = new Set<BroadcastChannelImpl>();

export class BroadcastChannelImpl extends EventTargetImpl {
  private readonly scope = currentScope();
  private readonly leave = () => this.close();

  constructor(readonly name: string) {
    super();
    openChannels.add(this);
    const { scope } = this;
    scope.cleanUps.add(this.leave);
    scope.sameObject('hears broadcasts', () => {
      const hear = scope.step((text: string) => {
        const [to, message] = JSON.parse(text);
        for (const each of openChannels) if (each.scope === scope && each.name === to) each.receive(fromText(message));
      });
      host.hearBroadcasts(scope.id, keepCallback(hear, scope.id));
    });
  }

  postMessage(value: unknown): void {
    if (this.scope.isDiscarded) return;
    if (!openChannels.has(this)) throw domException('InvalidStateError', 'The channel is closed.');
    const message = serialize(value);
    for (const other of openChannels) {
      if (other !== this && other.name === this.name && host.isSameOrigin(this.scope.id, other.scope.id))
        other.receive(message);
    }
    host.broadcast(this.scope.id, JSON.stringify([this.name, toText(message)]));
  }

  private receive(message: Serialized): void {
    const { scope } = this;
    scope.queueTask(
      () => openChannels.has(this) && fireMessage(scope, this, message, { origin: host.origin(scope.id) }),
    );
  }

  close(): void {
    openChannels.delete(this);
    this.scope.cleanUps.delete(this.leave);
  }
}

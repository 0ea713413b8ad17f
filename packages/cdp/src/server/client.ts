import type { RawData, WebSocket } from 'ws';
import type { Browser } from '../browser/browser.js';
import { Session } from '../browser/session.js';
import type { Target } from '../browser/target.js';
import { dispatch } from './dispatch.js';

/** What may wait for a client to read it. Past the first, its own messages wait too; past the second, it is dropped. */
const [PAUSE_BYTES, DROP_BYTES] = [8 * 2 ** 20, 128 * 2 ** 20];
const ABNORMAL = 1006;

/** One WebSocket. */
export class Client {
  readonly sessions = new Map<string, Session>();
  /** The bodies that it is reading, by handle. */
  readonly streams = new Map<string, { readonly bytes: Buffer; at: number }>();
  private readonly root: Session;
  private wasDropped = false;

  constructor(
    readonly browser: Browser,
    private readonly socket: WebSocket,
    target: Target,
  ) {
    this.root = new Session(this, target, null);
    browser.clients.add(this);
    browser.status.note('client_connected');
    socket.on('message', (data: RawData) => dispatch(this.root, data.toString()));
    // ws has told the client why, as with a message that is too large, and closes next.
    socket.on('error', () => {
      this.wasDropped = true;
    });
    socket.on('close', (code) => this.leave(this.wasDropped || code === ABNORMAL));
  }

  send(text: string): void {
    const { socket } = this;
    if (socket.readyState !== socket.OPEN) return;
    if (socket.bufferedAmount > DROP_BYTES) socket.terminate();
    else if (socket.bufferedAmount < PAUSE_BYTES) socket.send(text);
    else {
      socket.pause();
      socket.send(text, () => socket.bufferedAmount < PAUSE_BYTES && socket.resume());
    }
  }

  close(): void {
    this.socket.close(1001);
  }

  /** A client that says goodbye leaves its pages open, as in Chrome. One that vanishes takes along all that it made. */
  private leave(hasVanished: boolean): void {
    const { browser } = this;
    browser.clients.delete(this);
    browser.status.note('client_left', { hasVanished });
    this.root.detach();
    for (const context of browser.contexts.values()) {
      context.forget(this);
      if (context.creator === this && (hasVanished || context.endsWithCreator)) void browser.closeContext(context);
    }
    for (const target of browser.targets.values()) {
      if (target.creator === this && hasVanished) void target.close();
      else if (target.group?.live.owner === this) target.group.live.owner = undefined;
    }
  }
}

import type { Browser } from '../browser/browser.js';
import { Session } from '../browser/session.js';
import type { Target } from '../browser/target.js';
import { dispatch } from './dispatch.js';
import type { Line } from './line.js';

/** One WebSocket, or the pipe. */
export class Client {
  readonly sessions = new Map<string, Session>();
  /** The bodies that it is reading, by handle. */
  readonly streams = new Map<string, { readonly bytes: Buffer; at: number }>();
  private readonly root: Session;

  constructor(
    readonly browser: Browser,
    private readonly line: Line,
    target: Target,
  ) {
    this.root = new Session(this, target, null);
    browser.clients.add(this);
    browser.status.note('client_connected');
    line.listen(
      (text) => dispatch(this.root, text),
      (hasVanished) => this.leave(hasVanished),
    );
  }

  send(text: string): void {
    this.line.send(text);
  }

  close(): void {
    this.line.close();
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

import { type Cookie, cookieKey } from './cookie.js';
import { CookieJar } from './jar.js';

/** A copy of a session's jar on another thread, so that `document.cookie` never waits. */
export class CookieReplica {
  /** How many of our own writes to each cookie the session has yet to echo. */
  private readonly unconfirmed = new Map<string, number>();
  private readonly jar: CookieJar;

  /** `send` carries a write to the session, which must `put` it and echo it back. */
  constructor(cookies: readonly Cookie[], send: (cookie: Cookie) => void) {
    this.jar = new CookieJar((cookie) => {
      this.unconfirmed.set(cookieKey(cookie), (this.unconfirmed.get(cookieKey(cookie)) ?? 0) + 1);
      send(cookie);
    });
    for (const cookie of cookies) this.jar.put(cookie);
  }

  /** Takes a change from the session. One that it made before it saw our write is about to be overwritten there too. */
  receive(cookie: Cookie, isEcho: boolean): void {
    const key = cookieKey(cookie);
    const waiting = (this.unconfirmed.get(key) ?? 0) - Number(isEcho);
    if (waiting > 0) {
      this.unconfirmed.set(key, waiting);
      return;
    }
    this.unconfirmed.delete(key);
    this.jar.put(cookie);
  }

  all(): Cookie[] {
    return this.jar.all();
  }

  read(documentUrl: string, topLevelUrl?: string): string {
    return this.jar.read(documentUrl, topLevelUrl);
  }

  list(documentUrl: string, topLevelUrl?: string): Cookie[] {
    return this.jar.list(documentUrl, topLevelUrl);
  }

  write(documentUrl: string, text: string, topLevelUrl?: string): void {
    this.jar.write(documentUrl, text, topLevelUrl);
  }
}

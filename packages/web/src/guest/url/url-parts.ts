import type { UrlPart } from '../../host/url/url-ops.js';
import { Impl } from '../bindings/impl.js';
import { host } from '../host.js';

/** What a class gives to have the attributes of `UrlParts`. */
export interface HasUrl {
  /** Null if there is no valid one. */
  currentUrl(): string | null;
  changeUrl(url: string, part: UrlPart): void;
}

function read(holder: UrlParts, part: UrlPart | 'origin'): string {
  const url = holder.currentUrl();
  return url === null ? (part === 'protocol' ? ':' : '') : host.urlPart(url, part);
}

function write(holder: UrlParts, part: UrlPart, value: string): void {
  const url = holder.currentUrl();
  if (url !== null) holder.changeUrl(host.withUrlPart(url, part, value), part);
}

/** @idl URL Location HTMLAnchorElement HTMLAreaElement */
export abstract class UrlParts extends Impl implements HasUrl {
  abstract currentUrl(): string | null;
  abstract changeUrl(url: string, part: UrlPart): void;

  get origin(): string {
    return read(this, 'origin');
  }

  get protocol(): string {
    return read(this, 'protocol');
  }

  set protocol(value: string) {
    write(this, 'protocol', value);
  }

  get username(): string {
    return read(this, 'username');
  }

  set username(value: string) {
    write(this, 'username', value);
  }

  get password(): string {
    return read(this, 'password');
  }

  set password(value: string) {
    write(this, 'password', value);
  }

  get host(): string {
    return read(this, 'host');
  }

  set host(value: string) {
    write(this, 'host', value);
  }

  get hostname(): string {
    return read(this, 'hostname');
  }

  set hostname(value: string) {
    write(this, 'hostname', value);
  }

  get port(): string {
    return read(this, 'port');
  }

  set port(value: string) {
    write(this, 'port', value);
  }

  get pathname(): string {
    return read(this, 'pathname');
  }

  set pathname(value: string) {
    write(this, 'pathname', value);
  }

  get search(): string {
    return read(this, 'search');
  }

  set search(value: string) {
    write(this, 'search', value);
  }

  get hash(): string {
    return read(this, 'hash');
  }

  set hash(value: string) {
    write(this, 'hash', value);
  }
}

import type { UrlPart } from '../../host/url/url-ops.js';
import { Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import { DOMStringListImpl } from '../html/string-list.js';
import { incumbent } from '../script/stack.js';
import type { HasUrl } from '../url/url-parts.js';
import { WindowImpl } from './window.js';
import { navigateFrame } from './window-proxy.js';

export class LocationImpl extends Impl implements HasUrl {
  constructor(private readonly window: WindowImpl) {
    super();
  }

  get href(): string {
    return this.currentUrl();
  }

  set href(url: string) {
    this.go(url, 'push');
  }

  get ancestorOrigins(): DOMStringListImpl {
    return new DOMStringListImpl(JSON.parse(host.ancestorOrigins(this.window.id)));
  }

  assign(url: string): void {
    this.go(url, 'push');
  }

  replace(url: string): void {
    this.go(url, 'replace');
  }

  reload(): void {
    this.go(this.href, 'reload');
  }

  currentUrl(): string {
    const { id, document } = this.window.successor;
    return host.isActive(id) ? document.URL : 'about:blank';
  }

  changeUrl(url: string, part: UrlPart): void {
    if (part !== 'hash') this.go(url, 'push');
    else if (host.urlPart(url, 'hash') !== host.urlPart(this.href, 'hash'))
      this.go(url.includes('#') ? url : `${url}#`, 'push');
  }

  private go(url: string, history: 'push' | 'replace' | 'reload'): void {
    const { window } = this;
    const caller = incumbent(window);
    const isTrusted = host.isSameOrigin(caller.id, window.id) || !host.isActive(window.id);
    navigateFrame(isTrusted ? caller : window, window.frameId, url, history);
  }
}

export const locationOf = (window: WindowImpl): LocationImpl =>
  window.sameObject('location', () => new LocationImpl(window));

/** @idl Window */
export class WindowLocation extends WindowImpl {
  get location(): LocationImpl {
    return locationOf(this);
  }
}

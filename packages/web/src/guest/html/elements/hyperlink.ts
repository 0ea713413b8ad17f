import type { Activatable } from '../../dom/dispatch.js';
import type { ElementImpl } from '../../dom/element.js';
import { nodeOrNull } from '../../dom/node-table.js';
import { type Bytes, bodyForHost } from '../../file/held-bytes.js';
import { host } from '../../host.js';
import { navigationSource } from '../../navigation-api/navigation.js';
import type { HasUrl } from '../../url/url-parts.js';
import { HTMLElementImpl } from '../element.js';

/** Sends the frame that an element targets to a URL: https://html.spec.whatwg.org/#following-hyperlinks-2. */
export function navigateFor(
  element: ElementImpl,
  url: string,
  given: string | null,
  post?: { type: string; body: Bytes },
): void {
  const document = element.nodeDocument;
  const window = document.defaultView;
  if (!window) return;
  const target =
    given ??
    nodeOrNull<ElementImpl>(host.querySelector(document.nodeId, 'head base[target]'))?.attribute('target') ??
    '';
  const rel = element.attribute('rel') ?? '';
  const keepsOpener =
    !/\bno(opener|referrer)\b/i.test(rel) && (target.toLowerCase() !== '_blank' || /\bopener\b/i.test(rel));
  const frameId = host.chooseFrame(window.id, target, keepsOpener, url);
  navigationSource.current = { element, post };
  try {
    if (frameId) host.navigate(window.id, frameId, url, 'push', post?.type ?? null, ...bodyForHost(post?.body ?? null));
  } finally {
    navigationSource.current = undefined;
  }
}

/** @idl HTMLAnchorElement HTMLAreaElement */
export class Hyperlink extends HTMLElementImpl implements HasUrl, Activatable {
  get href(): string {
    return this.currentUrl() ?? this.attribute('href') ?? '';
  }

  set href(url: string) {
    this.changeUrl(url);
  }

  get text(): string {
    return host.textContent(this.nodeId);
  }

  set text(text: string) {
    this.textContent = text;
  }

  currentUrl(): string | null {
    const href = this.attribute('href');
    return href === null ? null : host.resolveUrl(this.nodeId, href);
  }

  changeUrl(url: string): void {
    this.setOrRemove('href', url);
  }

  beginActivation(event: object): ((isCancelled: boolean) => void) | undefined {
    if (this.attribute('href') === null) return undefined;
    return (isCancelled) => {
      const url = this.currentUrl();
      if (isCancelled || url === null || host.isContentEditable(this.nodeId)) return;
      const name = this.attribute('download');
      const { ctrlKey, shiftKey } = event as { ctrlKey?: boolean; shiftKey?: boolean };
      if (name === null) navigateFor(this, url, ctrlKey || shiftKey ? '_blank' : this.attribute('target'));
      else host.download(this.nodeDocument.defaultView?.id ?? 0, url, name);
    };
  }
}

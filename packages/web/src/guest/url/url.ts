import { Impl } from '../bindings/impl.js';
import type { BlobImpl } from '../file/blob.js';
import { host } from '../host.js';
import { currentScope } from '../script/scopes.js';
import { URLSearchParamsImpl } from './search-params.js';
import type { HasUrl } from './url-parts.js';

function parseOrThrow(text: string, base?: string): string {
  const url = host.parseUrl(text, base ?? null);
  if (url === null) throw new TypeError(`Invalid URL: '${text}'`);
  return url;
}

export class URLImpl extends Impl implements HasUrl {
  private url: string;
  private parameters: URLSearchParamsImpl | undefined;

  constructor(text: string, base?: string) {
    super();
    this.url = parseOrThrow(text, base);
  }

  static parse(text: string, base?: string): URLImpl | null {
    return URLImpl.canParse(text, base) ? new URLImpl(text, base) : null;
  }

  static canParse(text: string, base?: string): boolean {
    return host.parseUrl(text, base ?? null) !== null;
  }

  static createObjectURL(blob: BlobImpl): string {
    return host.createBlobUrl(currentScope().id, blob.type, blob.buffer);
  }

  static revokeObjectURL(url: string): void {
    host.revokeBlobUrl(url);
  }

  get href(): string {
    return this.url;
  }

  set href(text: string) {
    this.changeUrl(parseOrThrow(text));
  }

  get searchParams(): URLSearchParamsImpl {
    if (!this.parameters) {
      this.parameters = new URLSearchParamsImpl(host.urlPart(this.url, 'search'));
      this.parameters.changed = (query) => {
        this.url = host.withUrlPart(this.url, 'search', query);
      };
    }
    return this.parameters;
  }

  toJSON(): string {
    return this.url;
  }

  currentUrl(): string {
    return this.url;
  }

  changeUrl(url: string): void {
    this.url = url;
    this.parameters?.read(host.urlPart(url, 'search'));
  }
}

import { resolveUrl } from '@lb/dom';
import { node, nullable, oneOf, op, string } from '../bridge/op.js';

const SETTABLE = [
  'protocol',
  'username',
  'password',
  'host',
  'hostname',
  'port',
  'pathname',
  'search',
  'hash',
] as const;

export type UrlPart = (typeof SETTABLE)[number];

/** The guest keeps a URL as its serialization, and the host's parser does the rest. */
export const urlOps = {
  parseUrl: op([string, nullable(string)], (_page, text, base) => URL.parse(text, base ?? undefined)?.href ?? null),
  resolveUrl: op([node, string], ({ dom }, id, text) => resolveUrl(dom, id, text)),
  urlPart: op([string, oneOf(...SETTABLE, 'origin')], (_page, href, part) => new URL(href)[part]),
  withUrlPart: op([string, oneOf(...SETTABLE), string], (_page, href, part, value) => {
    const url = new URL(href);
    url[part] = value;
    return url.href;
  }),
  /** `application/x-www-form-urlencoded`, from and to a JSON list of pairs. */
  parseQuery: op([string], (_page, query) => JSON.stringify([...new URLSearchParams(`?${query}`)])),
  serializeQuery: op([string], (_page, json) => new URLSearchParams(JSON.parse(json)).toString()),
};

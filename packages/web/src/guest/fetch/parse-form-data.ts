import { FileImpl } from '../file/blob.js';
import type { FormEntry } from '../forms/form-data.js';
import { host } from '../host.js';

const fromUtf8 = (bytes: string) => host.decodeBytes('utf-8', host.encodeLatin1(bytes), false);

function malformed(): never {
  throw new TypeError('The body cannot be parsed as form data.');
}

function parsePart(part: string): FormEntry {
  const split = part.indexOf('\r\n\r\n');
  if (split < 0) malformed();
  const [head, content] = [fromUtf8(part.slice(0, split)), part.slice(split + 4)];
  const parameter = (name: string) => {
    const match = new RegExp(`^content-disposition:.*?;\\s*${name}=(?:"([^"]*)"|([^;\\s]*))`, 'im').exec(head);
    return (match?.[1] ?? match?.[2])?.replace(/%(0A|0D|22)/g, decodeURIComponent);
  };
  const [name, filename] = [parameter('name') ?? malformed(), parameter('filename')];
  if (filename === undefined) return [name, fromUtf8(content)];
  const type = /^content-type:\s*(.*)/im.exec(head)?.[1] ?? 'text/plain';
  return [name, new FileImpl([host.encodeLatin1(content)], filename, { type })];
}

/** https://fetch.spec.whatwg.org/#dom-body-formdata */
export function parseFormData(bytes: ArrayBuffer, type: string): FormEntry[] {
  const essence = host.mimeEssence(type);
  if (essence === 'application/x-www-form-urlencoded') {
    return JSON.parse(host.parseQuery(host.decodeBytes('utf-8', bytes, false)));
  }
  const boundary = (essence === 'multipart/form-data' && host.mimeParameter(type, 'boundary')) || malformed();
  const [, ...parts] = `\r\n${host.decodeLatin1(bytes)}`.split(`\r\n--${boundary}`);
  if (!parts.pop()?.startsWith('--')) malformed();
  return parts.map(parsePart);
}

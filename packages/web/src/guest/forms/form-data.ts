import type { ElementImpl } from '../dom/element.js';
import { type BlobImpl, type BlobPart, contentOf, FileImpl } from '../file/blob.js';
import type { Bytes } from '../file/held-bytes.js';
import { host } from '../host.js';
import { EntryList } from '../url/search-params.js';
import { domException } from '../webidl/dom-exception.js';
import type { HTMLFormElementImpl } from './form.js';

export type FormValue = string | FileImpl;
export type FormEntry = readonly [string, FormValue];

/** https://html.spec.whatwg.org/#create-an-entry */
function toValue(value: string | BlobImpl, filename?: string): FormValue {
  if (typeof value === 'string' || (value instanceof FileImpl && filename === undefined)) return value;
  const { type, lastModified } = value as FileImpl;
  return new FileImpl([value], filename ?? 'blob', { type, lastModified });
}

export class FormDataImpl extends EntryList<FormValue> {
  static construct(form?: HTMLFormElementImpl, submitter?: ElementImpl | null): FormDataImpl {
    if (form && submitter) checkSubmitter(form, submitter);
    const entries = form ? form.entryList(submitter ?? null) : [];
    if (!entries) throw domException('InvalidStateError', 'The form is already gathering its entries.');
    return new FormDataImpl(entries);
  }

  constructor(entries: readonly FormEntry[] = []) {
    super();
    this.list = [...entries];
  }

  override append(name: string, value: string | BlobImpl, filename?: string): void {
    super.append(name, toValue(value, filename));
  }

  override set(name: string, value: string | BlobImpl, filename?: string): void {
    super.set(name, toValue(value, filename));
  }
}

export function checkSubmitter(form: ElementImpl, { nodeId }: ElementImpl): void {
  if (!host.isSubmitButton(nodeId)) throw new TypeError('The element is not a submit button.');
  if (host.formOwner(nodeId) !== form.nodeId)
    throw domException('NotFoundError', 'The button belongs to another form.');
}

export const withCrlf = (text: string): string => text.replace(/\r\n|\r|\n/g, '\r\n');

/** https://html.spec.whatwg.org/#multipart/form-data-encoding-algorithm */
export function encodeMultipart(entries: readonly FormEntry[]): { type: string; body: Bytes } {
  const boundary = `----lbFormBoundary${host.randomSeed().toString(36).slice(2)}`;
  const quote = (text: string) => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;
  const parts = entries.flatMap(([name, value]): BlobPart[] => {
    const head = `--${boundary}\r\nContent-Disposition: form-data; name=${quote(withCrlf(name))}`;
    if (typeof value === 'string') return [`${head}\r\n\r\n${withCrlf(value)}\r\n`];
    const type = value.type || 'application/octet-stream';
    return [`${head}; filename=${quote(value.name)}\r\nContent-Type: ${type}\r\n\r\n`, value, '\r\n'];
  });
  return { type: `multipart/form-data; boundary=${boundary}`, body: contentOf([...parts, `--${boundary}--\r\n`]) };
}

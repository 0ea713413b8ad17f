import type { ElementImpl } from '../dom/element.js';
import { host } from '../host.js';
import type { HTMLDialogElementImpl } from '../html/elements/dialog.js';
import { navigateFor } from '../html/elements/hyperlink.js';
import type { HTMLFormElementImpl } from './form.js';
import { encodeMultipart, type FormEntry, withCrlf } from './form-data.js';

/** https://html.spec.whatwg.org/#convert-to-a-list-of-name-value-pairs */
function textPairs(entries: readonly FormEntry[]): string[][] {
  return entries.map(([name, value]) => [name, typeof value === 'string' ? value : value.name].map(withCrlf));
}

function urlEncode(form: ElementImpl, entries: readonly FormEntry[]): string {
  const label =
    form
      .attribute('accept-charset')
      ?.trim()
      .split(/[\s,]+/)[0] || form.nodeDocument.characterSet;
  return host.encodeForm(JSON.stringify(textPairs(entries)), label);
}

function encodeBody(form: ElementImpl, entries: readonly FormEntry[], type: string | undefined) {
  if (type === 'multipart/form-data') return encodeMultipart(entries);
  if (type !== 'text/plain')
    return { type: 'application/x-www-form-urlencoded', body: host.encodeUtf8(urlEncode(form, entries)) };
  const lines = textPairs(entries).map(([name, value]) => `${name}=${value}\r\n`);
  return { type, body: host.encodeUtf8(lines.join('')) };
}

/** The steps of https://html.spec.whatwg.org/#concept-form-submit that follow the `submit` event. */
export function navigateByForm(form: HTMLFormElementImpl, submitter: ElementImpl | null): void {
  const setting = (name: string) => submitter?.attribute(`form${name}`) ?? form.attribute(name);
  const entries = form.entryList(submitter);
  const method = setting('method')?.toLowerCase();
  if (!entries || !form.isConnected) return;
  if (method === 'dialog') {
    (form.closest('dialog') as HTMLDialogElementImpl | null)?.close(submitter?.attribute('value') ?? undefined);
    return;
  }
  const action = host.resolveUrl(form.nodeId, setting('action')?.trim() || form.nodeDocument.URL);
  if (action === null) return;
  if (!/^(https?|file):/.test(action)) navigateFor(form, action, setting('target'));
  else if (method === 'post')
    navigateFor(form, action, setting('target'), encodeBody(form, entries, setting('enctype')?.toLowerCase()));
  else
    navigateFor(
      form,
      action.replace(/(\?[^#]*)?(?=#|$)/, () => `?${urlEncode(form, entries)}`),
      setting('target'),
    );
}

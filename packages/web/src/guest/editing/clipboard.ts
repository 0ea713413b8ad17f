// Copying, cutting and pasting, through the tab's own clipboard.
import type { ElementImpl } from '../dom/element.js';
import { BlobImpl, FileImpl } from '../file/blob.js';
import { host } from '../host.js';
import { DataTransferImpl } from '../html/data-transfer.js';
import { fireAsUser } from '../input/events.js';
import { selectionOf } from '../selection/selection.js';
import { ContentEditor } from './content-editor.js';
import { type Editor, editorOf } from './editor.js';
import { FieldEditor } from './field-editor.js';
import { announce } from './user-edits.js';

export function pastedData(isPlain: boolean): DataTransferImpl {
  const data = new DataTransferImpl();
  for (const [type, latin1] of JSON.parse(host.pastedContents()) as string[][]) {
    if (isPlain && type !== 'text/plain') continue;
    const bytes = host.encodeLatin1(latin1);
    if (type.startsWith('image/')) data.items.add(new FileImpl([new BlobImpl([bytes])], 'image.png', { type }));
    else data.setData(type, host.decodeUtf8(bytes));
  }
  return data;
}

export function paste(target: ElementImpl, clipboardData: DataTransferImpl): void {
  if (!fireAsUser(target, 'ClipboardEvent', 'paste', { clipboardData })) return;
  const editor = editorOf(target);
  const [text, markup] = ['text/plain', 'text/html'].map((type) => `${clipboardData.getData(type)}`);
  const isRich = editor instanceof ContentEditor;
  const inputType = 'insertFromPaste';
  if (!editor || (text === '' && !(isRich && markup))) return;
  if (!announce(editor, isRich ? { inputType, dataTransfer: clipboardData } : { inputType, data: text })) return;
  if (!fireAsUser(target, 'TextEvent', 'textInput', { data: isRich ? '' : text })) return;
  if (!(isRich && markup && editor.apply('pastehtml', markup, { inputType })))
    editor.apply('inserttext', text, { inputType });
}

function selectedData(target: ElementImpl, editor: Editor | undefined): [type: string, data: string][] {
  const { nodeDocument } = target;
  if (editor instanceof FieldEditor) {
    const text = editor.text.substring(editor.selection.anchor, editor.selection.focus);
    return text === '' || host.inputType(target.nodeId) === 'password' ? [] : [['text/plain', text]];
  }
  const range = selectionOf(nodeDocument)?.range;
  if (!range || range.collapsed) return [];
  return [
    ['text/plain', host.copiedText(range.rangeId).replaceAll('\u00a0', ' ')],
    ['text/html', host.copiedMarkup(range.rangeId)],
  ];
}

export function copy(target: ElementImpl, editor: Editor | undefined, command: 'copy' | 'cut'): void {
  const clipboardData = new DataTransferImpl();
  const proceeds = fireAsUser(target, 'ClipboardEvent', command, { clipboardData });
  const window = target.nodeDocument.defaultView;
  const items = proceeds
    ? selectedData(target, editor)
    : clipboardData.types.map((type) => [type, `${clipboardData.getData(type)}`]);
  if (!window || items.length === 0) return;
  host.writeClipboard(
    window.id,
    JSON.stringify(items.map(([type, data]) => [type, host.decodeLatin1(host.encodeUtf8(data))])),
  );
  const details = { inputType: 'deleteByCut' };
  if (proceeds && command === 'cut' && editor && announce(editor, details)) editor.apply('delete', '', details);
}

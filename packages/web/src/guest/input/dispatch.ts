import type { FileContent, Input, InputFile } from '../../bridge/input.js';
import type { ElementImpl } from '../dom/element.js';
import { nodeOf } from '../dom/node-table.js';
import { paste } from '../editing/clipboard.js';
import { compose, isComposing } from '../editing/composition.js';
import { ContentEditor } from '../editing/content-editor.js';
import { editingHostOf, editorOf } from '../editing/editor.js';
import { enterText } from '../editing/user-edits.js';
import { FileImpl, FileListImpl } from '../file/blob.js';
import { HeldBytes } from '../file/held-bytes.js';
import { fireInputAndChange } from '../forms/control.js';
import type { HTMLInputElementImpl } from '../forms/input.js';
import { host } from '../host.js';
import { DataTransferImpl } from '../html/data-transfer.js';
import { focusElement } from '../html/focus.js';
import type { WindowImpl } from '../html/window.js';
import { activate } from './activation.js';
import { chooseOptions, pickValue } from './choosing.js';
import { focusedTarget, handleKey } from './keyboard.js';
import { handleMouse, mouseOf } from './mouse.js';
import { handleTouch } from './touch.js';

function focusAsUser(element: ElementImpl, caret: 'end' | 'all' | undefined): void {
  if (!focusElement(element)) focusElement(editingHostOf(element) ?? element);
  if (host.hasGeometry(element.nodeId)) host.reveal(element.nodeId);
  const editor = caret && editorOf(element);
  if (!editor) return;
  const isPart = editor instanceof ContentEditor && editor.element !== element;
  const start = isPart ? editor.offsetOf(element, 0) : 0;
  const end = isPart ? editor.offsetOf(element, host.nodeLength(element.nodeId)) : editor.text.length;
  editor.select(caret === 'all' ? start : end, end);
}

function commitText(target: ElementImpl, text: string): void {
  if (isComposing(target)) compose(target, text, true);
  else enterText(target, text);
}

function pasteText(target: ElementImpl, text: string): void {
  const data = new DataTransferImpl();
  data.setData('text/plain', text);
  paste(target, data);
}

const fileOf = ({ name, bytes, path = '', ...options }: InputFile<FileContent>) =>
  Object.assign(
    new FileImpl([typeof bytes === 'string' ? host.encodeLatin1(bytes) : new HeldBytes([bytes])], name, options),
    { webkitRelativePath: path },
  );

export function handleInput(top: WindowImpl, input: Input<FileContent>): void {
  if (input.kind === 'mouse') handleMouse(top, input);
  else if (input.kind === 'key') handleKey(top, input);
  else if (input.kind === 'touch') handleTouch(top, input);
  else if (input.kind === 'activation') activate(top);
  else if (input.kind === 'drag') mouseOf(top).carryDrag(input, input.files.map(fileOf));
  else if (input.kind === 'cancelDrag') mouseOf(top).cancelDrag();
  else if (input.kind === 'text') commitText(focusedTarget(top), input.text);
  else if (input.kind === 'composition') compose(focusedTarget(top), input.text, false, input.caret);
  else if (input.kind === 'paste') pasteText(nodeOf(input.element), input.text);
  else if (input.kind === 'focus') focusAsUser(nodeOf(input.element), input.caret);
  else if (input.kind === 'pick') pickValue(nodeOf(input.element), input.value);
  else if (input.kind === 'options')
    chooseOptions(
      nodeOf(input.element),
      input.options.map((id) => nodeOf<ElementImpl>(id)),
    );
  else {
    const element = nodeOf<HTMLInputElementImpl>(input.element);
    element.files = new FileListImpl(input.files.map(fileOf));
    fireInputAndChange(element);
  }
}

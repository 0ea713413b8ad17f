import type { Input } from '../../bridge/input.js';
import type { ElementImpl } from '../dom/element.js';
import { nodeOf } from '../dom/node-table.js';
import { FileImpl, FileListImpl } from '../file/blob.js';
import { fireInputAndChange } from '../forms/control.js';
import type { HTMLInputElementImpl } from '../forms/input.js';
import { host } from '../host.js';
import { focusElement } from '../html/focus.js';
import type { WindowImpl } from '../html/window.js';
import { activate } from './activation.js';
import { chooseOptions, pickValue } from './choosing.js';
import { editingHostOf } from './content-editor.js';
import { enterText } from './editing.js';
import { editorOf } from './editors.js';
import { focusedTarget, handleKey } from './keyboard.js';
import { handleMouse, mouseOf } from './mouse.js';
import { handleTouch } from './touch.js';

function focusAsUser(element: ElementImpl, caret: 'end' | 'all' | undefined): void {
  if (!focusElement(element)) focusElement(editingHostOf(element) ?? element);
  if (host.hasGeometry(element.nodeId)) host.reveal(element.nodeId);
  const editor = caret && editorOf(element);
  if (!editor) return;
  const end = editor.endOf(element);
  editor.select(caret === 'all' ? 0 : end, end);
}

export function handleInput(top: WindowImpl, input: Input<string>): void {
  if (input.kind === 'mouse') handleMouse(top, input);
  else if (input.kind === 'key') handleKey(top, input);
  else if (input.kind === 'touch') handleTouch(top, input);
  else if (input.kind === 'activation') activate(top);
  else if (input.kind === 'cancelDrag') mouseOf(top).cancelDrag();
  else if (input.kind === 'text') enterText(focusedTarget(top), input.text);
  else if (input.kind === 'focus') focusAsUser(nodeOf(input.element), input.caret);
  else if (input.kind === 'pick') pickValue(nodeOf(input.element), input.value);
  else if (input.kind === 'options')
    chooseOptions(
      nodeOf(input.element),
      input.options.map((id) => nodeOf<ElementImpl>(id)),
    );
  else {
    const element = nodeOf<HTMLInputElementImpl>(input.element);
    element.files = new FileListImpl(
      input.files.map(({ name, bytes, ...options }) => new FileImpl([host.encodeLatin1(bytes)], name, options)),
    );
    fireInputAndChange(element);
  }
}

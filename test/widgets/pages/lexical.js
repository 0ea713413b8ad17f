import { createEmptyHistoryState, registerHistory } from '@lexical/history';
import { registerRichText } from '@lexical/rich-text';
import { $getRoot, createEditor } from 'lexical';

const root = document.querySelector('main').appendChild(document.createElement('div'));
Object.assign(root, { contentEditable: 'true', role: 'textbox' });
const editor = createEditor({ onError: reportError });
editor.setRootElement(root);
registerRichText(editor);
registerHistory(editor, createEmptyHistoryState(), 1000);

const runOf = (node) => (node.hasFormat?.('bold') ? `*${node.getTextContent()}*` : node.getTextContent());
window.state = () =>
  editor.read(() =>
    $getRoot()
      .getChildren()
      .map((block) => block.getChildren().map(runOf).join('')),
  );

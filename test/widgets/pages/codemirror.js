import { javascript } from '@codemirror/lang-javascript';
import { basicSetup, EditorView } from 'codemirror';

const view = new EditorView({
  doc: 'const lamp = 1;',
  extensions: [basicSetup, javascript(), EditorView.contentAttributes.of({ 'aria-label': 'Code' })],
  parent: document.querySelector('main'),
});
window.state = () => view.state.doc.toString();

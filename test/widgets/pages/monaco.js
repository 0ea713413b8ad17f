import * as monaco from 'monaco-editor/editor/editor.main.js';

window.MonacoEnvironment = { getWorker: () => new Worker('/monaco-worker.js') };

/** By default it takes keys through an EditContext. Older versions have only the textarea. */
const editors = Object.entries({ Modern: true, Classic: false }).map(([ariaLabel, editContext]) => {
  const place = document.querySelector('main').appendChild(document.createElement('div'));
  place.style.cssText = 'width: 600px; height: 200px';
  return monaco.editor.create(place, { value: 'first', ariaLabel, editContext });
});
window.state = () => editors.map((editor) => editor.getValue());

import { Editor } from '@tiptap/core';
import StarterKit from '@tiptap/starter-kit';

const editor = new Editor({ element: document.querySelector('main'), extensions: [StarterKit], content: '<p>Old</p>' });
window.state = () => editor.getHTML();

import Quill from 'quill';
import 'quill/dist/quill.snow.css';

const quill = new Quill(document.querySelector('main').appendChild(document.createElement('div')), { theme: 'snow' });
window.state = () => quill.getContents().ops;

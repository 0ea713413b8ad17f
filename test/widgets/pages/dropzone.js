import { Dropzone } from 'dropzone';
import 'dropzone/dist/dropzone.css';

const main = document.querySelector('main');
main.className = 'dropzone';
let answer;
new Dropzone(main, { url: '/echo' }).on('success', (_, text) => (answer = JSON.parse(text)));
window.state = () => answer.body;

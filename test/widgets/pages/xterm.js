import { Terminal } from '@xterm/xterm';
import '@xterm/xterm/css/xterm.css';

const terminal = new Terminal({ rows: 8 });
terminal.open(document.querySelector('main'));
terminal.write('$ ');
let [sent, line] = ['', ''];
terminal.onData((data) => {
  sent += data;
  if (data === '\r') terminal.write(`\r\n${line.toUpperCase()}\r\n$ `);
  else if (data >= ' ') terminal.write(data);
  line = data === '\r' ? '' : line + data;
});
window.state = () => sent;

import type { Socket } from 'node:net';

/** What a client sends, as a line of JSON. */
export interface Request {
  version: string;
  cwd: string;
  args: string[];
}

/** What it gets back: any number of lines to show, and then the end. */
export type Response = { print: string } | { tell: string } | { end: true; error?: { code: string; message: string } };

export const failure = (code: string, message: string): Error => Object.assign(new Error(message), { code });

export async function* linesOf<T>(socket: Socket): AsyncGenerator<T> {
  let rest = '';
  for await (const chunk of socket.setEncoding('utf8').iterator({ destroyOnReturn: false })) {
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}

// The client loads this file, so it imports next to nothing.
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { lbHome } from '@lb/tools/home';

/** What a client sends, as a line of JSON. */
export interface Request {
  version: string;
  cwd: string;
  args: string[];
}

/** What it gets back: any number of lines to show, and then the end. */
export type Response = { print: string } | { tell: string } | { end: true; error?: { code: string; message: string } };

/** The longest path of a socket that every system takes, with room for a process id. */
const LONGEST_PATH = 94;
const LONGEST_NAME = 32;

export const failure = (code: string, message: string): Error => Object.assign(new Error(message), { code });

/** The folder's mode is what keeps other users out. */
function socketFolder(): string {
  const home = path.join(lbHome(), 'sockets');
  const digest = () =>
    [...home].reduce((hash, character) => (Math.imul(hash, 31) + character.charCodeAt(0)) >>> 0, 0).toString(36);
  const folder =
    Buffer.byteLength(home) + LONGEST_NAME < LONGEST_PATH ? home : `/tmp/lb-${process.getuid?.()}-${digest()}`;
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const about = fs.lstatSync(folder);
  if (!about.isDirectory() || about.uid !== process.getuid?.() || about.mode & 0o077)
    throw failure('SESSION', `${folder} must be a folder of yours that nobody else can enter`);
  return folder;
}

export function socketOf(name: string): string {
  if (process.platform === 'win32') throw failure('SESSION', 'sessions need Unix sockets; on Windows, use lb mcp');
  if (!/^\w[\w-]*$/.test(name) || name.length > LONGEST_NAME)
    throw failure('USAGE', `a session's name has up to ${LONGEST_NAME} letters, digits and dashes, unlike '${name}'`);
  return path.join(socketFolder(), name);
}

/** Undefined if nothing listens there. */
export function connect(file: string): Promise<net.Socket | undefined> {
  return new Promise((resolve, reject) => {
    const socket = net.connect(file, () => resolve(socket));
    socket.on('error', (error: NodeJS.ErrnoException) =>
      /^(ENOENT|ECONNREFUSED)$/.test(error.code ?? '') ? resolve(undefined) : reject(error),
    );
  });
}

export async function* linesOf<T>(socket: net.Socket): AsyncGenerator<T> {
  let rest = '';
  for await (const chunk of socket.setEncoding('utf8').iterator({ destroyOnReturn: false })) {
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}

export async function openSessions(): Promise<string[]> {
  if (process.platform === 'win32') return [];
  const folder = socketFolder();
  const names = fs.readdirSync(folder).filter((name) => !name.includes('.'));
  const sockets = await Promise.all(names.map((name) => connect(path.join(folder, name))));
  return names.filter((_, index) => sockets[index]?.destroy());
}

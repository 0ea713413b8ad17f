// Where a session listens. Each has a file under its name: a Unix socket, or on Windows a note that names a pipe.
// The client loads this file, so it imports next to nothing.
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { lbHome } from '@lb/tools/home';
import { failure } from './protocol.js';

/** The longest path of a socket that every system takes, with room for a process id. */
const LONGEST_PATH = 94;
const LONGEST_NAME = 32;

const hasPipes = process.platform === 'win32';

/** The folder's mode is what keeps other users out. */
function socketFolder(): string {
  const home = path.join(lbHome(), 'sockets');
  // On Windows a folder has no mode, and takes its rights from the user's profile.
  if (hasPipes) {
    fs.mkdirSync(home, { recursive: true });
    return home;
  }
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
  if (!/^\w[\w-]*$/.test(name) || name.length > LONGEST_NAME)
    throw failure('USAGE', `a session's name has up to ${LONGEST_NAME} letters, digits and dashes, unlike '${name}'`);
  return path.join(socketFolder(), name);
}

/** Any user can take the name of a pipe once it is free, so a note counts only while its writer runs, as this user. */
function pipeIn(file: string): string | undefined {
  try {
    const { pipe, pid } = JSON.parse(fs.readFileSync(file, 'utf8'));
    process.kill(pid, 0);
    return pipe;
  } catch (error) {
    if (/^(ENOENT|ESRCH|EPERM)$/.test((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw failure('SESSION', `cannot read ${file}: ${(error as Error).message}`);
  }
}

/** Undefined if nothing listens there. */
export async function connect(file: string): Promise<net.Socket | undefined> {
  const address = hasPipes ? pipeIn(file) : file;
  if (address === undefined) return undefined;
  return new Promise((resolve, reject) => {
    const socket = net.connect(address, () => resolve(socket));
    socket.on('error', (error: NodeJS.ErrnoException) =>
      /^(ENOENT|ECONNREFUSED)$/.test(error.code ?? '') ? resolve(undefined) : reject(error),
    );
  });
}

/** The file is made under another name and linked into place, so that of two that start at once, one wins. */
export async function listen(server: net.Server, file: string): Promise<void> {
  const draft = `${file}.${process.pid}`;
  const pipe = hasPipes ? `\\\\.\\pipe\\lb-${crypto.randomUUID()}` : undefined;
  await once(server.listen(pipe ?? draft), 'listening');
  if (pipe) fs.writeFileSync(draft, JSON.stringify({ pipe, pid: process.pid }));
  try {
    fs.chmodSync(draft, 0o600);
    if (fs.existsSync(file) && !(await connect(file))?.destroy()) fs.rmSync(file, { force: true });
    fs.linkSync(draft, file);
  } finally {
    fs.rmSync(draft);
  }
}

/** The names of the sessions that are running. */
export async function openSessions(): Promise<string[]> {
  const folder = socketFolder();
  const names = fs.readdirSync(folder).filter((name) => !name.includes('.'));
  const sockets = await Promise.all(names.map((name) => connect(path.join(folder, name))));
  return names.filter((_, index) => sockets[index]?.destroy());
}

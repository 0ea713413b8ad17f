import { mkdirSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import path from 'node:path';
import { type Pipe, PRODUCT, type ServeOptions, serve, servePipe } from '@lb/cdp';
import { usageError } from '@lb/flags';
import { parseArguments, SERVE_FLAGS } from '../arguments.js';
import { announce, serveUntilStopped } from '../lifetime.js';
import { withSwitches } from './options.js';
import { Switches } from './switches.js';

const [INPUT, OUTPUT] = [3, 4];

const refuse = (what: string, why: string) => process.stderr.write(`lb: cannot honour ${what}: ${why}\n`);

function openPipe(): Pipe {
  try {
    return { input: new Socket({ fd: INPUT, writable: false }), output: new Socket({ fd: OUTPUT, readable: false }) };
  } catch (error) {
    throw usageError(
      `--remote-debugging-pipe needs pipes as the file descriptors 3 and 4: ${(error as Error).message}`,
    );
  }
}

/** The options of `lb serve` may stand among Chrome's, as `--name=value`. */
function ownOptions(switches: Switches): ServeOptions {
  const args = Object.entries(SERVE_FLAGS).flatMap(([name, { type }]) =>
    name === 'help' ? [] : switches.all(name).map((value) => (type === 'boolean' ? `--${name}` : `--${name}=${value}`)),
  );
  return parseArguments(args) as ServeOptions;
}

async function start<Server>(options: ServeOptions, open: (options: ServeOptions) => Promise<Server>): Promise<Server> {
  try {
    return await open(options);
  } catch (caught) {
    const error = caught as Error & { code?: string };
    // Launchers know a profile that is in use by Chrome's words for it.
    if (error.code === 'STORE_BUSY')
      error.message = `Failed to create a ProcessSingleton for your profile directory: ${error.message}`;
    // Every driver names a profile, and few need it to last.
    if (error.code !== 'STORE_UNAVAILABLE') throw error;
    refuse('--user-data-dir', `nothing will be kept, since ${error.message}`);
    return open({ ...options, store: undefined });
  }
}

/** Starts as Chrome does when a driver launches it. */
export async function runAsChrome(args: string[], version: string): Promise<void> {
  const switches = new Switches(args);
  const number = PRODUCT.split('/')[1];
  if (switches.has('product-version')) return void process.stdout.write(`${number}\n`);
  if (switches.has('version')) return void process.stdout.write(`Chromium ${number} (lb ${version})\n`);
  const hasPipe = switches.has('remote-debugging-pipe');
  if (!hasPipe && !switches.has('remote-debugging-port'))
    throw usageError(
      'as Chrome, lb needs --remote-debugging-pipe or --remote-debugging-port; to read one page, run lb URL',
    );
  const options = {
    ...withSwitches(ownOptions(switches), switches, refuse),
    commandLine: process.argv.slice(1),
  };
  const pipe = hasPipe ? openPipe() : undefined;
  const folder = switches.get('user-data-dir');
  if (folder) mkdirSync(options.store ? path.dirname(options.store) : folder, { recursive: true, mode: 0o700 });
  if (pipe && options.port === undefined)
    return serveUntilStopped(await start(options, (each) => servePipe({ ...each, pipe })));
  const server = await start({ ...options, pipe }, serve);
  const stopped = serveUntilStopped(server);
  const { port, pathname } = new URL(server.webSocketUrl);
  if (folder) writeFileSync(path.join(folder, 'DevToolsActivePort'), `${port}\n${pathname}`);
  announce(server);
  await stopped;
}

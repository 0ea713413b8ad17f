import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LbError } from '@lb/core';
import type { Browser } from 'puppeteer-core';

export interface ChromiumOptions {
  /** Which to look for on the `PATH`. `chromium`, the default, takes Chrome too. */
  browser?: 'chromium' | 'chrome' | 'lightpanda';
  /** The program to start. The default is `LB_CHROMIUM`, and then the `PATH`. */
  executablePath?: string;
  /** Connects to a browser that is running, by its `http:` or `ws:` address, and leaves it running. */
  cdp?: string;
  /** The default is true. */
  headless?: boolean;
  args?: readonly string[];
}

const CHROME = [
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:/Program Files/Google/Chrome/Application/chrome.exe',
];
const PROGRAMS = {
  chromium: ['chromium', 'chromium-browser', '/Applications/Chromium.app/Contents/MacOS/Chromium', ...CHROME],
  chrome: CHROME,
  lightpanda: ['lightpanda'],
};
const START_MS = 30_000;
/** lb sets its own limit on each call, and a wait may be longer than any that the driver would allow. */
const DRIVER = { defaultViewport: null, protocolTimeout: 0 };

function findProgram({ browser = 'chromium', executablePath }: ChromiumOptions): string {
  if (!Object.hasOwn(PROGRAMS, browser))
    throw new LbError('BAD_OPTION', `there is no browser '${browser}', only ${Object.keys(PROGRAMS).join(', ')}`);
  const setting = executablePath ?? (browser === 'lightpanda' ? undefined : process.env.LB_CHROMIUM);
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean);
  const found = (setting ? [setting] : PROGRAMS[browser])
    .flatMap((name) => (name === path.basename(name) ? folders.map((folder) => path.join(folder, name)) : name))
    .find((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile());
  if (found) return found;
  throw new LbError(
    'NO_BROWSER',
    setting
      ? `there is no program ${setting}`
      : `${browser} is not on the PATH; install it, or give its path in LB_CHROMIUM or executablePath`,
  );
}

async function connect(address: string): Promise<Browser> {
  if (!/^(http|ws)s?:\/\//.test(address))
    throw new LbError('BAD_OPTION', `the CDP address must begin with http:// or ws://, unlike '${address}'`);
  const { connect } = await import('puppeteer-core');
  return connect({ ...DRIVER, [address.startsWith('ws') ? 'browserWSEndpoint' : 'browserURL']: address });
}

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Lightpanda serves a port. A shell stands between, and ends it once our end of a pipe closes, however that happens. */
async function startLightpanda(program: string, args: readonly string[]): Promise<Running> {
  const port = await freePort();
  const guard = 'exec 3<&0; "$@" & child=$!; (read line <&3; kill $child) & wait $child';
  const child: ChildProcess = spawn(
    'sh',
    ['-c', guard, 'sh', program, 'serve', '--host', '127.0.0.1', '--port', `${port}`, ...args],
    {
      stdio: ['pipe', 'ignore', 'ignore'],
      detached: true,
    },
  );
  const exited = once(child, 'exit');
  const stop = async () => void (await Promise.all([child.stdin?.destroy(), exited]));
  for (const deadline = performance.now() + START_MS; ; await sleep(50)) {
    try {
      const browser = await connect(`ws://127.0.0.1:${port}`);
      return { browser, stop: () => browser.disconnect().finally(stop) };
    } catch (error) {
      if (child.exitCode === null && performance.now() < deadline) continue;
      await stop();
      throw error;
    }
  }
}

export interface Running {
  browser: Browser;
  stop(): Promise<void>;
}

async function start(options: ChromiumOptions): Promise<Running> {
  const { cdp, headless = true, args = [] } = options;
  if (cdp !== undefined) {
    const browser = await connect(cdp);
    return { browser, stop: () => browser.disconnect() };
  }
  const executablePath = findProgram(options);
  if (options.browser === 'lightpanda' || /lightpanda/.test(path.basename(executablePath)))
    return startLightpanda(executablePath, args);
  const browser = await (await import('puppeteer-core')).launch({
    ...DRIVER,
    executablePath,
    headless,
    // Chromium exits when its pipe closes, so it cannot outlive this process, even one that is killed.
    pipe: true,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
    timeout: START_MS,
    waitForInitialPage: false,
    args: [
      '--no-startup-window',
      '--disable-component-update',
      '--disable-quic',
      '--disable-features=BackForwardCache',
      '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ...args,
    ],
    ignoreDefaultArgs: ['about:blank'],
  });
  return { browser, stop: () => browser.close() };
}

export async function startBrowser(options: ChromiumOptions): Promise<Running> {
  try {
    return await start(options);
  } catch (error) {
    if (error instanceof LbError) throw error;
    const { message, cause } = error as Error;
    const what = options.cdp === undefined ? 'start the browser' : `connect to ${URL.parse(options.cdp)?.host}`;
    throw new LbError('NO_BROWSER', `cannot ${what}: ${(cause as Error | undefined)?.message ?? message}`);
  }
}

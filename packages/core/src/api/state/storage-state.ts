import fs from 'node:fs';
import path from 'node:path';
import type { Cookie } from '@lb/net/cookies';
import type { EngineContext, EnginePage } from '../../engine/engine.js';
import { faultOf, LbError } from '../../model/errors.js';
import { pageSettings } from '../../model/options.js';
import type { OriginState, StorageState } from '../../model/storage.js';
import { decodeTextFile } from '../../model/text-file.js';
import { cookieAsText, cookieFrom } from '../cookies.js';
import { READ_ORIGIN, WRITE_ORIGIN } from './in-page.js';

const SAME_SITE = { strict: 'Strict', lax: 'Lax', none: 'None', unspecified: 'Lax' } as const;

/** Checks a state, or reads one from a file. */
export function parseState(given: StorageState | string): { cookies: Cookie[]; origins: OriginState[] } {
  try {
    const state: StorageState = typeof given === 'string' ? JSON.parse(decodeTextFile(fs.readFileSync(given))) : given;
    if (!Array.isArray(state?.cookies) && !Array.isArray(state?.origins))
      throw new Error('it has neither cookies nor origins');
    const { cookies = [], origins = [] } = state;
    if (!Array.isArray(cookies) || !Array.isArray(origins)) throw new Error('cookies and origins must be lists');
    for (const { origin, localStorage = [], indexedDB = [] } of origins) {
      if (!Array.isArray(localStorage) || !Array.isArray(indexedDB))
        throw new Error(`the storage of ${origin} is not a list`);
      if (typeof origin !== 'string' || URL.parse(origin)?.origin !== origin)
        throw new Error(`'${origin}' is not an origin`);
      if (!localStorage.every(({ name, value }) => typeof name === 'string' && typeof value === 'string'))
        throw new Error(`an item of ${origin} is not text`);
    }
    const read = ({ expires = -1, sameSite, ...rest }: StorageState['cookies'][0]): Cookie =>
      cookieFrom({
        ...rest,
        sameSite: sameSite?.toLowerCase() as Cookie['sameSite'],
        expires: expires === null || expires < 0 ? null : expires * 1000,
      });
    return { cookies: cookies.map(read), origins };
  } catch (error) {
    throw new LbError(
      'BAD_OPTION',
      `cannot use the storage state${typeof given === 'string' ? ` ${given}` : ''}: ${faultOf(error).message}`,
    );
  }
}

/** Gives a page a blank document at each origin that it goes to, with nothing sent, and lets nobody hear of it. */
export function blankOut(page: EnginePage): void {
  const blank = async () => ({
    status: 200,
    statusText: 'OK',
    headers: [['content-type', 'text/html']] as [string, string][],
    body: [],
  });
  page.listener = { hear: () => undefined, adopt: (popup) => void popup.close(), interceptor: () => blank };
}

export async function runAt(
  page: EnginePage,
  origin: string,
  script: string,
  argument: unknown,
): Promise<string | undefined> {
  await page.call('goto', `${origin}/`);
  return page.call('evaluate', `(${script})(${JSON.stringify(argument)})`);
}

/** An origin that is not allowed is passed over: no page of the context can reach its storage. */
async function runAtEach(
  context: EngineContext,
  script: string,
  work: [origin: string, argument: unknown][],
): Promise<Map<string, string | undefined>> {
  const results = new Map<string, string | undefined>();
  if (work.length === 0) return results;
  const page = await context.newPage(pageSettings({ serviceWorkers: false }));
  blankOut(page);
  try {
    for (const [origin, argument] of work) {
      try {
        results.set(origin, await runAt(page, origin, script, argument));
      } catch (error) {
        if (faultOf(error).code !== 'DOMAIN_NOT_ALLOWED') throw error;
      }
    }
    return results;
  } finally {
    await page.close();
  }
}

export async function readOrigins(context: EngineContext, withDatabases: boolean): Promise<OriginState[]> {
  const { storage } = context;
  const origins = context.origins().filter((origin) => origin.startsWith('http'));
  const hasDatabases = (origin: string) =>
    withDatabases && [...(storage?.data.keys() ?? [])].some((area) => area.startsWith(`${origin} database `));
  const read = await runAtEach(
    context,
    READ_ORIGIN,
    origins.filter((origin) => !storage || hasDatabases(origin)).map((origin) => [origin, withDatabases]),
  );
  const states = origins.map((origin): OriginState => {
    const localStorage = Array.from(storage?.data.get(origin) ?? [], ([name, value]) => ({ name, value }));
    return { origin, localStorage, ...JSON.parse(read.get(origin) ?? '{}') };
  });
  return states.filter(({ localStorage, indexedDB = [] }) => localStorage.length + indexedDB.length > 0);
}

/** Adds to what the context has. A database replaces the one of its name. */
export async function writeOrigins(context: EngineContext, origins: readonly OriginState[]): Promise<void> {
  const { storage } = context;
  for (const { origin, localStorage = [] } of origins)
    if (localStorage.length > 0)
      storage?.change({ edits: localStorage.map(({ name, value }) => [origin, name, value]) });
  const rest = origins.filter(({ indexedDB }) => !storage || indexedDB?.length);
  await runAtEach(
    context,
    WRITE_ORIGIN,
    rest.map((state) => [state.origin, state]),
  );
}

export async function exportState(
  context: EngineContext,
  options: { path?: string; indexedDB?: boolean },
): Promise<StorageState> {
  const origins = await readOrigins(context, options.indexedDB ?? false);
  const cookies = context
    .cookies()
    .map(cookieAsText)
    .map(({ name, value, domain, hostOnly, path, expires, httpOnly, secure, sameSite }) => ({
      name,
      value,
      domain: hostOnly ? domain : `.${domain}`,
      path,
      expires: expires === null ? -1 : expires / 1000,
      httpOnly,
      secure,
      sameSite: SAME_SITE[sameSite],
    }));
  if (options.path !== undefined) {
    const draft = `${options.path}.${process.pid}.tmp`;
    try {
      fs.mkdirSync(path.dirname(draft), { recursive: true });
      fs.writeFileSync(draft, JSON.stringify({ cookies, origins }, null, 2), { mode: 0o600 });
      fs.renameSync(draft, options.path);
    } catch (error) {
      if (fs.existsSync(draft)) fs.rmSync(draft);
      throw new LbError('FILE', `cannot write ${options.path}: ${faultOf(error).message}`);
    }
  }
  return { cookies, origins };
}

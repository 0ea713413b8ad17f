import { GUEST_FILE } from '../../bridge/names.js';
import { MISSING_GLOBALS, MISSING_MEMBERS } from '../generated/missing.js';
import type { Page } from '../page.js';

const FRAME = /^\s*at (?:.*?\()?([^\s()]+):(\d+):(\d+)\)?$/gm;
/** How far from an error's column the code that caused it is looked for. */
const REACH = 60;

/** The engine says only "not a function", so the culprit is sought among the names in the code around the error. */
function missingApi(page: Page, message: string, [, file, line, column]: readonly string[]): string | undefined {
  const globals = new Set(MISSING_GLOBALS.split(' '));
  const undefinedName = /^ReferenceError: '?([\w$]+)'? is not defined/.exec(message)?.[1];
  if (undefinedName) return globals.has(undefinedName) ? undefinedName : undefined;
  if (!/^TypeError: .*(not a (function|constructor)|of undefined|invalid 'instanceof')/.test(message)) return undefined;
  const members = new Map(MISSING_MEMBERS.split(' ').map((member) => [member.split('.')[1], member]));
  const code = page.sources.around(file, Number(line), Number(column), REACH).join(' ');
  const suspects = [...code.matchAll(/([\w$]*)\s*\.\s*(?=([\w$]+))/g)].map(([, owner, name]) =>
    /^(window|self|globalThis)$/.test(owner) && globals.has(name) ? name : members.get(name),
  );
  return [...new Set(suspects.filter((name) => name !== undefined))].join(' or ') || undefined;
}

/** Warns of an error that no script handled, naming the API if the error comes from one that lb lacks. */
export function warnOfScriptError(page: Page, message: string, stack: string): void {
  const frame = [...stack.matchAll(FRAME)].find(([, file]) => file !== GUEST_FILE);
  const place = frame ? ` (${frame[1]}:${frame[2]}:${frame[3]})` : '';
  const api = missingApi(page, message, frame ?? []);
  if (api) page.tab.warn('MISSING_API', `a script needs ${api}, which lb lacks: ${message}${place}`);
  else page.tab.warn('SCRIPT_ERROR', `${message.slice(0, 300)}${place}`);
}

// What can be had of the Debugger domain without pausing: the scripts and their text.
import { createHash } from 'node:crypto';
import { searchIn } from '../../protocol/search.js';
import { fail } from '../../protocol/types.js';
import type { Handlers } from '../call.js';
import type { ExecutionContext } from '../scripts.js';
import type { Session } from '../session.js';

const MOST_SCRIPTS = 2000;

function announce(session: Session, { description }: ExecutionContext, source: string, url: string): void {
  const hash = createHash('sha256').update(source).digest('hex');
  const scriptId = hash.slice(0, 16);
  if (session.sources.has(scriptId)) return;
  if (session.sources.size >= MOST_SCRIPTS) session.sources.delete(session.sources.keys().next().value as string);
  session.sources.set(scriptId, { source, url });
  const lines = source.split('\n');
  const extent = {
    startLine: 0,
    startColumn: 0,
    endLine: lines.length - 1,
    endColumn: lines[lines.length - 1].length,
    length: source.length,
  };
  const where = { executionContextId: description.id, executionContextAuxData: description.auxData };
  session.emit('Debugger.scriptParsed', {
    scriptId,
    url,
    ...extent,
    ...where,
    hash,
    buildId: '',
    scriptLanguage: 'JavaScript',
  });
}

export function noteScript(context: ExecutionContext, source: string, url: string): void {
  for (const session of context.target.listeners('Debugger')) announce(session, context, source, url);
}

/** Announces the scripts that the page has loaded so far. */
export function announceLoaded(session: Session): void {
  const { scripts, inspector } = session.agent;
  for (const [url, texts] of inspector.sources())
    for (const text of texts) announce(session, scripts.byId(session.target), text, url);
}

const sourceOf = (session: Session, scriptId: string) =>
  (session.sources.get(scriptId) ?? fail(`No script for id: ${scriptId}`)).source;

export const debuggerDomain: Handlers = {
  'Debugger.enable'(_, session) {
    session.enabled.add('Debugger');
    announceLoaded(session);
    return { debuggerId: session.target.id };
  },
  'Debugger.disable'(_, session) {
    session.toggle('Debugger', false);
    session.sources.clear();
  },
  'Debugger.getScriptSource': ({ scriptId }, session) => ({ scriptSource: sourceOf(session, scriptId) }),
  'Debugger.searchInContent': (params, session) => ({ result: searchIn(sourceOf(session, params.scriptId), params) }),
  'Debugger.setPauseOnExceptions'({ state }) {
    if (state !== 'none')
      fail('lb cannot pause a script: listen for Runtime.exceptionThrown, or use Chromium for this');
  },
};

import type { Session } from '../browser/session.js';
import { browserHandlers, pageHandlers } from '../domains/handlers.js';
import { acceptedMethods, refusedMethods } from '../protocol/coverage.js';
import { checkCommand, notFound } from '../protocol/schema.js';
import { CdpError, Code, errorJson } from '../protocol/types.js';

type Handler = (params: object, session: Session) => unknown;

interface Command {
  readonly id: number;
  readonly method: string;
  readonly params?: object | null;
  readonly sessionId?: string;
}

function parse(text: string): Command {
  try {
    return JSON.parse(text) ?? {};
  } catch (error) {
    throw new CdpError(`Message must be valid JSON: ${(error as Error).message}`, Code.Parse);
  }
}

function carryOut(session: Session, method: string, params: object, answer: (result?: string, error?: string) => void) {
  checkCommand(method, params);
  const { group, type } = session.target;
  const refusal = refusedMethods.get(method);
  const isInPage = group !== undefined && type !== 'tab';
  const handler = Reflect.get(browserHandlers, method) ?? (isInPage ? Reflect.get(pageHandlers, method) : undefined);
  if (refusal) throw new CdpError(refusal);
  if (method === 'Page.navigate' && /^chrome:\/\/(crash|kill)\/?$/.test(Reflect.get(params, 'url')))
    group?.crash('a client asked for that');
  if (handler) {
    const result = (handler as Handler)(params, session);
    const succeed = (value: unknown) => answer(JSON.stringify(value ?? {}));
    if (result instanceof Promise) result.then(succeed, (error) => answer(undefined, errorJson(error)));
    else succeed(result);
  } else if (acceptedMethods.has(method)) answer('{}');
  else if (isInPage) group.call(session, method, params, answer);
  else throw notFound(method);
}

/** Answers one message that came for `entry`, or for a session that it names. Every message gets exactly one reply. */
export function dispatch(entry: Session, text: string): void {
  let session = entry;
  let prefix = '';
  const answer = (result?: string, error?: string) =>
    session.send(error === undefined ? `${prefix}"result":${result}` : `${prefix}"error":${error}`);
  try {
    const { id, method, params, sessionId } = parse(text);
    if (!Number.isSafeInteger(id)) throw new CdpError("Message must have integer 'id' property", Code.InvalidRequest);
    prefix = `"id":${id},`;
    if (typeof method !== 'string')
      throw new CdpError("Message must have string 'method' property", Code.InvalidRequest);
    if (sessionId) {
      const named = entry.client.sessions.get(sessionId);
      if (!named && typeof sessionId === 'string') prefix += `"sessionId":${JSON.stringify(sessionId)},`;
      if (!named) throw new CdpError('Session with given id not found.', Code.SessionNotFound);
      session = named;
    }
    carryOut(session, method, params ?? {}, answer);
  } catch (error) {
    answer(undefined, errorJson(error));
  }
}

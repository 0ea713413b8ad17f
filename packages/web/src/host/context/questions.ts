// What a tab asks of its context. A question is a request in flight, so it is recorded, copied and ended like any other.
import type { NetRequest } from '@lb/net';
import { activeScope, fail, number, oneOf, op, string } from '../bridge/op.js';
import type { NetworkEvent } from '../embedder.js';
import { MAX_REQUESTS_IN_FLIGHT } from '../limits.js';
import type { InFlight, Purpose } from '../network/requests.js';
import type { Page } from '../page.js';
import type { Scope } from '../scope.js';
import { receiveAdmission } from '../service-workers/interception.js';
import { storageOriginOf } from '../storage/buckets.js';
import type { Tab } from '../tab.js';

export interface LockInfo {
  readonly name: string;
  readonly mode: 'shared' | 'exclusive';
  readonly clientId: string;
}

export type Question =
  /**
   * https://w3c.github.io/web-locks/#algorithm-request-lock. The answers are `waiting` and `granted`, and it ends if the
   * lock is refused or stolen. A name that begins with `-` is lb's own, which no script may take.
   */
  | ({ readonly kind: 'lock'; readonly origin: string; readonly how: 'wait' | 'ifAvailable' | 'steal' } & LockInfo)
  /** The answer is JSON of those that are `held` and `pending`. */
  | { readonly kind: 'locks'; readonly origin: string }
  /** It fails if the context's guards would refuse the request of this navigation, and else ends. */
  | { readonly kind: 'admit'; readonly origin: string; readonly request: NetRequest; readonly navigation: number }
  /** The answer is JSON of the file's `markup` and of `warnings` about it. It fails if the file cannot be read. */
  | { readonly kind: 'pdf'; readonly origin: string; readonly bytes: Uint8Array }
  /** It ends with no answer, after all that was asked before it. */
  | { readonly kind: 'echo'; readonly origin: string };

type Asking = Extract<Purpose, { kind: 'question' }>;

export const hasWorkerApis = ({ options, embedder }: Tab): boolean => !options.lacksWorkerApis && !!embedder.ask;

/** https://html.spec.whatwg.org/#concept-environment-id */
export function clientIdOf({ tab }: Page, scope: Scope): string {
  scope.clientId ||= tab.random.uuid();
  return scope.clientId;
}

/** The callback hears each answer, and null at the end. The page does not wait for a lock that has none. */
export function ask(tab: Tab, scope: Scope, question: Question, callback = 0): number {
  const { requests, embedder } = tab;
  if (callback && requests.inFlight.size > MAX_REQUESTS_IN_FLIGHT)
    fail('QuotaExceededError', `More than ${MAX_REQUESTS_IN_FLIGHT} locks and requests are open.`);
  const id = requests.add(scope.id, `lock:${question.origin}`, { kind: 'question', question, callback, answer: '' });
  requests.keepBack(id, question.kind === 'lock' && callback === 0);
  embedder.ask?.(id, question);
  return id;
}

export function receiveAnswer(page: Page, asking: Asking, event: NetworkEvent): void {
  const { tab, guest } = page;
  if (asking.question.kind === 'admit') receiveAdmission(page, asking.question.navigation, event);
  const answer = event.kind === 'data' ? Buffer.from(event.bytes).toString() : null;
  // A lock may be held, or waited for, as long as the page lives.
  tab.requests.keepBack(event.request, true);
  if (answer === asking.answer) return;
  asking.answer = answer;
  if (asking.callback) guest.call('runCallback', asking.callback, answer);
}

const questionsOf = ({ requests }: Tab) =>
  [...requests.inFlight].filter((each): each is [number, InFlight & { purpose: Asking }] => {
    return each[1].purpose.kind === 'question' && !each[1].isDone;
  });

/** If the tab itself is next in line for a lock that it has let go, it is not at rest until it has heard. */
export function noteRelease(tab: Tab, released: Question): void {
  if (released.kind !== 'lock' || tab.page.guest.stopped !== null) return;
  for (const { purpose, scope } of tab.requests.inFlight.values()) {
    if (purpose.kind !== 'question' || purpose.question.kind !== 'lock' || purpose.answer === 'granted') continue;
    const waiter = purpose.question.name === released.name && purpose.callback && tab.page.scopes.get(scope);
    if (waiter) return void ask(tab, waiter, { kind: 'echo', origin: released.origin });
  }
}

/** A copy has none of its original's locks. It takes those that are free, and loses the others. Gives whether it must wait. */
export function askAgain(tab: Tab): boolean {
  const rank = ({ purpose }: InFlight & { purpose: Asking }) => (purpose.answer === 'granted' ? 0 : 1);
  const open = questionsOf(tab).sort(([, a], [, b]) => rank(a) - rank(b));
  for (const [id, { purpose }] of open) {
    const { question, answer, callback } = purpose;
    if (callback) tab.requests.keepBack(id, false);
    const isHeld = question.kind === 'lock' && answer === 'granted';
    tab.embedder.ask?.(id, isHeld ? { ...question, how: 'ifAvailable' } : question);
  }
  return open.some(([, { keptBack }]) => !keptBack);
}

/** Whether other tabs might wait for this one, if it stood still. */
export const usesWebLocks = (tab: Tab): boolean => questionsOf(tab).some(([, { purpose }]) => purpose.callback);

export const questionOps = {
  hasWorkerApis: op([], ({ tab }) => hasWorkerApis(tab)),
  requestLock: op(
    [activeScope, string, oneOf('shared', 'exclusive'), oneOf('wait', 'ifAvailable', 'steal'), number],
    (page, scope, name, mode, how, callback) => {
      const [origin, clientId] = [storageOriginOf(page, scope), clientIdOf(page, scope)];
      return ask(page.tab, scope, { kind: 'lock', origin, name, mode, how, clientId }, callback);
    },
  ),
  releaseLock: op([number], ({ tab: { requests } }, id) => {
    if (requests.inFlight.get(id)?.purpose.kind === 'question') requests.abort(id);
  }),
  queryLocks: op([activeScope, number], (page, scope, callback) => {
    ask(page.tab, scope, { kind: 'locks', origin: storageOriginOf(page, scope) }, callback);
  }),
};

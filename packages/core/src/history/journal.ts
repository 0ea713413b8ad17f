import { createHash } from 'node:crypto';
import type { NetRequest } from '@lb/net';
import type { Action, Outcome } from '../engine/commands.js';
import type { Fault } from '../model/errors.js';
import { MASK, Secrets } from '../model/secrets.js';
import { toJson } from './container.js';
import { type Call, type Entry, placeholderOf, type Start } from './tape.js';

/** Past this, a tab forgets how it came to be where it is, until its next `goto`. */
const LINEAGE_BYTES = 64 * 2 ** 20;
const ENTRY_BYTES = 200;

export const shortHash = (data: string | Uint8Array): string =>
  createHash('sha256').update(data).digest('base64url').slice(0, 16);

/** The part of a journal that is copied with its tab. */
export interface Past {
  /** What led to the current document, from its `goto` on; null if that is no longer known. */
  lineage: Entry[] | null;
  bytes: number;
  /** The passwords that have been typed, each with its name. */
  typed: [name: string, text: string][];
  /** The questions about storage that the tab has asked, and will not ask again. */
  asked: string[];
}

/** Writes a tab's tape, without its passwords. */
export class Journal {
  /** What a recording has yet to be given. */
  private outbox: Entry[] = [];
  private secrets: Secrets | undefined;
  private call: Call | undefined;
  private lastAnswer: (Entry & { kind: 'answer' }) | undefined;

  constructor(
    public records: boolean,
    readonly past: Past = { lineage: [], bytes: 0, typed: [], asked: [] },
  ) {
    for (const [name, text] of past.typed) this.remember(name, text);
  }

  get isInCall(): boolean {
    return this.call !== undefined;
  }

  hide<T>(value: T): T {
    return this.secrets ? this.secrets.hide(value) : value;
  }

  add<T extends Entry>(given: T): T {
    const entry = this.hide(given);
    const { past } = this;
    this.lastAnswer = undefined;
    if (this.records) this.outbox.push(entry);
    past.bytes +=
      ENTRY_BYTES + (given.kind === 'network' && given.event.kind === 'data' ? given.event.bytes.length : 0);
    past.lineage?.push(entry);
    // A page that is left to itself may go on hearing from its server for ever.
    if (!this.call && past.bytes > LINEAGE_BYTES) Object.assign(past, { lineage: null, bytes: 0 });
    return entry;
  }

  /** Marks where a replay could begin. Call what it gives once the tab has indeed begun afresh. */
  start(start: Omit<Start, 'kind'>): () => void {
    const { past } = this;
    past.lineage ??= [];
    const [index, bytes] = [past.lineage.length, past.bytes];
    this.add({ kind: 'start', ...start });
    return () => {
      past.lineage = past.lineage?.slice(index) ?? null;
      past.bytes -= bytes;
    };
  }

  begin(window: number, command: string, args: unknown[]): void {
    this.call = this.add<Call>({ kind: 'call', window, command, args });
  }

  /** The action in progress is about to type into a password field. */
  typesSecret(field: string, text: string | undefined): void {
    const call = this.call as Call;
    const [action] = call.args as Action[];
    if (text === undefined) {
      call.args = [{ ...action, key: MASK[0] }];
      return;
    }
    const { typed } = this.past;
    const base = field.replace(/\W+/g, '_');
    let name = typed.find(([each, known]) => known === text || placeholderOf(each) === text)?.[0];
    for (let count = 1; name === undefined; count++) {
      const candidate = count === 1 ? base : `${base}${count}`;
      if (typed.every(([taken]) => taken !== candidate)) name = candidate;
    }
    if (!typed.some(([, known]) => known === text)) typed.push([name, text]);
    this.remember(name, text);
    Object.assign(call, { secret: name, args: [{ ...action, text: placeholderOf(name) }] });
  }

  /** With `isChecked`, the call's entry says how it ended, for a replay to compare. */
  end(outcome: { value?: unknown; fault?: Fault }, url: string, isChecked: boolean): Call {
    const { past } = this;
    const call = this.call as Call;
    const [action] = call.args as Action[];
    this.call = this.lastAnswer = undefined;
    if (past.bytes > LINEAGE_BYTES || past.lineage?.[0].kind !== 'start')
      Object.assign(past, { lineage: null, bytes: 0 });
    if (call.command === 'act') {
      // A text that found no field may have been meant for a password field.
      if (outcome.fault && action.kind === 'type' && !call.secret) call.args = [{ ...action, text: MASK }];
      call.targets = this.hide((outcome.value as Outcome | undefined)?.targets);
    }
    if (!isChecked) return call;
    const { value } = outcome;
    // Node ids, timings and pixels are no part of what a page did.
    const shown =
      call.command === 'act' || call.command === 'wait' ? (value as Outcome | undefined)?.changes.text : value;
    const digest =
      call.command === 'report' || call.command === 'screenshot' || call.command === 'pdf'
        ? undefined
        : shortHash(toJson(this.hide(shown)).replace(/"element":\d+/g, ''));
    return Object.assign(call, { url: this.hide(url), fault: outcome.fault?.code, digest });
  }

  /** A body's hash would let a password in it be guessed at leisure, so none is kept once one has been typed. */
  request(id: number, { method, url, body }: Pick<NetRequest, 'method' | 'url' | 'body'>): Entry & { kind: 'request' } {
    return this.add({
      kind: 'request',
      id,
      method,
      url,
      body: body && this.past.typed.length === 0 ? shortHash(body) : undefined,
    });
  }

  answer(question: string, value: unknown): void {
    const { lastAnswer } = this;
    if (lastAnswer?.question === question && lastAnswer.value === value) lastAnswer.times++;
    else this.lastAnswer = this.add({ kind: 'answer', question, value, times: 1 });
  }

  take(): Entry[] | undefined {
    this.lastAnswer = undefined;
    return this.records ? this.outbox.splice(0) : undefined;
  }

  private remember(name: string, text: string): void {
    this.secrets ??= new Secrets();
    this.secrets.add(text, placeholderOf(name));
  }
}

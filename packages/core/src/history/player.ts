import type { Cookie } from '@lb/net/cookies';
import type { NetworkEvent } from '@lb/web';
import { toJson } from './container.js';
import type { Arrival, Call, Entry, Start, TapedEnding } from './tape.js';

type Request = Entry & { kind: 'request' };

/** A recorded request. */
interface Exchange {
  readonly request: Request;
  readonly turn: number;
  /** What the page calls it this time, once it has asked. */
  id?: number;
  /** Its events that have not been handed over. */
  readonly events: NetworkEvent[];
  /** How many of them have come due. */
  due: number;
}

const TURNS_PER_CALL = 1e6;

/** Numbers the runs of the event loop. Calls that run nothing, such as reads, do not count, so a replay may differ in them. */
class Turns {
  current = 0;
  isNewCall = true;

  next(): void {
    this.current = this.isNewCall ? (Math.floor(this.current / TURNS_PER_CALL) + 1) * TURNS_PER_CALL : this.current + 1;
    this.isNewCall = false;
  }
}

function append<T>(map: Map<string, T[]>, key: string, value: T): void {
  if (!map.get(key)?.push(value)) map.set(key, [value]);
}

/**
 * Gives a tab what its tape says came in, each thing at the same turn and time on the page's clock. A page that does
 * as it did gets exactly what it got. One that strays still gets each recorded response that it asks for.
 */
export class Player {
  /** The first way in which the run has differed from the recorded one. */
  divergence: string | undefined;
  readonly start: Start | undefined;
  readonly calls: Call[] = [];
  private readonly turns = new Turns();
  private readonly arrivals: { turn: number; arrival: Arrival; exchange?: Exchange }[] = [];
  private readonly unasked = new Map<string, Exchange[]>();
  private readonly open = new Map<number, Exchange>();
  private readonly answers = new Map<string, { turn: number; value: unknown; left: number }[]>();
  private readonly jars = new Map<number, Cookie[]>();
  /** Each with the number of arrivals before it. */
  private readonly visits: { turn: number; at: number; command: string; arrivals: number }[] = [];
  private readonly endings = new Map<number, TapedEnding>();
  private visitsMade = 0;
  /** Between two runs, the number of arrivals that came before the last call. */
  private gate = Number.POSITIVE_INFINITY;
  private ready: Arrival[] = [];
  private cursor = 0;
  private callsMade = 0;

  constructor(tape: readonly Entry[]) {
    const turns = new Turns();
    const byId = new Map<number, Exchange>();
    this.start = tape[0]?.kind === 'start' ? tape[0] : undefined;
    for (const entry of tape) {
      const turn = turns.current;
      if (entry.kind === 'turn') {
        if (entry.ending) this.endings.set(turn, entry.ending);
        turns.next();
      } else if (entry.kind === 'visit') this.visits.push({ ...entry, turn, arrivals: this.arrivals.length });
      else if (entry.kind === 'call') {
        turns.isNewCall = true;
        this.calls.push(entry);
      } else if (entry.kind === 'request') {
        const exchange = { request: entry, turn, events: [], due: 0 };
        byId.set(entry.id, exchange);
        append(this.unasked, `${entry.method} ${entry.url}`, exchange);
      } else if (entry.kind === 'answer')
        append(this.answers, entry.question, { turn, value: entry.value, left: entry.times });
      else if (entry.kind === 'cookies') this.jars.set(turn, entry.cookies);
      else if (entry.kind === 'network') {
        const exchange = byId.get(entry.event.request);
        if (exchange?.events.push(entry.event)) this.arrivals.push({ turn, arrival: entry, exchange });
      } else if (entry.kind !== 'start') this.arrivals.push({ turn, arrival: entry });
    }
  }

  /** When the next thing arrives in this turn. */
  get nextAt(): number {
    const next = this.arrivals[this.cursor];
    return next?.turn === this.turns.current && this.cursor < this.gate ? next.arrival.at : Number.POSITIVE_INFINITY;
  }

  /** How this turn ended, if it was on the real clock. */
  get ending(): TapedEnding | undefined {
    return this.endings.get(this.turns.current);
  }

  /** When the next such call was made, if one was before the page next ran for a call. Nothing later is given until it does. */
  visit(command: string): number | undefined {
    const { visits, turns } = this;
    for (let index = this.visitsMade; index < visits.length && visits[index].turn <= turns.current; index++) {
      const visit = visits[index];
      if (visit.turn < turns.current || visit.command !== command) continue;
      this.visitsMade = index + 1;
      this.gate = visit.arrivals;
      return visit.at;
    }
    return undefined;
  }

  /** Lets through what came after the last call. */
  lift(): void {
    this.gate = Number.POSITIVE_INFINITY;
  }

  get hasReady(): boolean {
    return this.ready.length > 0;
  }

  /** The cookies as they stood at this point, if they had changed. */
  takeCookies(): Cookie[] | undefined {
    const cookies = this.jars.get(this.turns.current);
    this.jars.delete(this.turns.current);
    return cookies;
  }

  beginCall(): void {
    this.turns.isNewCall = true;
  }

  turn(): void {
    this.lift();
    this.turns.next();
  }

  /** Compares how a call ended with how it did before, if it is the same call. */
  check(call: Call): void {
    const recorded = this.calls[this.callsMade++];
    if (recorded?.url === undefined || toJson([recorded.command, recorded.args]) !== toJson([call.command, call.args]))
      return;
    // The views have been worded otherwise since such a tape was made.
    const isReworded = this.start?.options.hasFirstRefs !== false && call.command !== 'evaluate';
    const isSame = isReworded || recorded.digest === call.digest;
    const difference = differenceOf(recorded, call) ?? (isSame ? undefined : 'gave another result');
    if (difference) this.divergence ??= `call ${this.callsMade} (${call.command}) ${difference}`;
  }

  request({ id, method, url, body }: Request): void {
    const exchange = this.unasked.get(`${method} ${url}`)?.shift();
    if (!exchange) {
      const message = `the recording holds no answer to ${method} ${url}`;
      this.divergence ??= message;
      this.ready.push({ kind: 'network', at: 0, event: { kind: 'error', request: id, code: 'NO_RESPONSE', message } });
      return;
    }
    if (body && exchange.request.body && body !== exchange.request.body)
      this.divergence ??= `${method} ${url} was sent with another body`;
    exchange.id = id;
    this.open.set(id, exchange);
    // Asked for before its time, it cannot wait for a turn that may never come.
    if (exchange.turn > this.turns.current) exchange.due = exchange.events.length;
    this.release(exchange);
  }

  abort(id: number): void {
    this.open.delete(id);
  }

  /** Takes what is due at this time on the page's clock. */
  due(now: number): Arrival[] {
    for (; this.cursor < Math.min(this.arrivals.length, this.gate); this.cursor++) {
      const { turn, arrival, exchange } = this.arrivals[this.cursor];
      if (turn > this.turns.current || (turn === this.turns.current && arrival.at > now)) break;
      if (exchange) {
        exchange.due++;
        this.release(exchange);
      } else if (turn === this.turns.current || (arrival.kind !== 'timeout' && arrival.kind !== 'cancel'))
        this.ready.push(arrival);
    }
    return this.ready.splice(0);
  }

  /** For a page that would otherwise wait for ever: answers all that it has asked. False if there is nothing to give. */
  hurry(): boolean {
    for (const exchange of this.open.values()) {
      exchange.due = exchange.events.length;
      this.release(exchange);
    }
    return this.hasReady;
  }

  /** What the page was told in this turn. Unless `isFleeting`, an answer from another turn will do. */
  answer(question: string, isFleeting: boolean): { value: unknown } | undefined {
    const all = this.answers.get(question) ?? [];
    const { current } = this.turns;
    const exact = all.find(({ turn, left }) => turn === current && left > 0);
    if (exact) exact.left--;
    return exact ?? (isFleeting ? undefined : (all.findLast(({ turn }) => turn <= current) ?? all[0]));
  }

  private release(exchange: Exchange): void {
    const { id } = exchange;
    if (id === undefined || this.open.get(id) !== exchange) return;
    for (const event of exchange.events.splice(0, exchange.due))
      this.ready.push({ kind: 'network', at: 0, event: { ...event, request: id } });
    exchange.due = 0;
  }
}

type Result = Pick<Call, 'url' | 'fault'>;

export function differenceOf(recorded: Result, now: Result): string | undefined {
  if (recorded.fault !== now.fault)
    return now.fault ? `failed with ${now.fault}` : `did not fail with ${recorded.fault} as it had`;
  return recorded.url === now.url ? undefined : `led to ${now.url}, not to ${recorded.url}`;
}

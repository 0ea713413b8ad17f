// Functions in this folder are sent to the browser as text, so each may use nothing outside itself.
import type { PendingTimer } from '@lb/core/engine';

/** The line of tasks, each started by the one before, that led to a task. */
interface Line {
  readonly startedAt: number;
  /** The delays of its timers, added up. */
  readonly slept: number;
  /** The delay of its last timer, and how many before that one had the same. */
  readonly lastDelay: number;
  readonly streak: number;
  /** How many of its last tasks were timers. */
  readonly nesting: number;
  readonly isRepeating: boolean;
  /** The path that it last fetched, and whether it has done so since its last timer. */
  lastFetched: string;
  hasAsked: boolean;
  /** Nothing tells what set its present task off. */
  readonly isOrphan?: boolean;
}

/** What led to a script's request. */
export interface Ask {
  readonly url: string;
  readonly startedAt: number;
  readonly lineStart: number;
  readonly repeats: boolean;
  /** Its line has been asking for this for so long that no answer is waited for. */
  readonly isEndless: boolean;
  /** The repeating timer that has asked for it again, and may not be set anew until the answer has come. */
  readonly poll?: Pick<PendingTimer, 'delay' | 'slept' | 'polls'>;
  /** Its response has come, and no script reads the body. */
  readonly isUnread: boolean;
}

/** What lies ahead of one document. Times are on its own clock. */
export interface WorkReport {
  readonly now: number;
  readonly changedAt: number;
  readonly animatedAt: number;
  /** `followsUp` says only that a request came first, since a page does not know what the user did. */
  readonly timers: PendingTimer[];
  readonly asks: Ask[];
  /** Those of CSS and of `animate` that will end. */
  readonly animations: { startedAt: number; endsAt: number }[];
}

interface Tracker {
  beginCall(): void;
  report(afterFrame: boolean): Promise<WorkReport>;
}

/**
 * The protocol tells neither of timers nor of what led to a request, so the page's own functions are wrapped to keep the
 * records that lb's event loop keeps.
 */
export function trackWork(): void {
  const key = Symbol.for('lb.work');
  if (key in globalThis) return;
  const [LONG_NESTING, SHORTEST_MS, ENDLESS_MS, MOST_REMEMBERED] = [8, 4, 5000, 100];
  /** A task's promises belong to its line for this many turns, since a page cannot see where its task ends. */
  const MICROTASKS = 40;
  /** How long a message on a port, and one to a worker, count as work in hand. */
  const [PORT_MS, WORKER_MS] = [30, 500];
  /** A frame that is out of view is not drawn, so what waits for that is never run. */
  const [FRAME_MS, STARVED_MS] = [50, 1000];

  const now = performance.now.bind(performance);
  const [sleep, defer] = [setTimeout.bind(globalThis), queueMicrotask.bind(globalThis)];
  const frame = globalThis.requestAnimationFrame?.bind(globalThis);
  const currentEvent = Object.getOwnPropertyDescriptor(globalThis, 'event')?.get?.bind(globalThis);
  // Pages give these names to things of their own.
  const { MessagePort, Request, UIEvent, URL, WeakRef: NativeWeakRef } = globalThis;
  const NativePromise = Promise;
  const { then } = Promise.prototype;

  type Timer = Omit<PendingTimer, 'id'> & { expiresAt?: number };
  const timers = new Map<unknown, Timer & { id: number; onClear?(): void }>();
  const asks = new Map<string, Omit<Ask, 'isUnread'> & { response?: WeakRef<Response> }>();
  /** The lines that wait for an event at a request, a worker, or the other end of a port. */
  const waiting = new WeakMap<object, Line>();
  /** A timer that is set again for no known cause carries on the line that it had last time. */
  const orphans = new Map<string, Line>();
  let [lastId, changedAt, animatedAt] = [0, 0, -1e9];
  let current: Line | undefined;
  let lastAsker: Line | undefined;

  const newLine = (startedAt: number, isOrphan = false): Line => ({
    startedAt,
    slept: 0,
    lastDelay: -1,
    streak: 0,
    nesting: 0,
    isRepeating: false,
    lastFetched: '',
    hasAsked: false,
    isOrphan,
  });

  function enter(line: Line): Line {
    let turns = MICROTASKS;
    const leave = () => {
      if (current === line && turns-- > 0) defer(leave);
      else if (current === line) current = undefined;
    };
    current = line;
    defer(leave);
    return line;
  }

  const resume = (line: Line) => enter({ ...line, nesting: 0 });

  function lineNow(): Line {
    if (current) return current;
    const event: Event | undefined = currentEvent?.();
    const source = event?.target && Reflect.get(event.target, Symbol.toStringTag);
    const line = event?.target && waiting.get(source === 'MessagePort' ? MessagePort : event.target);
    if (line) return resume(line);
    // What a server pushes is no doing of the call in progress.
    if (event?.type === 'message' && (source === 'WebSocket' || source === 'EventSource')) return enter(newLine(0));
    return enter(newLine(now(), !(event instanceof UIEvent)));
  }

  function remember<Value>(map: Map<string, Value>, name: string, value: Value): void {
    map.delete(name);
    if (map.set(name, value).size > MOST_REMEMBERED) map.delete(map.keys().next().value as string);
  }

  function wrap(owner: object | undefined, name: string, apply: (call: Call, args: unknown[], self: never) => unknown) {
    const native = owner && Reflect.get(owner, name);
    if (typeof native !== 'function') return;
    const trap = (_: unknown, self: unknown, args: unknown[]) =>
      apply((given = args) => Reflect.apply(native, self, given), args, self as never);
    Reflect.set(owner as object, name, new Proxy(native, { apply: trap }));
  }
  type Call = (args?: unknown[]) => unknown;

  /** Notes a timer, and gives the line that it will run in. */
  function schedule(handle: unknown, cause: Line, delay: number, kind: Timer['kind'], onClear?: () => void): Line {
    const streak = delay === cause.lastDelay ? cause.streak + 1 : 0;
    const repeats = kind === 'interval' || streak >= 2 || cause.nesting >= LONG_NESTING;
    const slept = cause.slept + delay;
    const polls = streak > 0 && cause.hasAsked ? cause.lastFetched : undefined;
    const timer = { due: now() + delay, delay, kind, lineStart: cause.startedAt, slept, repeats, hasRun: streak > 0 };
    timers.set(handle, { ...timer, polls, followsUp: cause.hasAsked, id: ++lastId, onClear });
    const nesting = cause.nesting + 1;
    return {
      ...cause,
      slept,
      lastDelay: delay,
      streak,
      nesting,
      isRepeating: repeats,
      hasAsked: false,
      isOrphan: false,
    };
  }

  /** Notes work that has no timer, as one that is always about to run. Work that goes on and on only repeats. */
  function expect(handle: unknown, forMs: number): void {
    const [line, due, last] = [lineNow(), now(), timers.get(handle)];
    const slept = last && due < (last.expiresAt ?? 0) ? last.slept + due - last.due : 0;
    const repeats = line.isRepeating || slept > STARVED_MS;
    const timer = { due, delay: 0, kind: 'timeout', lineStart: line.startedAt, slept, repeats, hasRun: false } as const;
    timers.set(handle, { ...timer, id: ++lastId, expiresAt: due + forMs });
  }

  /** Has what awaits a promise carry on the present line. */
  function follow(promise: unknown, onEnd?: (value?: unknown) => void): unknown {
    const line = lineNow();
    const end = (value?: unknown) => {
      onEnd?.(value);
      resume(line);
      return value;
    };
    return then.call(promise, end, (error) => {
      end();
      throw error;
    });
  }

  function ask(target: unknown) {
    const url = typeof target === 'string' ? URL.parse?.(target, document.baseURI)?.href.split('#')[0] : undefined;
    if (!url?.startsWith('http')) return undefined;
    const [line, [path]] = [lineNow(), url.split('?')];
    const isAgain = line.lastFetched === path;
    // A library's promises may run on the shortest timers, and a run of those is no poll.
    const isPoll = line.isRepeating && (isAgain || line.lastDelay > SHORTEST_MS);
    // Requests of one task are side by side, and none follows from another.
    const repeats = isPoll || (isAgain && line.hasAsked && line !== lastAsker);
    const isEndless = isAgain && line !== lastAsker && now() - line.startedAt > ENDLESS_MS;
    const poll = isPoll && isAgain ? { delay: line.lastDelay, slept: line.slept, polls: path } : undefined;
    lastAsker = Object.assign(line, { lastFetched: path, hasAsked: true });
    remember(asks, url, { url, startedAt: now(), lineStart: line.startedAt, repeats, isEndless, poll });
    return asks.get(url);
  }

  for (const [set, clear, kind, fixedDelay] of [
    ['setTimeout', 'clearTimeout', 'timeout'],
    ['setInterval', 'clearInterval', 'interval'],
    ['requestAnimationFrame', 'cancelAnimationFrame', 'frame', 16],
    ['requestIdleCallback', 'cancelIdleCallback', 'timeout', 1],
  ] as const) {
    const handleOf = (id: unknown) => (fixedDelay ? `${set} ${id}` : Number(id));
    wrap(globalThis, set, (call, [callback, ...rest]) => {
      let line = lineNow();
      const delay = fixedDelay ?? Math.max(Number(rest[0]) | 0, line.nesting > 5 ? SHORTEST_MS : 0);
      if (typeof callback !== 'function') {
        const id = call();
        schedule(handleOf(id), line, delay, kind);
        Object.assign(timers.get(handleOf(id)) as Timer, { expiresAt: now() + delay });
        return id;
      }
      // A library may wrap every callback in one function, so the size of the delay tells them apart too.
      const name = line.isOrphan && `${Math.clz32(delay)} ${Function.prototype.toString.call(callback).slice(0, 200)}`;
      const noteOrphan = () => name && remember(orphans, name, line);
      function run(this: unknown, ...args: unknown[]) {
        if (kind !== 'interval') timers.delete(handle);
        noteOrphan();
        enter(line);
        try {
          return Reflect.apply(callback as () => void, this, args);
        } finally {
          if (timers.has(handle)) line = schedule(handle, line, delay, kind);
        }
      }
      const id = call([run, ...rest]);
      const handle = handleOf(id);
      line = schedule(handle, (name && orphans.get(name)) || line, delay, kind, noteOrphan);
      return id;
    });
    wrap(globalThis, clear, (call, [id]) => {
      timers.get(handleOf(id))?.onClear?.();
      timers.delete(handleOf(id));
      return call();
    });
  }

  wrap(globalThis, 'fetch', (call, [input]) => {
    const asked = ask(input instanceof Request ? input.url : input instanceof URL ? input.href : input);
    return follow(call(), (response) => {
      if (asked && response) asked.response = new WeakRef(response as Response);
    });
  });
  for (const name of ['arrayBuffer', 'blob', 'bytes', 'formData', 'json', 'text'])
    wrap(Response.prototype, name, (call) => follow(call()));

  const opened = new WeakMap<object, unknown>();
  wrap(XMLHttpRequest.prototype, 'open', (call, [, url], request) => {
    call();
    opened.set(request, url instanceof URL ? url.href : url);
  });
  wrap(XMLHttpRequest.prototype, 'send', (call, _, request) => {
    call();
    ask(opened.get(request));
    waiting.set(request, lineNow());
  });

  wrap(MessagePort?.prototype, 'postMessage', (call) => {
    call();
    waiting.set(MessagePort, lineNow());
    expect(MessagePort, PORT_MS);
  });
  wrap(globalThis.Worker?.prototype, 'postMessage', (call, _, worker: Worker) => {
    call();
    if (!waiting.has(worker)) worker.addEventListener('message', () => timers.delete(worker));
    waiting.set(worker, lineNow());
    expect(worker, WORKER_MS);
  });
  for (const name of ['compile', 'compileStreaming', 'instantiate', 'instantiateStreaming'])
    wrap(globalThis.WebAssembly, name, (call) => {
      const promise = call();
      expect(promise, Number.MAX_VALUE);
      return follow(promise, () => timers.delete(promise));
    });

  const changes = new MutationObserver(() => {
    changedAt = now();
    if (current?.isRepeating) animatedAt = changedAt;
  });
  /** The document and its shadow roots, each of which lists only its own animations. */
  const roots = new Set<WeakRef<Document | ShadowRoot>>();
  const watch = (root: Document | ShadowRoot) => {
    roots.add(new NativeWeakRef(root));
    changes.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    return root;
  };
  watch(document);
  wrap(Element.prototype, 'attachShadow', (call) => watch(call() as ShadowRoot));

  async function report(afterFrame: boolean): Promise<WorkReport> {
    if (afterFrame)
      await new NativePromise((resolve) => {
        sleep(resolve, FRAME_MS);
        frame?.(() => sleep(resolve));
      });
    const at = now();
    const pending: PendingTimer[] = [];
    for (const [handle, timer] of timers) {
      if (afterFrame && timer.due < at) timer.expiresAt ??= at + STARVED_MS;
      const { onClear, expiresAt = at, ...plain } = timer;
      if (expiresAt >= at) pending.push(plain);
      else if (timer.kind !== 'interval') timers.delete(handle);
    }
    for (const root of roots) if (!root.deref()) roots.delete(root);
    const running = [...roots].flatMap((root) => root.deref()?.getAnimations?.() ?? []);
    const animations = running.flatMap(({ effect, playState }) => {
      const { endTime, localTime } = effect?.getComputedTiming() ?? {};
      const startedAt = at - Number(localTime);
      const endsAt = startedAt + Number(endTime);
      return playState === 'running' && Number.isFinite(endsAt) ? { startedAt, endsAt } : [];
    });
    const asked = [...asks.values()].map(({ response, ...rest }) => ({
      ...rest,
      isUnread: response?.deref()?.bodyUsed === false,
    }));
    return { now: now(), changedAt, animatedAt, timers: pending, asks: asked, animations };
  }

  Object.defineProperty(globalThis, key, {
    value: Object.freeze<Tracker>({ beginCall: () => orphans.clear(), report }),
  });
}

export function beginCall(): void {
  (Reflect.get(globalThis, Symbol.for('lb.work')) as Tracker | undefined)?.beginCall();
}

/** With `afterFrame`, it first lets the page run what is queued and draw. */
export function reportWork(afterFrame: boolean): Promise<WorkReport> | undefined {
  return (Reflect.get(globalThis, Symbol.for('lb.work')) as Tracker | undefined)?.report(afterFrame);
}

// Functions in this folder are sent to the browser as text, so each may use nothing outside itself.

interface Timer {
  due: number;
  /** When the line of timers that led to this one began. */
  began: number;
  depth: number;
}

/** The protocol does not tell of timers, so the page's own functions are wrapped to keep a list of them. */
export function trackTimers(): void {
  const key = Symbol.for('lb.timers');
  if (key in globalThis) return;
  const pending = new Map<number, Timer>();
  const [now, sleep] = [performance.now.bind(performance), setTimeout.bind(globalThis)];
  const frame = globalThis.requestAnimationFrame?.bind(globalThis);
  let current: Timer | undefined;
  const wrap = (name: string, apply: (native: () => number, self: unknown, args: unknown[]) => unknown) =>
    Reflect.set(globalThis, name, new Proxy(Reflect.get(globalThis, name), { apply }));
  for (const [set, clear, sign] of [
    ['setTimeout', 'clearTimeout', 1],
    ['setInterval', 'clearInterval', 1],
    ['requestAnimationFrame', 'cancelAnimationFrame', -1],
  ] as const) {
    wrap(set, (native, self, [callback, ...rest]) => {
      if (typeof callback !== 'function') return Reflect.apply(native, self, [callback, ...rest]);
      const delay = sign < 0 ? 16 : Math.max(0, Number(rest[0]) || 0);
      const timer = { due: now() + delay, began: current?.began ?? now(), depth: (current?.depth ?? 0) + 1 };
      function run(this: unknown, ...args: unknown[]) {
        if (set === 'setInterval') Object.assign(timer, { due: now() + delay, depth: timer.depth + 1 });
        else pending.delete(id * sign);
        current = timer;
        try {
          return Reflect.apply(callback as () => void, this, args);
        } finally {
          // What the callback's promises start belongs to its line too.
          queueMicrotask(() => queueMicrotask(() => (current = undefined)));
        }
      }
      const id: number = Reflect.apply(native, self, [run, ...rest]);
      // A slow interval is a clock, a carousel or a poll.
      if (set !== 'setInterval' || delay < 2000) pending.set(id * sign, timer);
      return id;
    });
    wrap(clear, (native, self, args) => {
      pending.delete(Number(args[0]) * sign);
      return Reflect.apply(native, self, args);
    });
  }
  Object.defineProperty(globalThis, key, { value: { pending, now, sleep, frame } });
}

/** Waits for a frame to be drawn, then gives the milliseconds until the next thing that the call set off; -1 if none is due. */
export async function nextDue(elapsed: number, horizon: number): Promise<number> {
  const tracker = Reflect.get(globalThis, Symbol.for('lb.timers'));
  if (!tracker) return -1;
  const { pending, now, sleep, frame } = tracker;
  const began = now() - elapsed;
  await new Promise((resolve) => {
    // A frame that is out of view is not drawn.
    sleep(resolve, 50);
    frame?.(() => sleep(resolve));
  });
  const dues = [...(pending as Map<number, Timer>).values()].flatMap((timer) => {
    const isLoop = timer.depth > 30 && timer.due - timer.began > 1000;
    return timer.began >= began && !isLoop ? timer.due : [];
  });
  for (const animation of document.getAnimations?.() ?? []) {
    const { endTime, localTime } = animation.effect?.getComputedTiming() ?? {};
    if (animation.playState === 'running') dues.push(now() + Number(endTime) - Number(localTime));
  }
  const next = dues.filter(Number.isFinite).reduce((least, due) => Math.min(least, due), Number.POSITIVE_INFINITY);
  return next <= Math.max(began, 0) + horizon ? Math.max(0, next - now()) : -1;
}

export interface ContextKit {
  seed(seed: number): void;
  enqueue(job: () => void): void;
}

/** Runs first in every context, to put the clock and chance in the host's hands. It gets there as its text. */
export function prelude(now: () => number): ContextKit {
  const { construct } = Reflect;
  Date.now = () => now();
  Date.prototype.constructor = globalThis.Date = new Proxy(Date, {
    construct: (type, args, newTarget) => construct(type, args.length > 0 ? args : [now()], newTarget),
    apply: (type) => new type(now()).toString(),
  });
  // Lehmer's generator, as Park and Miller give it.
  const modulus = 2 ** 31 - 1;
  let state = 1;
  Math.random = () => {
    state = (state * 48271) % modulus;
    return state / modulus;
  };
  return {
    seed(seed) {
      state = 1 + Math.floor(seed * (modulus - 1));
    },
    async enqueue(job) {
      await undefined;
      job();
    },
  };
}

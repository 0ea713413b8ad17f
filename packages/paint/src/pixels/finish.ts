/** Given by `load-pixels.ts`. */
declare const runMicrotasks: () => void;

/** The value of a promise that waits for no input or output. */
export function finish<T>(promise: Promise<T>): T {
  let outcome: { value: T } | { error: unknown } = { error: new Error('a library for pixels did not answer') };
  promise.then(
    (value) => {
      outcome = { value };
    },
    (error) => {
      outcome = { error };
    },
  );
  runMicrotasks();
  const ended = outcome as { value: T } | { error: unknown };
  if ('error' in ended) throw ended.error;
  return ended.value;
}

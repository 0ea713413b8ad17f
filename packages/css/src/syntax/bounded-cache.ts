/** Remembers the answers for the last texts. It starts afresh when full, which costs less than tracking use. */
export function boundedCache<T>(capacity: number, compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      value = compute(text);
      if (known.size >= capacity) known.clear();
      if (text.length < 4096) known.set(text, value);
    }
    return value;
  };
}

/** A shorter one would be found in too many innocent words. */
const SHORTEST_HIDDEN = 4;
/** The fields of a tree that hold lb's own words. */
const OWN_WORDS = new Set(['role', 'ref', 'coveredBy', 'kind', 'type', 'method', 'level', 'code']);

export const MASK = '********';

/** The ways in which a text is written in URLs, forms and JSON. */
function spellings(text: string): string[] {
  const inForm = new URLSearchParams({ a: text }).toString().slice(2);
  const inUrl = encodeURIComponent(Buffer.from(text).toString());
  return [...new Set([text, inForm, inUrl, JSON.stringify(text).slice(1, -1)])];
}

/** The passwords that have been typed, so that they can be taken out of what is shown or stored. */
export class Secrets {
  /** Each spelling and what stands in for it, the longest first. */
  private replacements: [string, string][] = [];

  get isEmpty(): boolean {
    return this.replacements.length === 0;
  }

  add(text: string, standIn = MASK): void {
    if (text.length < SHORTEST_HIDDEN) return;
    const all = new Map([...this.replacements, ...spellings(text).map((each) => [each, standIn] as const)]);
    this.replacements = [...all].sort(([a], [b]) => b.length - a.length);
  }

  /** A copy of a string or of plain data, without them. */
  hide<T>(value: T): T {
    if (this.isEmpty) return value;
    if (typeof value === 'string') {
      return this.replacements.reduce(
        (text: string, [secret, standIn]) => text.replaceAll(secret, () => standIn),
        value,
      ) as T;
    }
    if (Array.isArray(value)) return value.map((each) => this.hide(each)) as T;
    if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [key, OWN_WORDS.has(key) ? each : this.hide(each)]),
    ) as T;
  }
}

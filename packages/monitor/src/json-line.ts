/** JSON leaves these as they are, but terminals obey them and some readers end a line at them. */
const UNSAFE = /[\u007f-\u009f\u2028\u2029]/g;

/** JSON that is one line to every reader, whatever a page has put in it. It has no line end. */
export function toJsonLine(value: unknown): string {
  return JSON.stringify(value).replace(UNSAFE, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

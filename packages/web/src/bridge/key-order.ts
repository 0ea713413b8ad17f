// IndexedDB keys cross the bridge as strings that sort as the keys do, and of which none begins with another. A row's
// position is its key, followed in an index by its primary key, so every range is a span between two strings.

/** Sorts after every position with this key, and before every later key. */
export const after = (key: string): string => `${key}\uffff`;

/** From the first string up to, but not including, the second. */
export type Span = readonly [from: string, to: string];

export const EVERYTHING: Span = ['', after('')];

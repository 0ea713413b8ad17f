/** Adjoining vertical margins: https://drafts.csswg.org/css2/#collapsing-margins */
export interface Strut {
  readonly positive: number;
  readonly negative: number;
  /** The largest margin that is not from the default sheet, which is all that counts at the top of a quirky box. */
  readonly firm: number;
}

export const NO_STRUT: Strut = { positive: 0, negative: 0, firm: 0 };

export function strutOf(margin: number, isDefault: boolean): Strut {
  if (margin === 0) return NO_STRUT;
  const positive = Math.max(margin, 0);
  return { positive, negative: Math.min(margin, 0), firm: isDefault ? 0 : positive };
}

const covers = (a: Strut, b: Strut) => a.positive >= b.positive && a.negative <= b.negative && a.firm >= b.firm;

export function join(a: Strut, b: Strut): Strut {
  if (covers(a, b)) return a;
  if (covers(b, a)) return b;
  return {
    positive: Math.max(a.positive, b.positive),
    negative: Math.min(a.negative, b.negative),
    firm: Math.max(a.firm, b.firm),
  };
}

export function withoutDefaults(strut: Strut): Strut {
  return strut.firm === strut.positive ? strut : { positive: strut.firm, negative: strut.negative, firm: strut.firm };
}

export const extent = (strut: Strut) => strut.positive + strut.negative;

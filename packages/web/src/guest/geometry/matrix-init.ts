import { isAffine, type Matrix3d } from '@lb/css/matrix';

export type MatrixInit = { readonly is2D?: boolean };

/** `m11` to `m44`, in the order of a matrix's values. */
export const MEMBERS = Array.from({ length: 16 }, (_, index) => `m${(index >> 2) + 1}${(index % 4) + 1}`);
export const ALIASES = { a: 0, b: 1, c: 4, d: 5, e: 12, f: 13 };

/** https://drafts.fxtf.org/geometry/#matrix-validate-and-fixup */
export function valuesOf(init: MatrixInit): { values: Matrix3d; is2D: boolean } {
  const given = init as Record<string, number | undefined>;
  const values = MEMBERS.map((name, index) => given[name] ?? Number(index % 5 === 0));
  for (const [alias, index] of Object.entries(ALIASES)) {
    const [short, long] = [given[alias], given[MEMBERS[index]]];
    if (short !== undefined && long !== undefined && ![short].includes(long))
      throw new TypeError(`'${alias}' and '${MEMBERS[index]}' differ.`);
    values[index] = long ?? short ?? values[index];
  }
  if (init.is2D && !isAffine(values)) throw new TypeError('The matrix is said to be 2D, and is not.');
  return { values, is2D: init.is2D ?? isAffine(values) };
}

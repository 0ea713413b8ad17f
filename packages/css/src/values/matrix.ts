// https://drafts.csswg.org/css-transforms-2/#mathematical-description. It imports nothing, so a script engine can run it too.

/** Sixteen numbers, column by column, as `matrix3d()` takes them. */
export type Matrix3d = readonly number[];
export type Affine = readonly [a: number, b: number, c: number, d: number, x: number, y: number];

export const fromAffine = ([a, b, c, d, x, y]: Affine): number[] => [a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, x, y, 0, 1];
export const toAffine = (m: Matrix3d): Affine => [m[0], m[1], m[4], m[5], m[12], m[13]];
export const isAffine = (m: Matrix3d): boolean =>
  fromAffine(toAffine(m)).every((value, i) => value === m[i] || Object.is(value, m[i]));

export const translation = (x: number, y: number, z: number): Matrix3d => fromAffine([1, 0, 0, 1, x, y]).with(14, z);
export const scaling = (x: number, y: number, z: number): Matrix3d => fromAffine([x, 0, 0, y, 0, 0]).with(10, z);

const RADIANS = Math.PI / 180;

export const skewing = (x: number, y: number): Matrix3d =>
  fromAffine([1, Math.tan(y * RADIANS), Math.tan(x * RADIANS), 1, 0, 0]);

export function rotation(axis: readonly number[], degrees: number): Matrix3d {
  const norm = Math.hypot(...axis);
  if (norm === 0) return translation(0, 0, 0);
  const exact = (value: number) => (degrees % 90 === 0 ? Math.round(value) : value);
  const [cos, sin] = [exact(Math.cos(degrees * RADIANS)), exact(Math.sin(degrees * RADIANS))];
  const [x, y, z] = axis.map((value) => value / norm);
  const own = (value: number) => (value * value === 1 ? 1 : cos + value * value * (1 - cos));
  const [xy, xz, yz] = [x * y, x * z, y * z].map((value) => value * (1 - cos));
  const columns = [
    [own(x), xy + z * sin, xz - y * sin, 0],
    [xy - z * sin, own(y), yz + x * sin, 0],
    [xz + y * sin, yz - x * sin, own(z), 0],
    [0, 0, 0, 1],
  ];
  return columns.flat().map((value) => value + 0);
}

/** Applies `m` to a point, or to each column of a second matrix, which so comes first. */
export function product(m: Matrix3d, columns: readonly number[]): number[] {
  return columns.map((_, i) => {
    const [row, at] = [i % 4, i - (i % 4)];
    return (
      m[row] * columns[at] + m[row + 4] * columns[at + 1] + m[row + 8] * columns[at + 2] + m[row + 12] * columns[at + 3]
    );
  });
}

export function inverse(m: Matrix3d): Matrix3d | null {
  const others = (index: number) => [0, 1, 2, 3].filter((each) => each !== index);
  const cofactor = (row: number, column: number) => {
    const [a, b, c, d, e, f, g, h, i] = others(row).flatMap((r) => others(column).map((k) => m[4 * k + r]));
    return (a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)) * ((row + column) % 2 ? -1 : 1);
  };
  const adjugate = m.map((_, i) => cofactor(i >> 2, i % 4));
  const [determinant] = product(m, adjugate.slice(0, 4));
  return determinant && Number.isFinite(determinant) ? adjugate.map((value) => value / determinant + 0) : null;
}

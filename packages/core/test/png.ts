import { PNG } from 'pngjs';

/** A picture with `at(x, y)`, which gives a pixel's red, green and blue. */
export function readPng(bytes) {
  const { width, height, data } = PNG.sync.read(Buffer.from(bytes));
  const at = (x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
  return { width, height, at, alphaAt: (x, y) => data[4 * (y * width + x) + 3] };
}

export function plainPng(width, height, [red, green, blue]) {
  const png = new PNG({ width, height });
  png.data.fill(Buffer.from([red, green, blue, 255]));
  return PNG.sync.write(png);
}

/** The four letters by which a file tells its format. */
export const signatureOf = (file: Uint8Array, at = 0): string =>
  Buffer.from(file.subarray(at, at + 4)).toString('latin1');

export const isAvif = (file: Uint8Array): boolean => signatureOf(file, 4) === 'ftyp';

import { createHash } from 'node:crypto';
import type { CryptoParameters } from '../../bridge/crypto.js';
import { boolean, bytes, fail, nullable, number, op, type Parameter, string } from '../bridge/op.js';
import type { Page } from '../page.js';
import { cipher, deriveBits, hashOf, sign, verify } from './algorithms.js';
import { bytesOf, exportKey, generatePair, importKey } from './keys.js';

const parameters: Parameter<string, CryptoParameters> = (json, page) => JSON.parse(string(json, page));
const material: Parameter<string, Buffer> = (text, page) => bytesOf(string(text, page));
const buffer: Parameter<ArrayBufferLike, Buffer> = (value, page) => Buffer.from(bytes(value, page));

function attempt<T>(run: () => T, errorName = 'OperationError'): T {
  try {
    return run();
  } catch (error) {
    return fail(errorName, `The operation failed: ${(error as Error).message}`);
  }
}

/** OpenSSL draws on randomness of its own, so a recording keeps the result. */
function unrepeatable<T>({ tab: { embedder } }: Page, { name }: CryptoParameters, run: () => T): T {
  return embedder.recall ? embedder.recall(`crypto ${name}`, run) : run();
}

/** Keys stay in the guest, and come with each call. */
export const subtleOps = {
  digest: op([string, bytes], (_page, name, data): Uint8Array => createHash(hashOf(name)).update(data).digest()),
  cipher: op([parameters, material, buffer, boolean], (page, given, key, data, encrypts): Uint8Array => {
    const run = () => attempt(() => cipher(given, key, data, encrypts));
    return encrypts && given.name === 'RSA-OAEP' ? unrepeatable(page, given, run) : run();
  }),
  sign: op([parameters, material, buffer], (page, given, ...args): Uint8Array => {
    const run = () => attempt(() => sign(given, ...args));
    return given.name === 'ECDSA' || given.name === 'RSA-PSS' ? unrepeatable(page, given, run) : run();
  }),
  verify: op([parameters, material, buffer, buffer], (_page, ...args) => attempt(() => verify(...args))),
  deriveBits: op(
    [parameters, material, nullable(number)],
    (_page, ...args): Uint8Array => attempt(() => deriveBits(...args)),
  ),
  /** The public and the private `KeyRecord`, as JSON. */
  generateKeyPair: op([parameters], (page, given) =>
    unrepeatable(page, given, () => attempt(() => JSON.stringify(generatePair(given)))),
  ),
  importAsymmetricKey: op([parameters, string, buffer], (_page, ...args) =>
    attempt(() => JSON.stringify(importKey(...args)), 'DataError'),
  ),
  exportAsymmetricKey: op(
    [string, boolean, material],
    (_page, ...args): Uint8Array => attempt(() => exportKey(...args)),
  ),
};

import { createHash } from 'node:crypto';
import type { CryptoParameters } from '../../bridge/crypto.js';
import { boolean, bytes, fail, nullable, number, op, type Parameter, string } from '../bridge/op.js';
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

/** Keys stay in the guest, and come with each call. */
export const subtleOps = {
  digest: op([string, bytes], (_page, name, data): Uint8Array => createHash(hashOf(name)).update(data).digest()),
  cipher: op([parameters, material, buffer, boolean], (_page, ...args): Uint8Array => attempt(() => cipher(...args))),
  sign: op([parameters, material, buffer], (_page, ...args): Uint8Array => attempt(() => sign(...args))),
  verify: op([parameters, material, buffer, buffer], (_page, ...args) => attempt(() => verify(...args))),
  deriveBits: op(
    [parameters, material, nullable(number)],
    (_page, ...args): Uint8Array => attempt(() => deriveBits(...args)),
  ),
  /** The public and the private `KeyRecord`, as JSON. */
  generateKeyPair: op([parameters], (_page, given) => attempt(() => JSON.stringify(generatePair(given)))),
  importAsymmetricKey: op([parameters, string, buffer], (_page, ...args) =>
    attempt(() => JSON.stringify(importKey(...args)), 'DataError'),
  ),
  exportAsymmetricKey: op(
    [string, boolean, material],
    (_page, ...args): Uint8Array => attempt(() => exportKey(...args)),
  ),
};

// WebCrypto's operations on Node's synchronous crypto, so that a page never waits on a promise of the host's.
import {
  type Cipher,
  type CipherGCMTypes,
  verify as checkSignature,
  constants,
  createCipheriv,
  createDecipheriv,
  createHmac,
  type Decipher,
  diffieHellman,
  hkdfSync,
  type KeyObject,
  sign as makeSignature,
  pbkdf2Sync,
  privateDecrypt,
  publicEncrypt,
  type SignKeyObjectInput,
  timingSafeEqual,
} from 'node:crypto';
import type { CryptoParameters } from '../../bridge/crypto.js';
import { bytesOf, privateKey, publicKey } from './keys.js';

/** More would hold the thread for many seconds in a call that cannot be interrupted. */
const MAX_PBKDF2_ROUNDS = 10_000_000;
const TAG_LENGTHS = [32, 64, 96, 104, 112, 120, 128];
const BLOCK = 16;

export const hashOf = (name = ''): string => name.replace('-', '').toLowerCase();

function run(cipher: Cipher | Decipher, data: Uint8Array): Buffer {
  return Buffer.concat([cipher.update(data), cipher.final()]);
}

function gcm(
  { iv, additionalData, tagLength = 128 }: CryptoParameters,
  key: Buffer,
  data: Buffer,
  encrypts: boolean,
): Buffer {
  if (!TAG_LENGTHS.includes(tagLength)) throw new Error('the tag length is invalid');
  const [name, authTagLength] = [`aes-${key.length * 8}-gcm` as CipherGCMTypes, tagLength / 8];
  if (encrypts) {
    const cipher = createCipheriv(name, key, bytesOf(iv), { authTagLength }).setAAD(bytesOf(additionalData));
    return Buffer.concat([run(cipher, data), cipher.getAuthTag()]);
  }
  const decipher = createDecipheriv(name, key, bytesOf(iv), { authTagLength }).setAAD(bytesOf(additionalData));
  return run(decipher.setAuthTag(data.subarray(-authTagLength)), data.subarray(0, -authTagLength));
}

/** Only the last `length` bits of the counter count, and they wrap around. */
function ctr({ counter, length = 0 }: CryptoParameters, key: Buffer, data: Buffer): Buffer {
  const start = bytesOf(counter);
  if (start.length !== BLOCK || length < 1 || length > 128 || data.length / BLOCK > 2 ** length)
    throw new Error('the counter is invalid');
  const [value, period] = [BigInt(`0x${start.toString('hex')}`), 1n << BigInt(length)];
  const split = Math.min(data.length, Number(period - (value % period)) * BLOCK);
  const wrapped = Buffer.from((value - (value % period)).toString(16).padStart(BLOCK * 2, '0'), 'hex');
  const part = (from: Buffer, bytes: Buffer) => run(createCipheriv(`aes-${key.length * 8}-ctr`, key, from), bytes);
  return Buffer.concat([part(start, data.subarray(0, split)), part(wrapped, data.subarray(split))]);
}

export function cipher(parameters: CryptoParameters, key: Buffer, data: Buffer, encrypts: boolean): Buffer {
  const create = encrypts ? createCipheriv : createDecipheriv;
  switch (parameters.name) {
    case 'AES-GCM':
      return gcm(parameters, key, data, encrypts);
    case 'AES-CTR':
      return ctr(parameters, key, data);
    case 'AES-CBC':
      return run(create(`aes-${key.length * 8}-cbc`, key, bytesOf(parameters.iv)), data);
    case 'AES-KW':
      return run(create(`id-aes${key.length * 8}-wrap`, key, Buffer.alloc(8, 0xa6)), data);
  }
  const options = { oaepHash: hashOf(parameters.hash), oaepLabel: bytesOf(parameters.label) };
  return encrypts
    ? publicEncrypt({ ...options, key: publicKey(key) }, data)
    : privateDecrypt({ ...options, key: privateKey(key) }, data);
}

function signing({ name, saltLength }: CryptoParameters, key: KeyObject): SignKeyObjectInput {
  return name === 'RSA-PSS'
    ? { key, saltLength, padding: constants.RSA_PKCS1_PSS_PADDING }
    : { key, dsaEncoding: 'ieee-p1363' };
}

export function sign(parameters: CryptoParameters, key: Buffer, data: Buffer): Buffer {
  const hash = hashOf(parameters.hash);
  if (parameters.name === 'HMAC') return createHmac(hash, key).update(data).digest();
  return makeSignature(hash || null, data, signing(parameters, privateKey(key)));
}

export function verify(parameters: CryptoParameters, key: Buffer, data: Buffer, signature: Buffer): boolean {
  if (parameters.name !== 'HMAC')
    return checkSignature(hashOf(parameters.hash) || null, data, signing(parameters, publicKey(key)), signature);
  const expected = sign(parameters, key, data);
  return expected.length === signature.length && timingSafeEqual(expected, signature);
}

export function deriveBits(parameters: CryptoParameters, key: Buffer, length: number | null): Buffer {
  const { name, iterations = 0 } = parameters;
  if (parameters.public) {
    const secret = diffieHellman({
      privateKey: privateKey(key),
      publicKey: publicKey(bytesOf(parameters.public)),
    });
    if (length === null) return secret;
    if (length > secret.length * 8) throw new Error('the shared secret is shorter than that');
    if (length % 8) secret[length >> 3] &= 0xff00 >> (length % 8);
    return secret.subarray(0, Math.ceil(length / 8));
  }
  if (length === null || length % 8 !== 0) throw new Error('the length must be a multiple of 8');
  if (length === 0) return Buffer.alloc(0);
  const [hash, salt] = [hashOf(parameters.hash), bytesOf(parameters.salt)];
  if (name === 'HKDF') return Buffer.from(hkdfSync(hash, key, salt, bytesOf(parameters.info), length / 8));
  if (iterations * Math.ceil(length / 256) > MAX_PBKDF2_ROUNDS)
    throw new Error(`lb does at most ${MAX_PBKDF2_ROUNDS} rounds`);
  return pbkdf2Sync(key, salt, iterations, length / 8, hash);
}

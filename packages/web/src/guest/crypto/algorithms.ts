// https://w3c.github.io/webcrypto/#algorithm-normalization
import type { CryptoParameters, KeyType } from '../../bridge/crypto.js';
import { converterFor } from '../bindings/convert.js';
import { isObject } from '../bindings/impl.js';
import { toBufferSource } from '../encoding/text-codecs.js';
import { host } from '../host.js';
import { concatenate } from '../webidl/buffers.js';
import { domException } from '../webidl/dom-exception.js';
import type { CryptoKeyImpl } from './key.js';

export type Identifier = string | object;
export type Normalized = Omit<CryptoParameters, 'public'> & { public?: CryptoKeyImpl };
export type Operation = 'digest' | 'cipher' | 'wrap' | 'sign' | 'derive' | 'generate' | 'import' | 'length';

/** The members that each operation reads; `?` marks an optional one. */
type Algorithm = Partial<Record<Operation, string>> & { usages?: Partial<Record<KeyType, string>> };

const AES = {
  generate: 'length',
  length: 'length',
  import: '',
  usages: { secret: 'encrypt decrypt wrapKey unwrapKey' },
};
const RSA = { generate: 'hash modulusLength publicExponent', import: 'hash' };
const CURVE = { generate: 'namedCurve', import: 'namedCurve' };
const SIGNING = { generate: '', import: '', sign: '', usages: { public: 'verify', private: 'sign' } };
const AGREEING = {
  generate: '',
  import: '',
  derive: 'public',
  usages: { public: '', private: 'deriveKey deriveBits' },
};
const DERIVING = { import: '', length: '', usages: { secret: 'deriveKey deriveBits' } };

const ALGORITHMS: Record<string, Algorithm> = {
  'SHA-1': { digest: '' },
  'SHA-256': { digest: '' },
  'SHA-384': { digest: '' },
  'SHA-512': { digest: '' },
  'AES-CBC': { ...AES, cipher: 'iv' },
  'AES-CTR': { ...AES, cipher: 'counter length' },
  'AES-GCM': { ...AES, cipher: 'additionalData? iv tagLength?' },
  'AES-KW': { ...AES, wrap: '', usages: { secret: 'wrapKey unwrapKey' } },
  HMAC: {
    generate: 'hash length?',
    import: 'hash length?',
    length: 'hash length?',
    sign: '',
    usages: { secret: 'sign verify' },
  },
  HKDF: { ...DERIVING, derive: 'hash info salt' },
  PBKDF2: { ...DERIVING, derive: 'hash iterations salt' },
  'RSASSA-PKCS1-v1_5': { ...SIGNING, ...RSA },
  'RSA-PSS': { ...SIGNING, ...RSA, sign: 'saltLength' },
  'RSA-OAEP': { ...RSA, cipher: 'label?', usages: { public: 'encrypt wrapKey', private: 'decrypt unwrapKey' } },
  ECDSA: { ...SIGNING, ...CURVE, sign: 'hash' },
  ECDH: { ...AGREEING, ...CURVE },
  Ed25519: SIGNING,
  X25519: AGREEING,
};

export function refuse(name: string, message: string): never {
  throw domException(`${name}Error`, message);
}

function convertMember(member: string, value: unknown): unknown {
  if (member === 'hash') return normalize(value, 'digest').name;
  if (member === 'public') return converterFor('CryptoKey')(value);
  if (member === 'namedCurve')
    return /^P-(256|384|521)$/.test(`${value}`) ? `${value}` : refuse('NotSupported', 'The curve is not supported.');
  if (/(ength|iterations)$/.test(member)) return converterFor(['enforced', 'unsigned long'])(value);
  return host.decodeLatin1(concatenate([toBufferSource(value)]));
}

export function normalize(given: unknown, operation: Operation): Normalized {
  const source = (isObject(given) ? given : { name: `${given}` }) as Record<string, unknown>;
  if (source.name === undefined) throw new TypeError('The algorithm has no name.');
  const wanted = `${source.name}`.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const name = Object.keys(ALGORITHMS).find((each) => each.toLowerCase() === wanted) ?? '';
  const members = ALGORITHMS[name]?.[operation] ?? (operation === 'wrap' ? ALGORITHMS[name]?.cipher : undefined);
  if (members === undefined) refuse('NotSupported', 'The algorithm is not supported for this operation.');
  const normalized = { name };
  for (const [, member, optional] of members.matchAll(/(\w+)(\?)?/g)) {
    const value = source[member];
    if (value !== undefined) Reflect.set(normalized, member, convertMember(member, value));
    else if (!optional) throw new TypeError(`The algorithm needs '${member}'.`);
  }
  return normalized;
}

/** What keys of a type may be used for; undefined if the algorithm has no such keys. */
export const usagesFor = (name: string, type: KeyType): string[] | undefined =>
  ALGORITHMS[name].usages?.[type]?.split(' ');

/** https://w3c.github.io/webcrypto/#dfn-get-key-length, in bits. */
export function keyLengthOf({ name, length, hash }: Normalized): number | null {
  if (name.startsWith('AES'))
    return (
      [128, 192, 256].find((each) => each === length) ?? refuse('Operation', 'An AES key has 128, 192 or 256 bits.')
    );
  if (length === 0) refuse('Operation', 'A key cannot be empty.');
  return name === 'HMAC' ? (length ?? (hash === 'SHA-1' || hash === 'SHA-256' ? 512 : 1024)) : null;
}

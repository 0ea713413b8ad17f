import {
  createPrivateKey,
  createPublicKey,
  ECDH,
  generateKeyPairSync,
  type JsonWebKey,
  type KeyObject,
} from 'node:crypto';
import type { CryptoParameters, KeyRecord } from '../../bridge/crypto.js';

const CURVES: Record<string, string> = { 'P-256': 'prime256v1', 'P-384': 'secp384r1', 'P-521': 'secp521r1' };
/** A larger key takes too long to make in a call that cannot be interrupted. */
const MAX_MODULUS_LENGTH = 4096;

export const bytesOf = (text = ''): Buffer => Buffer.from(text, 'latin1');
export const publicKey = (key: Buffer): KeyObject => createPublicKey({ key, format: 'der', type: 'spki' });
export const privateKey = (key: Buffer): KeyObject => createPrivateKey({ key, format: 'der', type: 'pkcs8' });

const kindOf = (name: string) => (name.startsWith('RSA') ? 'rsa' : name.startsWith('EC') ? 'ec' : name.toLowerCase());
const fromUrl = (text = '') => Buffer.from(text, 'base64url');

function recordOf(key: KeyObject, { name, namedCurve }: CryptoParameters): KeyRecord {
  const details = key.asymmetricKeyDetails ?? {};
  if (key.asymmetricKeyType !== kindOf(name) || details.namedCurve !== CURVES[namedCurve ?? ''])
    throw new Error('it is for another algorithm');
  const material = key.export({ format: 'der', type: key.type === 'public' ? 'spki' : 'pkcs8' }).toString('latin1');
  const { modulusLength } = details;
  const publicExponent = modulusLength ? fromUrl(key.export({ format: 'jwk' }).e).toString('latin1') : undefined;
  return { type: key.type, material, namedCurve, modulusLength, publicExponent };
}

export function generatePair(parameters: CryptoParameters): KeyRecord[] {
  const { name, namedCurve, modulusLength = 0 } = parameters;
  const publicExponent = bytesOf(parameters.publicExponent).reduce((sum, byte) => sum * 256 + byte, 0);
  if (kindOf(name) === 'rsa' && (modulusLength > MAX_MODULUS_LENGTH || ![3, 65_537].includes(publicExponent))) {
    throw new Error(`the modulus may have up to ${MAX_MODULUS_LENGTH} bits, and the exponent must be 3 or 65537`);
  }
  const options = { modulusLength, publicExponent, namedCurve };
  const pair = generateKeyPairSync(kindOf(name) as 'rsa', options);
  return [recordOf(pair.publicKey, parameters), recordOf(pair.privateKey, parameters)];
}

function rawAsJwk({ name, namedCurve: crv }: CryptoParameters, data: Buffer): JsonWebKey {
  if (!crv) return { kty: 'OKP', crv: name, x: data.toString('base64url') };
  const point = (ECDH.convertKey(data, CURVES[crv], undefined, undefined, 'uncompressed') as Buffer).subarray(1);
  const half = point.length / 2;
  return { kty: 'EC', crv, x: point.toString('base64url', 0, half), y: point.toString('base64url', half) };
}

/** The data of a `jwk` is its JSON. */
export function importKey(parameters: CryptoParameters, format: string, data: Buffer): KeyRecord {
  if (format === 'spki' || format === 'pkcs8')
    return recordOf((format === 'spki' ? publicKey : privateKey)(data), parameters);
  const key: JsonWebKey = format === 'jwk' ? JSON.parse(data.toString()) : rawAsJwk(parameters, data);
  return recordOf((key.d ? createPrivateKey : createPublicKey)({ key, format: 'jwk' }), parameters);
}

export function exportKey(format: string, isPrivate: boolean, material: Buffer): Buffer {
  const jwk = (isPrivate ? privateKey : publicKey)(material).export({ format: 'jwk' });
  if (format === 'jwk') return Buffer.from(JSON.stringify(jwk));
  return jwk.y ? Buffer.concat([Buffer.of(4), fromUrl(jwk.x), fromUrl(jwk.y)]) : fromUrl(jwk.x);
}

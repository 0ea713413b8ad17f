import type { KeyRecord } from '../../bridge/crypto.js';
import { bufferKind } from '../bindings/convert.js';
import { host } from '../host.js';
import { type BufferSource, concatenate } from '../webidl/buffers.js';
import { type Normalized, refuse, usagesFor } from './algorithms.js';
import { CryptoKeyImpl, checkUsages, type KeyState } from './key.js';

export interface Jwk {
  kty?: string;
  k?: string;
  d?: string;
  alg?: string;
  use?: string;
  ext?: boolean;
  key_ops?: readonly string[];
}

const toUrl = (bytes: string) =>
  (host.encodeBase64(bytes) as string).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
const fromUrl = (text: string) => host.decodeBase64(text.replaceAll('-', '+').replaceAll('_', '/'));

/** https://w3c.github.io/webcrypto/#jwk-mapping-alg */
function jwkAlgorithm({ name, hash = '', length }: KeyState): string | undefined {
  const bits = hash.slice('SHA-'.length);
  if (name.startsWith('AES')) return `A${length}${name.slice('AES-'.length)}`;
  if (name === 'RSA-OAEP') return bits === '1' ? name : `${name}-${bits}`;
  const prefix = { HMAC: 'HS', 'RSASSA-PKCS1-v1_5': 'RS', 'RSA-PSS': 'PS' }[name];
  return prefix ? prefix + bits : name === 'Ed25519' ? name : undefined;
}

function checkJwk(jwk: Jwk, state: KeyState, extractable: boolean, usages: readonly string[]): void {
  const use = usagesFor(state.name, state.type)?.some((usage) => usage === 'sign' || usage === 'verify')
    ? 'sig'
    : 'enc';
  const expected = jwkAlgorithm(state);
  const alg = jwk.alg === 'EdDSA' ? 'Ed25519' : jwk.alg;
  const isUsable = usages.every((usage) => (jwk.key_ops?.includes(usage) ?? true) && (jwk.use ?? use) === use);
  if (!isUsable || (extractable && jwk.ext === false) || (expected && (alg ?? expected) !== expected)) {
    refuse('Data', 'The JWK does not allow this algorithm or use.');
  }
}

export function secretState({ name, hash, length }: Normalized, material: string): KeyState {
  const bits = material.length * 8;
  if (name !== 'HMAC' && !name.startsWith('AES')) return { name, type: 'secret', material };
  const isValid =
    name === 'HMAC' ? bits > 0 && Math.ceil((length ?? bits) / 8) === material.length : [128, 192, 256].includes(bits);
  if (!isValid) refuse('Data', 'The key has the wrong length.');
  return { name, hash, type: 'secret', material, length: length ?? bits };
}

export function importKey(
  format: string,
  data: BufferSource | Jwk,
  algorithm: Normalized,
  extractable: boolean,
  usages: string[],
): CryptoKeyImpl {
  const { name, hash } = algorithm;
  if ((format === 'jwk') === !!bufferKind(data)) throw new TypeError(`The data is not in the format '${format}'.`);
  const jwk = format === 'jwk' ? (data as Jwk) : undefined;
  const bytes = jwk ? host.encodeUtf8(JSON.stringify(jwk)) : concatenate([data as BufferSource]);
  const type = usagesFor(name, 'secret') ? 'secret' : format === 'pkcs8' || jwk?.d ? 'private' : 'public';
  const isPassword = name === 'HKDF' || name === 'PBKDF2';
  const formats = isPassword
    ? ['raw']
    : type === 'secret'
      ? ['raw', 'jwk']
      : ['spki', 'pkcs8', 'jwk', name.startsWith('RSA') || 'raw'];
  if (!formats.includes(format)) refuse('NotSupported', `A key for ${name} has no format '${format}'.`);
  checkUsages(name, [type], usages);
  if (isPassword && extractable) refuse('Syntax', `A key for ${name} cannot be extractable.`);
  let state: KeyState;
  if (type === 'secret') {
    const material = jwk
      ? jwk.kty === 'oct' && jwk.k !== undefined
        ? fromUrl(jwk.k)
        : null
      : host.decodeLatin1(bytes);
    state = secretState(algorithm, material ?? refuse('Data', 'The JWK holds no secret key.'));
  } else
    state = {
      name,
      hash,
      ...(JSON.parse(host.importAsymmetricKey(JSON.stringify(algorithm), format, bytes)) as KeyRecord),
    };
  if (jwk) checkJwk(jwk, state, extractable, usages);
  return new CryptoKeyImpl(state, extractable, usages);
}

export function exportKey(format: string, { state, extractable, allowed }: CryptoKeyImpl): ArrayBuffer | Jwk {
  const { name, type, material } = state;
  if (!extractable) refuse('InvalidAccess', 'The key is not extractable.');
  if (format === { secret: 'raw', public: 'spki', private: 'pkcs8' }[type]) return host.encodeLatin1(material);
  if (format === 'raw' && type === 'public' && !name.startsWith('RSA'))
    return host.exportAsymmetricKey(format, false, material);
  if (format !== 'jwk')
    refuse(type === 'secret' ? 'NotSupported' : 'InvalidAccess', `The key has no format '${format}'.`);
  const alg = jwkAlgorithm(state);
  const own: Jwk =
    type === 'secret'
      ? { kty: 'oct', k: toUrl(material) }
      : JSON.parse(host.decodeUtf8(host.exportAsymmetricKey(format, type === 'private', material)));
  return { ...(alg && { alg }), ...own, ext: true, key_ops: allowed };
}

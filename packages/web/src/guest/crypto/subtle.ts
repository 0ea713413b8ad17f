import type { CryptoParameters, KeyRecord } from '../../bridge/crypto.js';
import { converterFor } from '../bindings/convert.js';
import { Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import { type BufferSource, concatenate } from '../webidl/buffers.js';
import { type Identifier, keyLengthOf, normalize, type Operation, refuse, usagesFor } from './algorithms.js';
import { CryptoKeyImpl, checkUsages } from './key.js';
import { exportKey, importKey, type Jwk, secretState } from './key-formats.js';

type NewKey = [algorithm: Identifier, extractable: boolean, usages: string[]];

const copy = (data: BufferSource) => concatenate([data]);
const parametersOf = (algorithm: Identifier, operation: Operation) =>
  normalize(algorithm, operation) as CryptoParameters;

function derive(algorithm: Identifier, key: CryptoKeyImpl, usage: string, length: number | null): ArrayBuffer {
  const { public: other, ...parameters } = normalize(algorithm, 'derive');
  const { name, namedCurve } = key.state;
  if (other && (other.type !== 'public' || other.state.name !== name || other.state.namedCurve !== namedCurve)) {
    refuse('InvalidAccess', 'The other key is not a public key of the same kind.');
  }
  return host.deriveBits(...key.use({ ...parameters, public: other?.state.material }, usage), length);
}

function parseJwk(bytes: ArrayBuffer): Jwk {
  try {
    return converterFor('JsonWebKey')(JSON.parse(host.decodeUtf8(bytes))) as Jwk;
  } catch {
    return refuse('Data', 'The unwrapped key is not a JWK.');
  }
}

export class SubtleCryptoImpl extends Impl {
  async digest(algorithm: Identifier, data: BufferSource): Promise<ArrayBuffer> {
    return host.digest(normalize(algorithm, 'digest').name, copy(data));
  }

  async encrypt(algorithm: Identifier, key: CryptoKeyImpl, data: BufferSource): Promise<ArrayBuffer> {
    return host.cipher(...key.use(parametersOf(algorithm, 'cipher'), 'encrypt'), copy(data), true);
  }

  async decrypt(algorithm: Identifier, key: CryptoKeyImpl, data: BufferSource): Promise<ArrayBuffer> {
    return host.cipher(...key.use(parametersOf(algorithm, 'cipher'), 'decrypt'), copy(data), false);
  }

  async sign(algorithm: Identifier, key: CryptoKeyImpl, data: BufferSource): Promise<ArrayBuffer> {
    return host.sign(...key.use(parametersOf(algorithm, 'sign'), 'sign'), copy(data));
  }

  async verify(
    algorithm: Identifier,
    key: CryptoKeyImpl,
    signature: BufferSource,
    data: BufferSource,
  ): Promise<boolean> {
    return host.verify(...key.use(parametersOf(algorithm, 'sign'), 'verify'), copy(data), copy(signature));
  }

  async deriveBits(algorithm: Identifier, key: CryptoKeyImpl, length: number | null): Promise<ArrayBuffer> {
    return derive(algorithm, key, 'deriveBits', length);
  }

  async deriveKey(algorithm: Identifier, key: CryptoKeyImpl, ...[type, ...settings]: NewKey): Promise<CryptoKeyImpl> {
    const bits = derive(algorithm, key, 'deriveKey', keyLengthOf(normalize(type, 'length')));
    return importKey('raw', bits, normalize(type, 'import'), ...settings);
  }

  async generateKey(...[given, extractable, usages]: NewKey): Promise<object> {
    const algorithm = normalize(given, 'generate');
    const { name, hash } = algorithm;
    checkUsages(name, ['secret', 'public', 'private'], usages);
    if (usagesFor(name, 'secret')) {
      const material = host.decodeLatin1(host.randomBytes(Math.ceil((keyLengthOf(algorithm) as number) / 8)));
      return new CryptoKeyImpl(secretState(algorithm, material), extractable, usages);
    }
    const [open, closed]: KeyRecord[] = JSON.parse(host.generateKeyPair(JSON.stringify(algorithm)));
    return {
      privateKey: new CryptoKeyImpl({ name, hash, ...closed }, extractable, usages),
      publicKey: new CryptoKeyImpl({ name, hash, ...open }, true, usages),
    };
  }

  async importKey(
    format: string,
    data: BufferSource | Jwk,
    ...[algorithm, ...settings]: NewKey
  ): Promise<CryptoKeyImpl> {
    return importKey(format, data, normalize(algorithm, 'import'), ...settings);
  }

  async exportKey(format: string, key: CryptoKeyImpl): Promise<ArrayBuffer | Jwk> {
    return exportKey(format, key);
  }

  async wrapKey(
    format: string,
    key: CryptoKeyImpl,
    wrapper: CryptoKeyImpl,
    algorithm: Identifier,
  ): Promise<ArrayBuffer> {
    const use = wrapper.use(parametersOf(algorithm, 'wrap'), 'wrapKey');
    const exported = exportKey(format, key);
    return host.cipher(
      ...use,
      exported instanceof ArrayBuffer ? exported : host.encodeUtf8(JSON.stringify(exported)),
      true,
    );
  }

  async unwrapKey(
    format: string,
    data: BufferSource,
    wrapper: CryptoKeyImpl,
    algorithm: Identifier,
    ...key: NewKey
  ): Promise<CryptoKeyImpl> {
    const bytes = host.cipher(...wrapper.use(parametersOf(algorithm, 'wrap'), 'unwrapKey'), copy(data), false);
    return this.importKey(format, format === 'jwk' ? parseJwk(bytes) : bytes, ...key);
  }
}

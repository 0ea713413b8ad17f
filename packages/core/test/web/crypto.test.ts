import { expect, test } from 'vitest';
import { inPage } from './site.js';

test("digests, derived keys and ciphers agree with Node's WebCrypto", async () => {
  const run = async () => {
    const { subtle } = crypto;
    const [data, iv] = [new TextEncoder().encode('attack at dawn, or a little later'), new Uint8Array(16).fill(255)];
    const password = await subtle.importKey('raw', data, 'PBKDF2', false, ['deriveKey']);
    const derive = (type, usage) =>
      subtle.deriveKey({ name: 'PBKDF2', hash: 'SHA-256', salt: iv, iterations: 10 }, password, type, true, [usage]);
    const mac = await derive({ name: 'HMAC', hash: 'SHA-1' }, 'sign');
    const outputs = [await subtle.digest('sha-256', data), await subtle.sign('HMAC', mac, data)];
    for (const name of ['AES-GCM', 'AES-CBC', 'AES-CTR']) {
      outputs.push(
        await subtle.encrypt(
          { name, iv, counter: iv, length: 8 },
          await derive({ name, length: 256 }, 'encrypt'),
          data,
        ),
      );
    }
    return [outputs.map((bytes) => [...new Uint8Array(bytes)]), await subtle.exportKey('jwk', mac)];
  };
  expect(await inPage(run)).toEqual(await run());
});

test.for([
  { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' },
  { name: 'RSA-PSS', modulusLength: 1024, hash: 'SHA-256', saltLength: 16 },
  { name: 'Ed25519' },
])('a $name signature verifies elsewhere, and its private key stays private', async (algorithm) => {
  const run = async (given) => {
    const { subtle } = crypto;
    const pair = structuredClone(
      await subtle.generateKey({ ...given, publicExponent: new Uint8Array([1, 0, 1]) }, false, ['sign', 'verify']),
    );
    const signature = await subtle.sign(given, pair.privateKey, new Uint8Array([7]));
    const refusal = await subtle.exportKey('pkcs8', pair.privateKey).catch((error) => error.name);
    return [await subtle.exportKey('jwk', pair.publicKey), [...new Uint8Array(signature)], refusal];
  };
  const [jwk, signature, refusal] = await inPage(run, {}, algorithm);
  const key = await crypto.subtle.importKey('jwk', jwk, algorithm, true, ['verify']);
  expect(await crypto.subtle.verify(algorithm, key, new Uint8Array(signature), new Uint8Array([7]))).toBe(true);
  expect(refusal).toBe('InvalidAccessError');
});

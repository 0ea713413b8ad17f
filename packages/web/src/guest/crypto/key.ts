import type { CryptoParameters, KeyRecord, KeyType } from '../../bridge/crypto.js';
import { current, Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import { refuse, usagesFor } from './algorithms.js';

export type KeyState = KeyRecord & Pick<CryptoParameters, 'name' | 'hash' | 'length'>;

const USAGE_ORDER = ['encrypt', 'decrypt', 'sign', 'verify', 'deriveKey', 'deriveBits', 'wrapKey', 'unwrapKey'];

export function checkUsages(name: string, types: KeyType[], usages: readonly string[]): void {
  const isAllowed = (usage: string) => types.some((type) => usagesFor(name, type)?.includes(usage));
  if (!usages.every(isAllowed)) refuse('Syntax', 'The key cannot have these usages.');
}

export class CryptoKeyImpl extends Impl {
  readonly allowed: readonly string[];
  private shown: { algorithm: object; usages: object } | undefined;

  /** Of the usages, it keeps those that its type may have. */
  constructor(
    readonly state: KeyState,
    readonly extractable: boolean,
    usages: readonly string[],
  ) {
    super();
    this.allowed = USAGE_ORDER.filter(
      (usage) => usages.includes(usage) && usagesFor(state.name, state.type)?.includes(usage),
    );
    if (this.allowed.length === 0 && state.type !== 'public') refuse('Syntax', 'The key needs a usage.');
  }

  static deserialize([json]: [string]): CryptoKeyImpl {
    return new CryptoKeyImpl(...(JSON.parse(json) as [KeyState, boolean, string[]]));
  }

  get type(): KeyType {
    return this.state.type;
  }

  get algorithm(): object {
    return this.show().algorithm;
  }

  get usages(): object {
    return this.show().usages;
  }

  serialize(): [string] {
    return [JSON.stringify([this.state, this.extractable, this.allowed])];
  }

  /** The parameters and the material for the host, if the key may be used so. */
  use(parameters: CryptoParameters, usage: string): [parameters: string, material: string] {
    const { name, hash, material } = this.state;
    if (parameters.name !== name || !this.allowed.includes(usage))
      refuse('InvalidAccess', `The key cannot be used to ${usage} with ${parameters.name}.`);
    return [JSON.stringify({ hash, ...parameters }), material];
  }

  /** The page's copies, which it may change to no effect. */
  private show(): { algorithm: object; usages: object } {
    const { name, hash, length, namedCurve, modulusLength, publicExponent: exponent } = this.state;
    const publicExponent = exponent && new Uint8Array(host.encodeLatin1(exponent));
    const fields = Object.entries({
      name,
      hash: hash && { name: hash },
      length,
      namedCurve,
      modulusLength,
      publicExponent,
    });
    const algorithm = Object.fromEntries(fields.filter(([, value]) => value !== undefined));
    this.shown ??= current.world.expose({ algorithm, usages: this.allowed }) as { algorithm: object; usages: object };
    return this.shown;
  }
}

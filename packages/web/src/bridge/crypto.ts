export type KeyType = 'secret' | 'public' | 'private';

/** A normalized WebCrypto algorithm, together with that of its key. Bytes are Latin-1 strings, so that it is JSON. */
export interface CryptoParameters {
  name: string;
  hash?: string;
  length?: number;
  namedCurve?: string;
  modulusLength?: number;
  publicExponent?: string;
  saltLength?: number;
  tagLength?: number;
  iterations?: number;
  iv?: string;
  counter?: string;
  additionalData?: string;
  label?: string;
  salt?: string;
  info?: string;
  /** The other party's key. */
  public?: string;
}

/** `material` is a secret key's bytes, a public key's SPKI or a private key's PKCS #8. */
export interface KeyRecord extends Pick<CryptoParameters, 'namedCurve' | 'modulusLength' | 'publicExponent'> {
  type: KeyType;
  material: string;
}

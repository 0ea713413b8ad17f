import { createCipheriv, randomBytes } from 'node:crypto';

/** All of a tab's randomness: ChaCha20 under a key of its own, so that a copy or a replay draws the same values. */
export class Random {
  seed = randomBytes(32).toString('hex');
  /** Each top document has a stream to itself, so what it draws does not depend on the last. */
  stream = 0;
  private draws = 0;

  nextStream(): void {
    this.stream++;
    this.draws = 0;
  }

  bytes(count: number): Buffer {
    const nonce = Buffer.alloc(16);
    nonce.writeUInt32LE(this.stream, 4);
    nonce.writeUIntLE(this.draws++, 8, 6);
    return createCipheriv('chacha20', Buffer.from(this.seed, 'hex'), nonce).update(Buffer.alloc(count));
  }

  /** From 0 up to 1. */
  fraction(): number {
    return this.bytes(6).readUIntLE(0, 6) / 2 ** 48;
  }

  uuid(): string {
    const bytes = this.bytes(16);
    bytes[6] = (bytes[6] & 0x0f) | 0x40;
    bytes[8] = (bytes[8] & 0x3f) | 0x80;
    return bytes.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  }
}

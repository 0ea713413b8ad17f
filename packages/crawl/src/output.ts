import fs from 'node:fs';
import { LbError } from '@lb/core';

/** The file of lines. It is written before the frontier records its length, and cut back to that length on a restart. */
export class Output {
  private readonly descriptor: number;
  size: number;

  constructor(private readonly path: string) {
    this.descriptor = this.guarded(() => fs.openSync(path, 'a'));
    const stats = fs.fstatSync(this.descriptor);
    this.size = stats.size;
    if (stats.isFile()) return;
    this.close();
    throw new LbError('BAD_OPTION', `${path} is not a plain file, which a crawl needs in order to carry on`);
  }

  cut(size: number): void {
    this.guarded(() => fs.ftruncateSync(this.descriptor, size));
    this.size = size;
  }

  append(line: string): void {
    try {
      this.guarded(() => fs.appendFileSync(this.descriptor, `${line}\n`));
    } catch (error) {
      this.cut(this.size);
      throw error;
    }
    this.size += Buffer.byteLength(line) + 1;
  }

  close(): void {
    fs.closeSync(this.descriptor);
  }

  private guarded<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw new LbError('FILE', `cannot write ${this.path}: ${(error as Error).message}`);
    }
  }
}

import { Malformed, TOO_MUCH_CODE, Untranslatable } from './reader.js';

/** A longer expression is put in its variable, so that the engine's parser need not recurse far. */
const LONGEST = 300;
/** A few bytes can stand for much text or many operands, so one function's are limited. */
export const MOST_TEXT = 2 ** 24;
const MOST_HEIGHT = 10_000;

export interface Operand {
  /** It can be the operand of any operator. */
  readonly text: string;
  /** The same as a boolean, if it is the result of a comparison. */
  readonly test?: string;
}

export const slot = (height: number) => `s${height}`;

/**
 * The stack of operands, and the statements so far. The operand at height n lives in the variable `sn`, but stays an
 * expression until something has an effect that could change its value. It names no variable below its own height.
 */
export class Operands {
  /** Those below belong to an outer block. */
  floor = 0;
  mostHeight = 0;
  /** Nothing is written for code that cannot be reached, and its stack is never short. */
  isDead = false;
  private code = '';
  private readonly stack: Operand[] = [];
  /** All below this height are in their variables. */
  private settled = 0;

  get height(): number {
    return this.stack.length;
  }

  get statements(): string {
    return this.code;
  }

  push(text: string, test?: string): void {
    this.stack.push({ text, test });
    this.mostHeight = Math.max(this.mostHeight, this.height);
    if (this.height > MOST_HEIGHT) throw new Untranslatable(TOO_MUCH_CODE);
    if (text.length > LONGEST) this.settle();
  }

  pop(): Operand {
    if (this.height > this.floor) {
      this.settled = Math.min(this.settled, this.height - 1);
      return this.stack.pop() as Operand;
    }
    if (!this.isDead) throw new Malformed('an instruction lacks an operand');
    return { text: '0' };
  }

  popTest(): string {
    const { test, text } = this.pop();
    return test ?? text;
  }

  /** In the order in which they were pushed. */
  popTexts(count: number): string[] {
    return Array.from({ length: count }, () => this.pop().text).reverse();
  }

  /** Adds a statement, after all that was computed before it. */
  emit(statement: string): void {
    this.settle();
    if (!this.isDead) this.code += statement;
    if (this.code.length > MOST_TEXT) throw new Untranslatable(TOO_MUCH_CODE);
  }

  /** Has the stack be `count` operands above `height`, which are in their variables. */
  resume(height: number, count: number): void {
    this.stack.length = height;
    for (let i = 0; i < count; i++) this.push(slot(height + i));
    this.settled = this.height;
  }

  private settle(): void {
    for (; this.settled < this.height; this.settled++) {
      const [name, { text }] = [slot(this.settled), this.stack[this.settled]];
      if (text !== name && !this.isDead) this.code += `${name}=${text};`;
      this.stack[this.settled] = { text: name };
    }
  }
}

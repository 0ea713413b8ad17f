import { NONE, type NodeId } from '@lb/dom';
import type { DocumentParser } from './stage.js';

/** Input is fed in slices, so that stopping for a script copies a slice and not the rest of the page. */
const SLICE = 32_768;

/** The input stream and its insertion points, which every parser shares: https://html.spec.whatwg.org/#input-stream. */
export abstract class StreamParser implements DocumentParser {
  finished = false;
  /** Unread input, cut at each insertion point. The last piece is read first. */
  private readonly pieces = [''];
  private ended = false;
  private running = false;
  private script = NONE;

  /** Parses text up to a call of `stopAt`, and returns what it left unread. */
  protected abstract feed(text: string): string;
  /** Handles the end of the input. */
  protected abstract close(): void;

  protected stopAt(script: NodeId): void {
    this.script = script;
  }

  append(text: string): void {
    this.pieces[0] += text;
  }

  end(): void {
    this.ended = true;
  }

  pushInsertionPoint(): void {
    this.pieces.push('');
  }

  popInsertionPoint(): void {
    if (this.pieces.length > 1) this.unread(this.pieces.pop() as string);
  }

  insert(text: string): void {
    this.pieces[this.pieces.length - 1] += text;
  }

  run(): NodeId {
    if (this.running || this.finished) return NONE;
    this.running = true;
    this.script = NONE;
    try {
      this.parse();
      return this.script;
    } catch (error) {
      this.finished = true;
      throw error;
    } finally {
      this.running = false;
    }
  }

  private parse(): void {
    const top = this.pieces.length - 1;
    while (this.pieces[top] !== '') {
      const text = this.pieces[top];
      this.pieces[top] = '';
      const slice = text.slice(0, SLICE);
      const read = slice.length - this.feed(slice).length;
      this.unread(text.slice(read));
      if (this.script || this.finished) return;
    }
    if (top > 0 || !this.ended) return;
    this.close();
    this.script = NONE;
    this.finished = true;
  }

  private unread(text: string): void {
    const top = this.pieces.length - 1;
    this.pieces[top] = text + this.pieces[top];
  }
}

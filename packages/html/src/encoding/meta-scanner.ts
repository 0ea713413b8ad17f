import { Token, TokenizerMode } from 'parse5';
import { RunTokenizer } from '../parse5/tokenizer.js';
import { encodingOf } from './decoders.js';

export const PRESCAN_BYTES = 1024;
const LONGEST_HEAD = 2 ** 20;
const HEAD_TAGS = new Set('html head meta link base title script noscript style object template'.split(' '));
const RAW_TEXT = new Set(['script', 'style', 'title']);
const skip = (): void => undefined;

/** A declaration that could be read as ASCII cannot be right to claim UTF-16. */
export function declaredEncoding(label: string | null | undefined): string | null {
  const encoding = encodingOf(label);
  if (encoding === 'x-user-defined') return 'windows-1252';
  return encoding?.startsWith('UTF-16') ? 'UTF-8' : encoding;
}

/**
 * https://html.spec.whatwg.org/#prescan-a-byte-stream-to-determine-its-encoding. Like Chromium, it goes on past the
 * first 1,024 bytes for as long as the head lasts.
 */
export class MetaScanner {
  encoding: string | null = null;
  private inHead = true;
  private length = 0;
  private readonly tokenizer: RunTokenizer = new RunTokenizer(
    {},
    {
      onStartTag: (token) => this.startTag(token),
      onEndTag: skip,
      onComment: skip,
      onDoctype: skip,
      onEof: skip,
      onCharacter: skip,
      onNullCharacter: skip,
      onWhitespaceCharacter: skip,
    },
  );

  get done(): boolean {
    return this.encoding !== null || this.length >= (this.inHead ? LONGEST_HEAD : PRESCAN_BYTES);
  }

  write(text: string): void {
    for (let start = 0; start < text.length && !this.done; start += PRESCAN_BYTES) {
      const slice = text.slice(start, start + PRESCAN_BYTES);
      this.length += slice.length;
      this.tokenizer.write(slice, false);
      this.tokenizer.flush();
    }
  }

  private startTag(token: Token.TagToken): void {
    if (!HEAD_TAGS.has(token.tagName)) this.inHead = false;
    if (RAW_TEXT.has(token.tagName)) this.tokenizer.state = TokenizerMode.RAWTEXT;
    if (token.tagName !== 'meta') return;
    const isPragma = Token.getTokenAttr(token, 'http-equiv')?.toLowerCase() === 'content-type';
    const content = isPragma ? (Token.getTokenAttr(token, 'content') ?? '') : '';
    const inContent = /charset\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s;"'][^\s;]*))/i.exec(content)?.slice(1).join('');
    this.encoding ??= declaredEncoding(Token.getTokenAttr(token, 'charset') ?? inContent);
  }
}

import { Token, Tokenizer } from 'parse5';

const TEXT = 1;
const RAW_TEXT = 2;
const DOUBLE_QUOTED = 4;
const SINGLE_QUOTED = 8;
const NAME = 16;
const SPACE = 32;

/** For each ASCII character, the kinds of run that it continues. */
const CONTINUES = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  const unless = (stops: string, kind: number) => (`\0\r${stops}`.includes(character) ? 0 : kind);
  return (
    unless('<&', TEXT) |
    unless('<', RAW_TEXT) |
    unless('"&', DOUBLE_QUOTED) |
    unless("'&", SINGLE_QUOTED) |
    (/[a-z0-9:_-]/.test(character) ? NAME : 0) |
    (' \n\t'.includes(character) ? SPACE : 0)
  );
});
const NON_ASCII_CONTINUES = TEXT | RAW_TEXT | DOUBLE_QUOTED | SINGLE_QUOTED;

/** parse5's tokenizer, taking whole runs of ordinary characters where it would go round its loop for each. */
export class RunTokenizer extends Tokenizer {
  /** Whether the tree builder treats the spaces that follow text as it treats the text. */
  joinsSpaces: () => boolean = () => true;

  protected override _stateData(code: number): void {
    super._stateData(code);
    if (this.startsRun(code, TEXT)) this.extendCharacters(TEXT);
  }

  protected override _stateRawtext(code: number): void {
    super._stateRawtext(code);
    if (this.startsRun(code, RAW_TEXT)) this.extendCharacters(RAW_TEXT);
  }

  protected override _stateScriptData(code: number): void {
    super._stateScriptData(code);
    if (this.startsRun(code, RAW_TEXT)) this.extendCharacters(RAW_TEXT);
  }

  protected override _stateAttributeValueDoubleQuoted(code: number): void {
    super._stateAttributeValueDoubleQuoted(code);
    if (this.startsRun(code, DOUBLE_QUOTED)) this.runEnd = this.skip(DOUBLE_QUOTED);
  }

  protected override _stateAttributeValueSingleQuoted(code: number): void {
    super._stateAttributeValueSingleQuoted(code);
    if (this.startsRun(code, SINGLE_QUOTED)) this.runEnd = this.skip(SINGLE_QUOTED);
  }

  protected override _stateTagName(code: number): void {
    if (this.startsRun(code, NAME)) (this.currentToken as Token.TagToken).tagName += this.takeName();
    else super._stateTagName(code);
  }

  protected override _stateAttributeName(code: number): void {
    if (this.startsRun(code, NAME)) this.currentAttr.name += this.takeName();
    else super._stateAttributeName(code);
  }

  /** A code that differs from the input is a normalized line break or a surrogate pair, which parse5 must track. */
  private startsRun(code: number, kind: number): boolean {
    if (code < 0 || ((code < 128 ? CONTINUES[code] : NON_ASCII_CONTINUES) & kind) === 0) return false;
    return this.preprocessor.html.charCodeAt(this.preprocessor.pos) === code;
  }

  private extendCharacters(kind: number): void {
    if (this.currentCharacterToken?.type === Token.TokenType.WHITESPACE_CHARACTER) this.runEnd = this.skip(SPACE);
    else if (this.joinsSpaces()) this.runEnd = this.skip(kind);
  }

  private takeName(): string {
    const { html, pos } = this.preprocessor;
    return html.slice(pos, this.skip(NAME));
  }

  /** Consumes the rest of a run and returns its end. */
  private skip(kind: number): number {
    const { html } = this.preprocessor;
    let end = this.preprocessor.pos + 1;
    for (; end < html.length; end++) {
      const code = html.charCodeAt(end);
      if (((code < 128 ? CONTINUES[code] : NON_ASCII_CONTINUES) & kind) === 0) break;
    }
    this.preprocessor.pos = end - 1;
    return end;
  }

  /** Hands over pending text and forgets the input that has been read, so that a huge text costs linear time. */
  flush(): void {
    this.flushCharacters();
    const { preprocessor } = this;
    // A character reference that is still open looks back at its start.
    if (!/&#?\w*$/.test(preprocessor.html.slice(-64))) preprocessor.dropParsedChunk();
  }

  /** Gives back the input that a pause left unread, and makes ready for the next write. */
  takeUnread(): string {
    const { html, pos } = this.preprocessor;
    this.preprocessor.html = html.slice(0, pos + 1);
    this.paused = false;
    return html.slice(pos + 1);
  }
}

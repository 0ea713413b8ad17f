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

/** By kind, the rest of a run that may be long. */
const RESTS: Record<number, RegExp> = {
  [TEXT]: /[^\0\r<&]*/y,
  [RAW_TEXT]: /[^\0\r<]*/y,
  [DOUBLE_QUOTED]: /[^\0\r"&]*/y,
  [SINGLE_QUOTED]: /[^\0\r'&]*/y,
  [NAME]: /[a-z0-9:_-]*/y,
  [SPACE]: /[ \n\t]*/y,
};

// The parts of a tag that needs no decoding and has no parse error.
const TAG_NAME = /[a-z][a-z0-9:_-]*/y;
const ATTRIBUTE = /[ \n\t]+([\w:.-]+)(?:="([^\0\r"&]*)"|='([^\0\r'&]*)'|=([\w#%./:-]+)|)/y;
const TAG_END = /[ \n\t]*\/?>/y;
const MOST_ATTRIBUTES = 32;

/** A long slice would keep all the input alive. */
const detached = (slice: string) => (slice.length < 13 ? slice : ` ${slice}`.slice(1));

/** parse5's tokenizer, taking whole tags and runs of characters where it would go round its loop for each character. */
export class RunTokenizer extends Tokenizer {
  /** Whether the tree builder treats the spaces that follow text as it treats the text. */
  joinsSpaces: () => boolean = () => true;

  protected override _stateData(code: number): void {
    if (code === 60 && this.takePlainTag()) return;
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
    const { preprocessor } = this;
    const rest = RESTS[kind];
    rest.lastIndex = preprocessor.pos + 1;
    rest.test(preprocessor.html);
    preprocessor.pos = rest.lastIndex - 1;
    return rest.lastIndex;
  }

  /** Emits the tag that opens here if it is plain and has arrived whole. Otherwise nothing is consumed. */
  private takePlainTag(): boolean {
    const { html, pos } = this.preprocessor;
    const isEndTag = html.charCodeAt(pos + 1) === 47;
    const nameStart = pos + (isEndTag ? 2 : 1);
    TAG_NAME.lastIndex = nameStart;
    if (!TAG_NAME.test(html)) return false;
    const nameEnd = TAG_NAME.lastIndex;
    const attrs: Token.Attribute[] = [];
    let at = nameEnd;
    while (html.charCodeAt(at) !== 62) {
      ATTRIBUTE.lastIndex = at;
      const match = ATTRIBUTE.exec(html);
      if (!match) break;
      const name = match[1].toLowerCase();
      for (let i = 0; i < attrs.length; i++) if (attrs[i].name === name) return false;
      if (attrs.push({ name, value: detached(match[2] ?? match[3] ?? match[4] ?? '') }) > MOST_ATTRIBUTES) return false;
      at = ATTRIBUTE.lastIndex;
    }
    TAG_END.lastIndex = at;
    if (!TAG_END.test(html)) return false;
    const last = TAG_END.lastIndex - 1;

    if (isEndTag) this._createEndTagToken();
    else this._createStartTagToken();
    const token = this.currentToken as Token.TagToken;
    token.tagName = html.slice(nameStart, nameEnd);
    token.attrs = attrs;
    token.selfClosing = last > at && html.charCodeAt(last - 1) === 47;
    this.preprocessor.pos = last;
    this.emitCurrentTagToken();
    return true;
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

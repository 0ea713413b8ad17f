import { Token, Tokenizer } from 'parse5';

// Runs of characters that all mean the same to the state that reads them.
const TEXT = /[^\0\r<&]+/y;
const RAW_TEXT = /[^\0\r<]+/y;
const DOUBLE_QUOTED = /[^\0\r"&]+/y;
const SINGLE_QUOTED = /[^\0\r'&]+/y;
const NAME = /[a-z0-9:_-]+/y;
const SPACE = /[ \n\t]+/y;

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
    this.extendCharacters(code, TEXT);
  }

  protected override _stateRawtext(code: number): void {
    super._stateRawtext(code);
    this.extendCharacters(code, RAW_TEXT);
  }

  protected override _stateScriptData(code: number): void {
    super._stateScriptData(code);
    this.extendCharacters(code, RAW_TEXT);
  }

  protected override _stateAttributeValueDoubleQuoted(code: number): void {
    super._stateAttributeValueDoubleQuoted(code);
    if (this.takeRun(code, DOUBLE_QUOTED)) this.runEnd = DOUBLE_QUOTED.lastIndex;
  }

  protected override _stateAttributeValueSingleQuoted(code: number): void {
    super._stateAttributeValueSingleQuoted(code);
    if (this.takeRun(code, SINGLE_QUOTED)) this.runEnd = SINGLE_QUOTED.lastIndex;
  }

  protected override _stateTagName(code: number): void {
    const name = this.takeName(code);
    if (name) (this.currentToken as Token.TagToken).tagName += name;
    else super._stateTagName(code);
  }

  protected override _stateAttributeName(code: number): void {
    const name = this.takeName(code);
    if (name) this.currentAttr.name += name;
    else super._stateAttributeName(code);
  }

  /**
   * Consumes the run that starts with the current character, if one does, and leaves its end in `lastIndex`. A code that
   * differs from the input is a normalized line break or a surrogate pair, which parse5 must track.
   */
  private takeRun(code: number, run: RegExp): boolean {
    const { preprocessor } = this;
    run.lastIndex = preprocessor.pos;
    if (preprocessor.html.charCodeAt(preprocessor.pos) !== code || !run.test(preprocessor.html)) return false;
    preprocessor.pos = run.lastIndex - 1;
    return true;
  }

  private extendCharacters(code: number, text: RegExp): void {
    const run = this.currentCharacterToken?.type === Token.TokenType.WHITESPACE_CHARACTER ? SPACE : text;
    if ((run === SPACE || this.joinsSpaces()) && this.takeRun(code, run)) this.runEnd = run.lastIndex;
  }

  private takeName(code: number): string {
    const { html, pos } = this.preprocessor;
    return this.takeRun(code, NAME) ? html.slice(pos, NAME.lastIndex) : '';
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

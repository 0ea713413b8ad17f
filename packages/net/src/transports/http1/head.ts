// A response's head as Chromium reads it, which is far more than RFC 9112 allows.
import { type HeaderList, headerTokens, headerValue } from '../../messages.js';

export class MalformedResponse extends Error {}

export interface Head {
  status: number;
  statusText: string;
  headers: HeaderList;
  text?: string;
  version: '0.9' | '1.0' | '1.1';
  /** It keeps to the RFC, so every reader on its way has taken it to say the same. */
  isRegular: boolean;
}

export interface Framing {
  /** The body's length, or how else its end is known. */
  end: number | 'chunked' | 'close';
  /** The server keeps the connection open, and there is no doubt about where the next response starts. */
  isReusable: boolean;
}

const LARGEST_HEAD = 256 * 1024;
/** The status line may come after this many stray bytes. */
const SLOP = 4;
const FIELD = /^([\w!#$%&'*+.^`|~-]+)[ \t]*:/;
const REGULAR = /^HTTP\/1\.[01] [1-9]\d\d( [^\r\n]*)?\r\n([\w!#$%&'*+.^`|~-]+:[^\r\n]*\r\n)*\r\n$/;

const isBlank = (character: string | undefined) => character === ' ' || character === '\t';

/** `String.trim` would also take bytes that are part of a UTF-8 character. */
function trimBlanks(text: string): string {
  let [start, end] = [0, text.length];
  while (isBlank(text[start])) start++;
  while (end > start && isBlank(text[end - 1])) end--;
  return text.slice(start, end);
}

/** A line that is no header is passed over, with the lines that continue it. */
function parseFields(lines: string[]): HeaderList {
  const headers: HeaderList = [];
  let last: [string, string] | undefined;
  for (const line of lines) {
    if (isBlank(line[0])) {
      if (last) last[1] += ` ${trimBlanks(line)}`;
      continue;
    }
    const field = FIELD.exec(line);
    last = field ? [field[1].toLowerCase(), line.slice(field[0].length)] : undefined;
    if (last) headers.push(last);
  }
  return headers.map(([name, value]) => [name, trimBlanks(value)]);
}

function parseHead(text: string, isPreceded: boolean): Head {
  if (text.includes('\0')) throw new MalformedResponse('its head holds a null byte');
  const [statusLine, ...lines] = text.split(/[\r\n]+/);
  const [, code, reason = 'OK'] = /^[^ ]* +(\d*)(.*)/s.exec(statusLine) ?? [];
  return {
    status: code ? Math.min(Number(code), 2 ** 31 - 1) : 200,
    statusText: code === '' ? '' : trimBlanks(reason),
    headers: parseFields(lines),
    text,
    version: /^http\/(1\.[1-9]|2\.0|[2-9]\.\d)/i.test(statusLine) ? '1.1' : '1.0',
    isRegular: !isPreceded && REGULAR.test(text),
  };
}

/** Gathers bytes until they make a head. */
export class HeadReader {
  private parts: string[] = [];
  private size = 0;
  /** The first and the last few bytes so far. */
  private start = '';
  private tail = '';

  get isEmpty(): boolean {
    return this.size === 0;
  }

  /** Gives the head once it is whole, with the bytes that follow it. What has no status line is all body, as in HTTP/0.9. */
  read(bytes: Buffer): { head: Head; rest: Buffer } | undefined {
    const blankAt = bytes.indexOf('\n\r\n', SLOP + 4);
    // What lies past a blank line is no part of a head, and need not become text.
    const text = bytes.toString('latin1', 0, blankAt < 0 ? bytes.length : blankAt + 3);
    const before = this.size;
    this.parts.push(text);
    this.size += text.length;
    this.start += text.slice(0, SLOP + 4 - this.start.length);
    const offset = this.start.search(/http/i);
    if (offset < 0) {
      if (this.start.length < SLOP + 4) return undefined;
      const head: Head = { status: 200, statusText: 'OK', headers: [], version: '0.9', isRegular: false };
      return { head, rest: Buffer.concat([Buffer.from(this.parts.slice(0, -1).join(''), 'latin1'), bytes]) };
    }
    const blankLine = /\n\r?\n/g;
    const from = before - this.tail.length;
    blankLine.lastIndex = Math.max(offset - from, 0);
    const end = blankLine.test(this.tail + text) ? from + blankLine.lastIndex : undefined;
    if ((end ?? this.size) > LARGEST_HEAD) throw new MalformedResponse('its head is larger than 256 KB');
    this.tail = (this.tail + text.slice(-2)).slice(-2);
    if (end === undefined) return undefined;
    return { head: parseHead(this.parts.join('').slice(offset, end), offset > 0), rest: bytes.subarray(end - before) };
  }

  /** What there is of a head when its connection closes. */
  finish(): Head {
    const offset = this.start.search(/http/i);
    if (offset < 0) throw new MalformedResponse('it has no status line');
    return parseHead(this.parts.join('').slice(offset), true);
  }
}

/** The one value of a header that may be repeated but not contradicted, since that is the mark of a split response. */
function soleValue(headers: HeaderList, name: string): string | undefined {
  const lines = headers.filter(([each]) => each === name).map(([, value]) => value);
  if (lines.length <= 1 && !lines[0]?.includes(',')) return lines[0];
  const split = (line: string) => line.match(/(?<=^|,)("(\\.|[^"\\])*"?|[^,"])*/g) ?? [];
  const values = name === 'location' ? lines : lines.flatMap(split).map(trimBlanks);
  if (values.some((value) => value !== values[0])) throw new MalformedResponse(`it has ${name} headers that differ`);
  return values[0];
}

/** https://www.rfc-editor.org/rfc/rfc9112#section-6.3 */
export function framingOf({ status, headers, version, isRegular }: Head, isHeadRequest: boolean): Framing {
  for (const name of ['location', 'content-disposition']) soleValue(headers, name);
  const tokens = (name: string) => headerTokens(headers, name).map((token) => token.toLowerCase());
  const codings = tokens('transfer-encoding');
  let end: Framing['end'] = 'chunked';
  if (version !== '1.1' || !codings.includes('chunked')) {
    const length = soleValue(headers, 'content-length') ?? '';
    end = /^\d+$/.test(length) && Number(length) < 2 ** 63 ? Number(length) : 'close';
  }
  const length = headerValue(headers, 'content-length');
  const isPlain =
    end === 'chunked' ? codings.length === 1 && length === null : codings.length === 0 && /^\d*$/.test(length ?? '');
  const mayHaveBody = (status === 204 || status === 205) && end !== 0 && end !== 'close';
  if (isHeadRequest || status === 204 || status === 205 || status === 304) end = 0;
  const wishes = [...tokens('connection'), ...tokens('proxy-connection')];
  const staysOpen = !wishes.includes('close') && (version === '1.1' || wishes.includes('keep-alive'));
  return { end, isReusable: staysOpen && isRegular && isPlain && !mayHaveBody && end !== 'close' };
}

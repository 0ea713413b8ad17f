// Reads a line of the outline back, so that whatever was printed for a node can name it.

export interface Line {
  /** `text` for a run of text. Missing if only a name or a ref was given. */
  role?: string;
  name?: string;
  states: Record<string, string | true>;
  ref?: string;
  value?: string;
  /** It could be a CSS selector as well, as `table` and `button [disabled]` could. */
  mayBeSelector: boolean;
}

const BULLET = /^[-+~=*] +/;
const ROLE = /^[a-z]+(?:-[a-z]+)?(?=$| |: )/;
const JSON_STRING = /^"(?:[^"\\]|\\.)*"(?=$| +[[/#a-z]|: |:$)/;
/** A name in other quotes, or one whose own quotes were not escaped. */
const LOOSE_STRING = /^(?:".*"|'.*'|“.*”)(?=$| +\[)/;
const MARK = /^\[(?:covered by \w+|not [a-z]+|([a-z]+)(?:=([^\]]*))?)\] */;
const TAIL = /^((?:[/#]|[a-z][a-z\d+.-]*:)\S*?)?(?::(?: +(.*))?)?$/s;

function unquote(quoted: string): string {
  try {
    return JSON.parse(quoted);
  } catch {
    return quoted.slice(1, -1).replace(/\\(.)/g, '$1');
  }
}

/** Takes a whole line or its start, with or without the bullet. Undefined if the text is no such thing. */
export function readLine(text: string): Line | undefined {
  let rest = text.trim();
  const take = (pattern: RegExp) => {
    const match = pattern.exec(rest) ?? undefined;
    if (match) rest = rest.slice(match[0].length).trimStart();
    return match;
  };
  const bullet = take(BULLET)?.[0].trim();
  const role = take(ROLE)?.[0];
  const quoted = (take(JSON_STRING) ?? take(LOOSE_STRING))?.[0];
  const marks: Line['states'] = {};
  for (let mark = take(MARK); mark; mark = take(MARK)) if (mark[1]) marks[mark[1]] = mark[2] ?? true;
  const { ref: marked, box: _, ...states } = marks;
  const ref = typeof marked === 'string' && /^(t\d+)?e\d+$/.test(marked) ? marked : undefined;
  const tail = TAIL.exec(rest);
  if (!tail || !(role || quoted || ref) || (marked && !ref)) return undefined;
  const [, url, value] = tail;
  const isCertain = quoted || ref || value || (bullet && bullet !== '*');
  // In `main #menu`, what follows the role is no link's target.
  if (url && !(quoted || ref)) return undefined;
  return {
    role,
    name: quoted && unquote(quoted),
    states,
    ref,
    value: value && /^".*\\n.*"$/.test(value) ? unquote(value) : value,
    mayBeSelector: !isCertain,
  };
}

// The part of https://www.unicode.org/reports/tr14/ that real pages lean on, with Chromium's shortcuts for ASCII.

const codesOf = (characters: string) => new Set([...characters].map((character) => character.charCodeAt(0)));
const NEVER_BEFORE = codesOf(
  '!"\'),./:;?]}%»’”…‥、。〉》」』】〕〗〙〛々ゝゞヽヾ・：；！？），．］｝｡､\u00a0\u2060\u202f\ufeff\u200d\ufe0f',
);
const NEVER_AFTER = codesOf('"\'([{$£¥€«‘“〈《「『【〔〖〘〚（［｛\u00a0\u2060\u202f\ufeff\u200d\u2011');
const ALWAYS_AFTER = codesOf(
  '\u00ad\u200b\u2010\u2012\u2013\u2014\u2026\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u3000',
);
const OPENING = codesOf('([{<');
const BEFORE_OPENING = codesOf('!"#%&)*+,.:;=>\\]|}~');
const HYPHEN = 45;
const QUESTION_MARK = 63;
const EM_DASH = 0x2014;

const isDigit = (code: number) => code >= 48 && code <= 57;
export const isAlphanumeric = (code: number) => isDigit(code) || ((code | 32) >= 97 && (code | 32) <= 122);

function isIdeographic(code: number): boolean {
  if (code < 0x2e80) return false;
  const isSkinTone = code >= 0x1f3fb && code <= 0x1f3ff;
  return (
    code <= 0xa4cf ||
    (code >= 0xac00 && code <= 0xd7af) ||
    (code >= 0xf900 && code <= 0xfaff) ||
    (code >= 0xff00 && code <= 0xffef) ||
    (code >= 0x1f200 && !isSkinTone)
  );
}

/** Whether a line may break between two characters, neither of which is a space. `earlier` stands before `before`. */
export function breaksBetween(earlier: number, before: number, after: number, wordBreak: string): boolean {
  if (before < 128 && after < 128 && wordBreak !== 'break-all') {
    if (before === HYPHEN) return isDigit(after) ? isAlphanumeric(earlier) : !NEVER_BEFORE.has(after) && after !== 36;
    return before === QUESTION_MARK ? !NEVER_BEFORE.has(after) : OPENING.has(after) && BEFORE_OPENING.has(before);
  }
  if (before === 0x200b) return true;
  if (NEVER_BEFORE.has(after) || NEVER_AFTER.has(before) || (after >= 0x300 && after < 0x370)) return false;
  if (ALWAYS_AFTER.has(after)) return after === EM_DASH && before !== EM_DASH;
  if (wordBreak === 'break-all' || ALWAYS_AFTER.has(before) || before === HYPHEN) return true;
  if (wordBreak === 'keep-all') return NEVER_BEFORE.has(before) && before > 0x3000;
  return isIdeographic(before) || isIdeographic(after);
}

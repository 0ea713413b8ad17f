/** `*` is any run of characters, `?` is one, and a backslash escapes. */
export function matchesWildcard(pattern: string, text: string): boolean {
  const parts = pattern.match(/\\?./gs) ?? [];
  let [part, at, star, starAt] = [0, 0, -1, 0];
  while (at < text.length) {
    if (parts[part] === '*') [star, starAt] = [part++, at];
    else if (parts[part] === '?' || parts[part]?.at(-1) === text[at]) [part, at] = [part + 1, at + 1];
    else if (star < 0) return false;
    else [part, at] = [star + 1, ++starAt];
  }
  return parts.slice(part).every((rest) => rest === '*');
}

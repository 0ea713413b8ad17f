/**
 * Whether a URL fits a pattern. In a string with a `*`, that stands for anything but a slash and `**` for anything,
 * and the whole URL must fit, with or without its query. Any other string is looked for anywhere in the URL.
 */
export function matchesUrl(url: string, pattern: string | RegExp): boolean {
  if (typeof pattern !== 'string') return url.search(pattern) >= 0;
  if (!pattern.includes('*')) return url.includes(pattern);
  const source = pattern.replace(/\*+|[^\w]/g, (part) =>
    part === '*' ? '[^/]*' : part[0] === '*' ? '.*' : `\\${part}`,
  );
  return new RegExp(`^${source}([?#].*)?$`).test(url);
}

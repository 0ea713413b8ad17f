import { lookup } from 'node:dns/promises';
import { matchesWildcard } from '@lb/net';

/** A resolver that follows Chrome's `--host-resolver-rules`. `refuse` hears of each rule that it leaves out. */
export function resolverOf(rules: string, refuse: (rule: string) => void): (host: string) => Promise<string[]> {
  const excluded: string[] = [];
  const mapped: [pattern: string, host: string][] = [];
  for (const rule of rules.replace(/^"|"$/g, '').split(',')) {
    const [verb, pattern = ':', host = ''] = rule.trim().toLowerCase().split(/\s+/);
    if (verb === 'exclude') excluded.push(pattern);
    else if (verb === 'map' && !pattern.includes(':') && /^([^:]+|\[.+])$/.test(host)) mapped.push([pattern, host]);
    else if (verb) refuse(rule.trim());
  }
  return async (name) => {
    const isExcluded = excluded.some((pattern) => matchesWildcard(pattern, name));
    const host = (!isExcluded && mapped.find(([pattern]) => matchesWildcard(pattern, name))?.[1]) || name;
    if (/^[~^]notfound$/.test(host))
      throw Object.assign(new Error(`${name} is mapped to nothing`), { code: 'ENOTFOUND' });
    return (await lookup(host.replace(/^\[|]$/g, ''), { all: true })).map(({ address }) => address);
  };
}

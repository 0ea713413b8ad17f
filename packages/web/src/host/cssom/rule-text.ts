import { DeclarationBlock, parseSelector, type Rule, serializeMedia, serializeSelector } from '@lb/css';

const URL_OR_STRING = /^(?:url\(\s*(["']?)(.*?)\1\s*\)|(["'])(.*?)\3)\s*/is;

/** What a rule's prelude says, as the attributes of its interface. `text` is the whole of it, serialized. */
export interface Prelude {
  readonly text: string;
  readonly url?: string;
  readonly prefix?: string;
  readonly media?: string;
  readonly layer?: string | null;
  readonly supports?: string | null;
}

function takeUrl(text: string): [url: string, rest: string] {
  const match = URL_OR_STRING.exec(text);
  return [(match?.[2] ?? match?.[4] ?? '').replace(/\\(.)/g, '$1'), text.slice(match?.[0].length ?? 0)];
}

function importPrelude(prelude: string): Prelude {
  const [url, rest] = takeUrl(prelude);
  const [, layer, name = '', supports, query] =
    /^(layer\b(?:\((.*?)\))?)?\s*(?:supports\(((?:[^()]|\([^()]*\))*)\))?(.*)/is.exec(rest) as string[];
  const media = serializeMedia(query);
  const parts = [`url(${JSON.stringify(url)})`, layer, supports && `supports(${supports})`, media];
  return { text: parts.filter(Boolean).join(' '), url, media, layer: layer ? name : null, supports: supports ?? null };
}

export function keyText(prelude: string): string {
  const keys = prelude.toLowerCase().split(',');
  return keys.map((key) => `${{ from: 0, to: 100 }[key.trim()] ?? Number.parseFloat(key)}%`).join(', ');
}

export function preludeOf({ kind, prelude }: Rule, isKeyframe: boolean): Prelude {
  if (kind === '@import') return importPrelude(prelude);
  if (kind === '@media') return { text: serializeMedia(prelude) };
  if (kind === '@page') return { text: prelude.replace(/:\w+/g, (pseudo) => pseudo.toLowerCase()) };
  if (kind === '@namespace') {
    const prefix = URL_OR_STRING.test(prelude) ? '' : prelude.split(/\s/)[0];
    const [url] = takeUrl(prelude.slice(prefix.length).trim());
    return { text: `${prefix} url(${JSON.stringify(url)})`.trim(), prefix, url };
  }
  if (isKeyframe) return { text: keyText(prelude) };
  const selector = kind === 'style' && parseSelector(prelude);
  return { text: selector ? serializeSelector(selector) : prelude };
}

/** Descriptors are not properties, so they are only tidied. */
function declarationsOf({ kind, declarations }: Rule): string {
  if (kind === 'style' || kind === 'declarations' || kind === '@page')
    return DeclarationBlock.parse(declarations).toString();
  const descriptors = declarations.match(/(?:"[^"]*"|'[^']*'|\([^)]*\)|[^;])+/g) ?? [];
  const named = descriptors.filter((text) => text.includes(':'));
  return named.map((text) => `${text.trim().replace(/\s*:\s*/, ': ')};`).join(' ');
}

/** https://drafts.csswg.org/cssom/#serialize-a-css-rule, with Chromium's white space. */
export function ruleText(rule: Rule, isKeyframe = false): string {
  const { kind, rules } = rule;
  const declarations = declarationsOf(rule);
  if (kind === 'declarations') return declarations;
  const head = [kind === 'style' ? '' : kind, preludeOf(rule, isKeyframe).text].filter(Boolean).join(' ');
  if (!rules) return `${head};`;
  const isKeyframes = kind.endsWith('keyframes');
  const isGroup = isKeyframes || /^@(media|supports|layer|container|scope|starting-style)$/.test(kind);
  if (!isGroup && rules.length === 0) return `${head} { ${declarations && `${declarations} `}}`;
  const lines = [declarations, ...rules.map((child) => ruleText(child, isKeyframes))].filter(Boolean);
  return `${head} {${isKeyframes ? ' ' : ''}${lines.map((line) => `\n  ${line}`).join('')}\n}`;
}

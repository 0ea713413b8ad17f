// Plain rules and declarations are read by one pattern each. A long sheet turns that on, and a comment turns it off.
import { DeclarationBlock, Sheet } from '@lb/css';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const piecesOf = (list, maxLength) =>
  fc.array(fc.constantFrom(...list.split('|')), { maxLength, size: 'max' }).map((parts) => parts.join(''));

const block = piecesOf(
  `color:red;|top: 1px |;|--x:|width:calc((1px + 2%) / 2)|!important|! important|content:"|'|"|(|)|[|]|url(|a/b|/*|*/|\\|\n| |@x|:|--y:a b;|{|}`,
  6,
);
const selector = piecesOf(`a|.b|.b|#c| |>|,|[d]|[e="f"]|:not(.g)|\\:|(|)|"|;|/**/|@media all{|}`, 3);

const show = (rules) =>
  rules.map(({ kind, prelude, declarations, rules }) => [
    kind,
    prelude,
    String(DeclarationBlock.parse(declarations)),
    rules && show(rules),
  ]);

test('a long sheet has the rules that a short one has', () => {
  const padding = `/*${' '.repeat(10_000)}*/`;
  const property = fc.property(fc.array(fc.tuple(selector, block), { maxLength: 4 }), (rules) => {
    const text = rules.map(([prelude, declarations]) => `${prelude}{${declarations}}`).join('');
    expect(show(new Sheet(padding + text).rules)).toEqual(show(new Sheet(text).rules));
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 2000) });
});

test('a comment before declarations changes none of them', () => {
  const property = fc.property(block, (text) => {
    expect(String(DeclarationBlock.parse(text))).toBe(String(DeclarationBlock.parse(`/**/${text}`)));
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 2000) });
});

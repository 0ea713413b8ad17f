import { expect, test } from 'vitest';
import { inPage } from './site.js';

test('Intl and the locale methods answer as the host does', async () => {
  const run = () => {
    const date = new Date(Date.UTC(2024, 1, 29, 13, 5));
    const { format } = Intl.NumberFormat('de-DE', { style: 'currency', currency: 'EUR' });
    return [
      [1234.5, -0, Number.NaN, 10n ** 20n].map((value) => format(value)),
      date.toLocaleDateString('fr', { dateStyle: 'full', timeZone: 'UTC' }),
      date.toLocaleDateString('en-GB', { timeZone: 'Asia/Tokyo' }),
      date.toLocaleTimeString('de', { timeZone: 'Europe/Berlin' }),
      new Intl.DateTimeFormat('en', { month: 'long', timeZone: 'UTC' }).formatToParts(date),
      ['z', 'ä', 'a10', 'a2'].sort((a, b) => a.localeCompare(b, 'sv', { numeric: true })),
      new Intl.PluralRules('en', { type: 'ordinal' }).select(22),
      new Intl.RelativeTimeFormat('es', { numeric: 'auto' }).format(-1, 'day'),
      new Intl.ListFormat('en').format(new Set('abc')),
      new Intl.DisplayNames('en', { type: 'region' }).of('JP'),
      Array.from(new Intl.Segmenter().segment('👩‍👩‍👧a'), ({ segment }) => segment),
      new Intl.Locale('zh-TW').maximize().script,
      'i'.toLocaleUpperCase('tr'),
      [1000, null].toLocaleString('de'),
    ];
  };
  expect(await inPage(run)).toEqual(run());
});

test('the default locale is en-US, and a bad one throws', async () => {
  const run = () => {
    try {
      return new Intl.Collator('not a locale');
    } catch (error) {
      return [(1234.5).toLocaleString(), Intl.DateTimeFormat().resolvedOptions().locale, error instanceof RangeError];
    }
  };
  expect(await inPage(run)).toEqual(['1,234.5', 'en-US', true]);
});

test('durations are formatted', async () => {
  const run = () =>
    ['long', 'digital'].map((style) => new Intl.DurationFormat('en', { style }).format({ hours: 1, minutes: 5 }));
  expect(await inPage(run)).toEqual(['1 hour, 5 minutes', '1:05:00']);
});

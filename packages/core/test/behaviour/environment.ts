import { expect, test } from 'vitest';

export function environment({ open }) {
  test('the locale and time zone reach Date, Intl, navigator and requests', async () => {
    const { page } = await open('', {}, { locale: 'de-DE', timeZone: 'America/New_York' });
    const seen = await page.evaluate(async () => [
      navigator.languages,
      (1234.5).toLocaleString(),
      new Date(Date.UTC(2024, 6, 1, 12)).toLocaleString(),
      [new Date(2024, 0, 1).getTimezoneOffset(), new Date(2024, 6, 1).toISOString()],
      Intl.DateTimeFormat().resolvedOptions().timeZone,
      (await (await fetch('/echo')).json()).headers['accept-language'],
    ]);
    expect(seen).toEqual([
      ['de-DE', 'de'],
      '1.234,5',
      '1.7.2024, 08:00:00',
      [300, '2024-07-01T04:00:00.000Z'],
      'America/New_York',
      'de-DE,de;q=0.9',
    ]);
  });

  test('a device gives its screen, touch and headers, and a page without a viewport tag is zoomed out', async () => {
    const routes = { '/fit': '<!doctype html><meta name=viewport content="width=device-width">' };
    const { page, origin } = await open('', routes, { device: 'pixel 7', colorScheme: 'dark' });
    expect(await page.evaluate('document.documentElement.clientWidth')).toBe(980);
    await page.goto(`${origin}/fit`);
    const seen = await page.evaluate(async () => {
      const { headers } = await (await fetch('/echo')).json();
      const matches = matchMedia(
        '(pointer: coarse) and (min-resolution: 2dppx) and (prefers-color-scheme: dark)',
      ).matches;
      return [
        innerWidth,
        devicePixelRatio,
        navigator.maxTouchPoints,
        'ontouchstart' in window,
        matches,
        headers['sec-ch-ua-platform'],
        headers['user-agent'],
      ];
    });
    expect(seen).toEqual([412, 2.625, 5, true, true, '"Android"', expect.stringContaining('Android')]);
  });

  test('service workers can be turned off', async () => {
    const has = async (options) => (await open('', {}, options)).page.evaluate('"serviceWorker" in navigator');
    expect([await has({}), await has({ serviceWorkers: false })]).toEqual([true, false]);
  });

  test('a position is given where it is permitted', async () => {
    const { page } = await open(
      '',
      {},
      { geolocation: { latitude: 52.5, longitude: 13.4 }, permissions: { geolocation: 'granted' } },
    );
    expect(
      await page.evaluate(
        'new Promise((resolve) => navigator.geolocation.getCurrentPosition(({ coords }) => resolve(coords.latitude)))',
      ),
    ).toBe(52.5);
  });

  test('a waiting page is followed through, and a block or CAPTCHA page is reported', async () => {
    const refusing = (status, body) => (_, response) =>
      response.writeHead(status, { 'content-type': 'text/html' }).end(body);
    const { page, origin } = await open(
      'Checking your browser<script>setTimeout(() => location = "/shop", 3000)</script>',
      {
        '/shop': '<h1>Lamps</h1>',
        '/blocked': refusing(403, '<h1>Sorry, you have been blocked</h1>'),
        '/captcha': '<p>Please verify you are human<div class=g-recaptcha></div>',
        '/join': '<form><input name=email><div class=g-recaptcha></div><button>Join</button></form>',
        '/missing': refusing(404, 'No such lamp'),
      },
    );
    expect(page.url()).toBe(`${origin}/shop`);
    const codes = [];
    for (const path of ['blocked', 'captcha', 'join', 'missing'])
      codes.push((await page.goto(`${origin}/${path}`)).blocked?.code);
    expect(codes).toEqual(['BLOCKED', 'CAPTCHA', undefined, undefined]);
  });
}

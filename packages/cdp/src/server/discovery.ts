import type { IncomingMessage } from 'node:http';
import type { Browser } from '../browser/browser.js';
import type { Target } from '../browser/target.js';
import { protocolJson } from '../protocol/schema.js';
import { Refusal } from './guard.js';

const pretty = (value: unknown) => JSON.stringify(value, null, 2);

/** The body for one of Chrome's HTTP endpoints. */
export async function answerDiscovery(browser: Browser, { method }: IncomingMessage, url: URL, token?: string) {
  const socketUrl = (kind: string, id: string) =>
    `ws://${url.host}/devtools/${kind}/${id}${token ? `?token=${encodeURIComponent(token)}` : ''}`;
  const describe = ({ id, type, title, url: address }: Target) => ({
    description: '',
    id,
    title,
    type,
    url: address,
    webSocketDebuggerUrl: socketUrl('page', id),
  });
  const [, root, command = 'list', id] = url.pathname.replace(/\/$/, '').split('/');
  switch (root === 'json' && command) {
    case 'version': {
      const { product, protocolVersion, userAgent, engine } = browser.version;
      const webSocketDebuggerUrl = socketUrl('browser', browser.target.id);
      return pretty({
        Browser: product,
        'Protocol-Version': protocolVersion,
        'User-Agent': userAgent,
        // ChromeDriver refuses a browser that names no revision of Blink, of which lb has none.
        'WebKit-Version': '537.36 (@0000000)',
        Engine: engine,
        webSocketDebuggerUrl,
      });
    }
    case 'list':
      return pretty(
        [...browser.targets.values()]
          .filter(({ type }) => type !== 'tab')
          .reverse()
          .map(describe),
      );
    case 'protocol':
      return protocolJson();
    case 'new': {
      if (method !== 'PUT') throw new Refusal(405, '/json/new takes only PUT');
      const written = url.search.slice(1).replace(/(^|&)token=[^&]*$/, '');
      const address = URL.parse(written) ?? URL.parse(new URLSearchParams(`a=${written}`).get('a') as string);
      return pretty(describe(browser.openPage(browser.defaultContext, address?.href ?? 'about:blank')));
    }
    case 'activate':
    case 'close': {
      const target = browser.targets.get(id);
      if (!target) throw new Refusal(404, `No such target id: ${id}`);
      if (command === 'activate') return 'Target activated';
      await target.close();
      return 'Target is closing';
    }
    default:
      throw new Refusal(404, `Unknown endpoint ${url.pathname}; /json/version names the WebSocket to connect to`);
  }
}

import { NetError } from '../errors.js';
import { isLoopback } from '../sites.js';

function parseProxy(text: string): string {
  const url = URL.parse(text.includes('://') ? text : `http://${text}`);
  if (url && /^(https?|socks5?):$/.test(url.protocol) && url.hostname) return url.href;
  throw new NetError('BAD_PROXY', `the proxy '${text.replace(/[^/]*@/, '')}' is not an http, https or socks5 URL`);
}

function isExempt(url: URL, list: string): boolean {
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  return (list.toLowerCase().match(/[^,\s]+/g) ?? []).some((entry) => {
    const [, domain, wantedPort = port] = /^\*?\.?(.*?)(?::(\d+))?$/.exec(entry) as RegExpExecArray;
    return entry === '*' || (wantedPort === port && `.${url.hostname}`.endsWith(`.${domain}`));
  });
}

/** Chooses each URL's proxy: the given one, or else by the usual variables, which never apply to loopback. */
export function proxyChooser(given: string | undefined, env: NodeJS.ProcessEnv): (url: URL) => string {
  if (given !== undefined) {
    const proxy = parseProxy(given);
    return () => proxy;
  }
  const variable = (name: string) => env[name] || env[name.toUpperCase()];
  return (url) => {
    const proxy = variable(`${url.protocol.slice(0, -1)}_proxy`) || variable('all_proxy');
    return proxy && !isLoopback(url.hostname) && !isExempt(url, variable('no_proxy') ?? '') ? parseProxy(proxy) : '';
  };
}

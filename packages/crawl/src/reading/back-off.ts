import { headerValue, type Transport } from '@lb/net';

const REMEMBERED = 10_000;

/** Notes each server's `Retry-After`, which a page does not show. */
export class BackOff {
  private readonly until = new Map<string, number>();

  watch(transport: Transport): Transport {
    return {
      ...transport,
      send: async (request, signal) => {
        const response = await transport.send(request, signal);
        const asked = response.status >= 400 && headerValue(response.headers, 'retry-after');
        const time = asked && (/^\d+$/.test(asked) ? Date.now() + 1000 * Number(asked) : Date.parse(asked));
        if (time) this.until.set(new URL(request.url).host, time);
        if (this.until.size > REMEMBERED) this.until.delete(this.until.keys().next().value as string);
        return response;
      },
    };
  }

  /** How much longer a host has asked to be left alone. */
  msOf(host: string): number {
    return Math.max(0, (this.until.get(host) ?? 0) - Date.now());
  }
}

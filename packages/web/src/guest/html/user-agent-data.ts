// https://wicg.github.io/ua-client-hints/#interface
import type { UserAgentData } from '@lb/net';
import { Impl } from '../bindings/impl.js';
import { host } from '../host.js';

const read = (): UserAgentData => JSON.parse(host.userAgentData());

export class NavigatorUADataImpl extends Impl {
  get brands(): UserAgentData['brands'] {
    return Object.freeze(read().brands);
  }

  get mobile(): boolean {
    return read().mobile;
  }

  get platform(): string {
    return read().platform;
  }

  async getHighEntropyValues(hints: string[]): Promise<object> {
    const wanted = [...hints, 'brands', 'mobile', 'platform'];
    const entries = Object.entries(read()).filter(([name]) => wanted.includes(name));
    return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  toJSON(): object {
    const { brands, mobile, platform } = read();
    return { brands, mobile, platform };
  }
}

/** @idl Navigator WorkerNavigator */
export class NavigatorUA extends Impl {
  get userAgentData(): NavigatorUADataImpl {
    return new NavigatorUADataImpl();
  }
}

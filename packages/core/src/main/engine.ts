import { availableParallelism } from 'node:os';
import { liveTransport } from '@lb/net';
import type { Engine } from '../engine/engine.js';
import { LbError } from '../errors.js';
import { checkRange, type LaunchOptions } from '../options.js';
import { loadPlugin, resolvePlugin } from '../plugin.js';
import { Deck } from '../recording/deck.js';
import { checkRules } from '../rules.js';
import { Pool } from './pool.js';
import { Profile } from './profile.js';

/** lb's own engine: pages in worker threads, and the network on this one. */
export async function startOwnEngine(options: LaunchOptions): Promise<Engine> {
  if (![undefined, 'quickjs', 'v8'].includes(options.engine as string)) {
    throw new LbError('BAD_OPTION', `there is no engine '${options.engine}', only quickjs and v8`);
  }
  const urls = (options.plugins ?? []).map(resolvePlugin);
  const plugins = await Promise.all(urls.map(loadPlugin));
  for (const { rules = [] } of plugins) checkRules(rules);
  checkRange('workers', options.workers, 1);
  const deck = await Deck.open(options);
  const base = deck?.har?.transport ?? options.transport ?? liveTransport({ proxy: options.proxy });
  const transport = plugins.reduce((inner, plugin) => plugin.transport?.(inner) ?? inner, base);
  const pool = new Pool(options.workers ?? availableParallelism(), { ...options, plugins: urls });
  return {
    name: 'lb',
    newContext: (contextOptions) => new Profile(contextOptions, { pool, transport, plugins, deck }),
    async close() {
      await Promise.all([pool.close(), transport.close?.(), deck?.close()]);
    },
  };
}

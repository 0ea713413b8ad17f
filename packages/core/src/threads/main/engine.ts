import type { Engine, LaunchOptions } from '../../engine/engine.js';
import { Deck } from '../../history/deck.js';
import { checkRange } from '../../model/options.js';
import { Pool } from './pool.js';
import { Profile } from './profile.js';
import { startServices } from './services.js';
import { checkEngine } from './thread.js';

/** lb's own engine: pages in worker threads, and the network on this one. */
export async function startOwnEngine(options: LaunchOptions): Promise<Engine> {
  checkEngine(options);
  checkRange('workers', options.workers, 1);
  const deck = await Deck.open(options);
  const { transport, plugins, pluginUrls } = await startServices(options, deck?.har?.transport);
  const pool = new Pool(options.workers, { ...options, plugins: pluginUrls });
  return {
    name: 'lb',
    newContext: (contextOptions) => new Profile(contextOptions, { pool, transport, plugins, deck }),
    saveRecording: deck && (() => deck.save()),
    async close() {
      await Promise.all([pool.close(), transport.close?.(), deck?.save()]);
    },
  };
}

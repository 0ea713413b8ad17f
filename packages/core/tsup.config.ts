import { library } from '../../tsup.base.ts';

export default {
  ...library,
  external: ['#import-module'],
  entry: {
    index: 'src/index.ts',
    engine: 'src/engine/index.ts',
    puppeteer: 'src/puppeteer/index.ts',
    worker: 'src/threads/worker/entry.ts',
    relay: 'src/threads/relay.ts',
    'import-module': 'src/pipeline/import-module.ts',
    'v8-flags': 'src/threads/main/v8-flags.ts',
    live: 'src/live.ts',
    'live-worker': 'src/live-worker.ts',
  },
};

import { library } from '../../tsup.base.ts';

export default {
  ...library,
  entry: {
    index: 'src/index.ts',
    engine: 'src/engine/index.ts',
    puppeteer: 'src/puppeteer.ts',
    worker: 'src/worker.ts',
    relay: 'src/relay.ts',
    live: 'src/live/index.ts',
    'live-worker': 'src/live/worker.ts',
  },
};

import { library } from '../../tsup.base.ts';
export default { ...library, entry: { index: 'src/index.ts', 'cdp-worker': 'src/agent/worker.ts' } };

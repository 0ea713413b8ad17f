import { library } from '../../tsup.base.ts';

export default { ...library, external: ['#import-module'], entry: ['src/index.ts', 'src/import-module.ts'] };

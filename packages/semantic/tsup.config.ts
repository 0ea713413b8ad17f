import { library } from '../../tsup.base.ts';

export default { ...library, entry: { index: 'src/index.ts', article: 'src/article/index.ts' } };

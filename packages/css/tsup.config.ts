import { library } from '../../tsup.base.ts';

export default { ...library, entry: ['src/index.ts', 'src/selectors/index.ts', 'src/values/matrix.ts'] };

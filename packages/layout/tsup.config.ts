import { library } from '../../tsup.base.ts';

export default { ...library, entry: ['src/index.ts', 'src/boxes.ts', 'src/visibility.ts', 'src/flex/yoga.ts'] };

import { library } from '../../tsup.base.ts';

export default {
  ...library,
  entry: {
    index: 'src/index.ts',
    'warning-log': 'src/host/warning-log.ts',
    libraries: 'src/host/generated/libraries.ts',
  },
};

import { describeBehaviour } from './behaviour/suite.js';

describeBehaviour({ workers: 1 });

import { chromium } from '@lb/chromium';
import { describeBehaviour } from '../../core/test/behaviour/suite.js';

describeBehaviour({ engine: chromium() });

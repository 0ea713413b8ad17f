import { Sheet } from '@lb/css';
import { Dom, NameTable } from '@lb/dom';
import { Timeline } from '../animations/timeline.js';
import { Guest } from '../bridge/guest.js';
import { Random } from '../crypto/random.js';
import { LiveRanges } from '../dom/live-ranges.js';
import { MutationObservers } from '../dom/mutation-observers.js';
import { SlotChanges } from '../dom/slot-changes.js';
import { CustomElements } from '../html/custom-elements.js';
import { ElementSteps } from '../html/element-steps.js';
import { NamedProperties } from '../html/named-properties.js';
import { Images } from '../loading/images.js';
import { Sources } from '../loading/sources.js';
import { Pacing } from '../network/pacing.js';
import { Requests } from '../network/requests.js';
import { Page } from '../page.js';
import { Tab } from '../tab.js';
import { EventLoop } from '../time/event-loop.js';
import { TimerHeap } from '../time/timer-heap.js';
import { VirtualClock } from '../time/virtual-clock.js';
import { WarningLog } from '../warning-log.js';
import type { Class } from './graph.js';

/** Every class whose instances are part of a tab's data. Their fields may hold no function and no weak collection. */
export const dataClasses = (): Class[] => [
  Tab,
  Page,
  Guest,
  Dom,
  NameTable,
  Sheet,
  EventLoop,
  TimerHeap,
  VirtualClock,
  WarningLog,
  Requests,
  Pacing,
  Random,
  LiveRanges,
  MutationObservers,
  SlotChanges,
  CustomElements,
  ElementSteps,
  NamedProperties,
  Images,
  Sources,
  Timeline,
];

// https://drafts.csswg.org/web-animations-1/#core-animation-effect-model
import { ease } from '@lb/css';
import { activeDurationOf, type Progress, type Timing } from '../../bridge/animations.js';

export function progressOf(timing: Timing, time: number, isBackward: boolean): Progress {
  const { delay, duration, iterationStart, direction, fill, easing } = timing;
  const [active, iterations] = [activeDurationOf(timing), timing.iterations ?? Infinity];
  const isBefore = time < delay || (isBackward && time === delay);
  const isAfter = !isBefore && (time > delay + active || (!isBackward && time === delay + active));
  if (fill !== 'both' && ((isBefore && fill !== 'backwards') || (isAfter && fill !== 'forwards')))
    return { progress: null, currentIteration: null };
  const overall = iterationStart + (isBefore ? 0 : isAfter ? iterations : (time - delay) / duration || 0);
  const isAtEnd = !isBefore && overall % 1 === 0 && overall === iterationStart + iterations && iterations > 0;
  const currentIteration = Math.floor(overall) - Number(isAtEnd);
  const simple = overall - currentIteration || 0;
  const isReversed =
    direction.endsWith('reverse') !== (direction.startsWith('alternate') && currentIteration % 2 === 1);
  return {
    progress: ease(easing, isReversed ? 1 - simple : simple, isReversed ? isAfter : isBefore),
    currentIteration,
  };
}

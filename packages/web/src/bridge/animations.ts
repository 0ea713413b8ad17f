import type { Keyframe } from '@lb/css';
import type { NodeId } from '@lb/dom';

/** Times are in milliseconds. `iterations` is null for no end, which JSON can carry. */
export interface Timing {
  readonly delay: number;
  readonly endDelay: number;
  readonly duration: number;
  readonly iterations: number | null;
  readonly iterationStart: number;
  readonly direction: string;
  readonly fill: string;
  readonly easing: string;
}

/** An animation as the host samples it. Those that style has begun have negative ids. */
export interface Played {
  readonly id: number;
  readonly element: NodeId;
  readonly kind: 'transition' | 'animation' | 'script';
  /** Of the property or the keyframes. */
  readonly name: string;
  readonly keyframes: readonly Keyframe[];
  readonly timing: Timing;
  readonly state: 'running' | 'paused' | 'finished' | 'idle';
  /** Its current time, as of when this was written. */
  readonly time: number;
  readonly rate: number;
}

export interface Progress {
  /** Null while it has no effect. */
  readonly progress: number | null;
  readonly currentIteration: number | null;
}

export const activeDurationOf = ({ duration, iterations }: Timing): number => duration * (iterations ?? Infinity) || 0;

export const endTimeOf = (timing: Timing): number =>
  Math.max(0, timing.delay + activeDurationOf(timing) + timing.endDelay);

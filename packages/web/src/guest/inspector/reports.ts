// What a page's scripts log and throw, told to an inspector if there is one.
import type { InspectionNote } from '../../bridge/inspection.js';
import type { World } from '../bindings/world.js';
import { host } from '../host.js';
import { release } from './handles.js';
import { nameOfWorld } from './isolated-world.js';
import { present, presentThrown, stackTraceOf } from './present.js';

/** How many logged values stay within reach. */
const KEPT = 1000;
const HOW = { owner: 'console', group: 'console', preview: true };
const kept: string[] = [];

export const tell = (note: InspectionNote): void => host.inspection(JSON.stringify(note));

function keep({ objectId }: { objectId?: string }): void {
  if (objectId && kept.push(objectId) > KEPT) release(kept.shift() as string);
}

export function reportConsole(world: World, type: (InspectionNote & { kind: 'console' })['type'], data: unknown[]) {
  const stackTrace = stackTraceOf(new world.builtIns.Error().stack ?? '');
  const args = data.map((value) => present(value, world, HOW));
  args.forEach(keep);
  tell({ kind: 'console', context: nameOfWorld(world), type, args, stackTrace });
}

export function reportThrown(world: World, thrown: unknown, text: string): void {
  if (!host.isInspected()) return;
  const details = presentThrown(thrown, text, world, HOW);
  keep(details.exception);
  tell({ kind: 'exception', context: nameOfWorld(world), details });
}

export const currentStack = (): string => JSON.stringify(stackTraceOf(new Error().stack ?? ''));

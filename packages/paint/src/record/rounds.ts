import { PaintError } from '../limits.js';
import type { PaintSource } from '../scene.js';
import { type Context, Recording } from './context.js';

/** A file may move others into the picture, or name more. */
const MOST_ROUNDS = 4;

/** Records a page, loads what the recording missed, and records it again. */
export async function recordWhole<T>(
  source: PaintSource,
  { scale, print }: Pick<Recording, 'scale' | 'print'>,
  record: (context: Context) => T,
) {
  for (let round = 1; ; round++) {
    const pass = source.read((scene) => {
      if (!scene.layoutOf(scene.document).boxes)
        throw new PaintError('NO_GEOMETRY', "a picture needs the boxes of lb's own layout, which is off");
      const recording = new Recording(scene, scale, print);
      const context = recording.contextOf(scene.document);
      context.fonts.apply();
      return { recording, recorded: record(context) };
    });
    const { wanted, lacks } = pass.recording;
    if (round === MOST_ROUNDS || wanted.size === 0 || !source.load) {
      for (const { url } of wanted.values()) lacks.add(`${url.slice(0, 200)}, which did not come in time`);
      return pass;
    }
    await source.load([...wanted.values()]);
  }
}

import type { NodeId } from '@lb/dom';
import type { Child } from '../boxes/box.js';
import { containsPoint } from '../geometry/rects.js';
import type { Rect } from '../layout.js';

/** The height of the strips of the page by which boxes are looked up. */
const STRIP = 256;
/** A box that spans more strips than this is kept in one list that is always searched. */
const MOST_STRIPS = 16;

/** A box or text that the pointer can hit. */
export interface Target {
  readonly child: Child;
  readonly element: NodeId;
  /** Its place in the paint order. */
  readonly rank: number;
  readonly bounds: Rect;
  /** It does not scroll with the page. */
  readonly pinned: boolean;
}

export class TargetIndex {
  private readonly strips = new Map<number, Target[]>();
  private readonly tall: Target[] = [];

  add(target: Target): void {
    const { y, height } = target.bounds;
    const [first, last] = [Math.floor(y / STRIP), Math.floor((y + height) / STRIP)];
    if (last - first > MOST_STRIPS || !Number.isSafeInteger(last)) this.tall.push(target);
    else
      for (let strip = first; strip <= last; strip++)
        this.strips
          .set(strip, this.strips.get(strip) ?? [])
          .get(strip)
          ?.push(target);
  }

  /** Those whose bounds hold a point, in no order. */
  at(x: number, y: number): Target[] {
    const holds = ({ bounds }: Target) => containsPoint(bounds, x, y);
    return [...(this.strips.get(Math.floor(y / STRIP))?.filter(holds) ?? []), ...this.tall.filter(holds)];
  }
}

import { Box, Flag } from '../boxes/box.js';
import { flowOf } from '../inline/run.js';
import { edgesOf } from '../sizing/edges.js';
import { join, type Strut, withoutDefaults } from './strut.js';

const isZero = (size: Box['style']['height']) =>
  size === 0 || (typeof size === 'object' && size.px === 0 && size.percent === 0);

/**
 * The margins that collapse at the top of a block. Finding them from the tree, before the block is laid out, tells
 * where it stands among floats, so that nothing has to be laid out twice. Also sets `CollapsesThrough`.
 */
export function leadOf(box: Box, basisWidth: number): Strut {
  if (box.lead !== null && !box.is(Flag.LeadVaries)) return box.lead;
  const { style } = box;
  const edges = edgesOf(box, basisWidth);
  let lead = edges.topStrut;
  let varies = box.traits.hasPercentEdges;
  let through = !box.is(Flag.Independent) && edges.top === 0;
  let hasFloats = false;
  const width = typeof style.width === 'number' ? style.width : basisWidth - edges.horizontal - edges.marginsAcross;
  for (let i = 0, flow = through ? flowOf(box) : []; through && i < flow.length; i++) {
    const item = flow[i];
    if (!(item instanceof Box)) {
      through = item.isPhantom;
      hasFloats ||= item.hasFloats;
    } else if (item.traits.floating) hasFloats = true;
    else if (item.traits.outOfFlow) continue;
    else if (hasFloats && item.style.clear !== 'none') through = false;
    else {
      let inner = leadOf(item, width);
      through = item.is(Flag.CollapsesThrough);
      if (through) inner = join(inner, edgesOf(item, width).bottomStrut);
      lead = join(lead, box.is(Flag.Quirky) ? withoutDefaults(inner) : inner);
      varies ||= item.is(Flag.LeadVaries);
      hasFloats ||= item.is(Flag.LeadsWithFloats);
    }
  }
  const mayBeFlat =
    (typeof style.height !== 'number' || style.height === 0) &&
    (typeof style.minHeight === 'string' || isZero(style.minHeight));
  box.set(
    Flag.CollapsesThrough,
    through && mayBeFlat && edges.bottom === 0 && style.aspectRatio.ratio === 0 && !box.is(Flag.Marked),
  );
  box.set(Flag.LeadsWithFloats, hasFloats);
  box.set(Flag.LeadVaries, varies);
  box.lead = lead;
  return lead;
}

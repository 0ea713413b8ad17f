// The attributes of SVG's elements, which its IDL names and types but does not mark as reflecting.

const UNITS = 'userSpaceOnUse objectBoundingBox';
/** The keywords in the order of their numbers from 1, and the one that holds by default. */
const ENUMERATIONS = {
  clipPathUnits: [UNITS, 1],
  filterUnits: [UNITS, 2],
  gradientUnits: [UNITS, 2],
  maskContentUnits: [UNITS, 1],
  maskUnits: [UNITS, 2],
  patternContentUnits: [UNITS, 1],
  patternUnits: [UNITS, 2],
  primitiveUnits: [UNITS, 1],
  markerUnits: ['userSpaceOnUse strokeWidth', 2],
  lengthAdjust: ['spacing spacingAndGlyphs', 1],
  spreadMethod: ['pad reflect repeat', 1],
  method: ['align stretch', 1],
  spacing: ['auto exact', 2],
  stitchTiles: ['stitch noStitch', 2],
  xChannelSelector: ['R G B A', 4],
  yChannelSelector: ['R G B A', 4],
};

const INITIAL = [
  [/^SVGSVGElement\.(width|height)$|^SVGLinearGradientElement\.x2$|^SVGFE\w+\.(width|height)$/, '100%'],
  [/^SVGRadialGradientElement\.(c[xy]|f[xy]|r)$/, '50%'],
  [/^SVG(Linear|Radial)GradientElement\.([xy]\d|fr)$|^SVGFE\w+\.[xy]$/, '0%'],
  [/^SVG(Filter|Mask)Element\.[xy]$/, '-10%'],
  [/^SVG(Filter|Mask)Element\.(width|height)$/, '120%'],
  [/\.marker(Width|Height)$/, '3'],
];

/** One attribute holds both halves of these. */
const PAIRED = /^(stdDeviation|radius|order|baseFrequency|kernelUnitLength)[XY]$/;
const NAMES = { className: 'class', in1: 'in', animatedPoints: 'points', orientAngle: 'orient' };

/** A `Reflection` for the guest, or undefined. */
export function svgReflectionOf(interfaceName, { name, idlType: { idlType: type } }) {
  if (!/^SVG\w*Element$/.test(interfaceName) || !/^SVG(Animated\w+|PointList|StringList)$/.test(type)) return undefined;
  const [list, usual] = ENUMERATIONS[name] ?? [];
  if (PAIRED.test(name) || (type === 'SVGAnimatedEnumeration' && !list)) return undefined;
  const words = list?.split(' ');
  const initial = words?.[usual - 1] ?? INITIAL.find(([pattern]) => pattern.test(`${interfaceName}.${name}`))?.[1];
  return { kind: 'svg', name: NAMES[name] ?? name, svg: { type, initial, words } };
}

import { bestOf, type Converter, converterFor, fit, optionalConverter } from './convert.js';
import type { Overload } from './spec.js';

export const requiredCount = (overload: Overload): number =>
  overload.filter(({ optional, variadic }) => !optional && !variadic).length;

export function convertersOf(overload: Overload): Converter[] {
  return overload.map((argument) => (argument.optional ? optionalConverter(argument) : converterFor(argument.type)));
}

export function tooFewArguments(what: string, required: number, given: number): TypeError {
  return new TypeError(`${what}: ${required} argument${required > 1 ? 's' : ''} required, but only ${given} present.`);
}

function single(overload: Overload): (args: readonly unknown[]) => unknown[] {
  const converters = convertersOf(overload);
  const fixed = overload.at(-1)?.variadic ? overload.length - 1 : overload.length;
  return (args) => {
    const count = fixed < converters.length && args.length > fixed ? args.length : fixed;
    const converted: unknown[] = [];
    for (let i = 0; i < count; i++) converted[i] = converters[Math.min(i, fixed)](args[i]);
    return converted;
  };
}

/** https://webidl.spec.whatwg.org/#js-overloads, then the conversion of each argument. */
export function argumentConverter(
  what: string,
  overloads: readonly Overload[],
): (args: readonly unknown[]) => unknown[] {
  const converters = overloads.map(single);
  const least = Math.min(...overloads.map(requiredCount));
  const most = Math.max(...overloads.map(({ length }) => length));
  const score = (overload: Overload, args: readonly unknown[]) => {
    const count = Math.min(args.length, most);
    if (count < requiredCount(overload) || (count > overload.length && !overload.at(-1)?.variadic)) return 0;
    const fits = overload
      .slice(0, count)
      .map(({ type, optional }, i) => (optional && args[i] === undefined ? 9 : fit(type, args[i])));
    return fits.includes(0) ? 0 : fits.reduce((sum, each) => sum + each, 1);
  };
  return (args) => {
    if (args.length < least) throw tooFewArguments(what, least, args.length);
    const index = overloads.length === 1 ? 0 : bestOf(overloads.map((overload) => score(overload, args)));
    if (index < 0) throw new TypeError(`${what}: no form of it takes these arguments.`);
    return converters[index](args);
  };
}

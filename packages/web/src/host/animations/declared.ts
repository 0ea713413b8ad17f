// What a style says of its transitions and animations.
import { type ComputedStyle, longhandsNamed, serializeComputed } from '@lb/css';
import type { Timing } from '../../bridge/animations.js';

export interface Declared {
  readonly name: string;
  readonly timing: Timing;
  readonly isPaused: boolean;
  readonly allowsDiscrete: boolean;
}

const known = new WeakMap<ComputedStyle, Record<string, Declared[]>>();

function read(style: ComputedStyle, kind: 'animation' | 'transition'): Declared[] {
  const list = (part: string) => serializeComputed(style, `${kind}-${part}`).match(/(\([^)]*\)|[^,\s]\s*)+/g) ?? [''];
  const [durations, delays] = [list('duration'), list('delay')];
  if (kind === 'transition' && `${durations} ${delays}` === '0s 0s') return [];
  const lists = new Map<string, readonly string[]>();
  return (kind === 'animation' ? style.animationName : list('property')).flatMap((name, index) => {
    const own = (part: string) => {
      const all = lists.get(part) ?? list(part);
      lists.set(part, all);
      return all[index % all.length];
    };
    const [duration, delay] = [durations, delays].map(
      (all) => Math.round(Number.parseFloat(all[index % all.length]) * 1e6) / 1e3 || 0,
    );
    const timing = {
      delay,
      endDelay: 0,
      duration,
      iterations: 1,
      iterationStart: 0,
      direction: 'normal',
      fill: 'backwards',
      easing: own('timing-function'),
    };
    if (kind === 'transition')
      return { name, timing, isPaused: false, allowsDiscrete: own('behavior') === 'allow-discrete' };
    if (own('timeline') !== 'auto') return [];
    const iterations = own('iteration-count') === 'infinite' ? null : Number(own('iteration-count'));
    const isPaused = own('play-state') === 'paused';
    return {
      name,
      timing: { ...timing, iterations, direction: own('direction'), fill: own('fill-mode') },
      isPaused,
      allowsDiscrete: true,
    };
  });
}

type Rules = ComputedStyle['source']['rules'];

/** With one of these, a value may depend on more than its text. */
const IN_CONTEXT = /inherit|revert|(var|env|attr|calc|if)\(|\\/i;
const MOST_KEPT = 500;
const texts = new WeakMap<Rules, string>();
const byText = new Map<string, Declared[]>();

/** The declarations about transitions among matched rules, the strongest last. */
function transitionText(rules: Rules): string {
  const unknown: Rules[] = [];
  let known: Rules | null = rules;
  for (; known && !texts.has(known); known = known.parent) unknown.push(known);
  let text = (known && texts.get(known)) ?? '';
  for (const each of unknown.reverse()) {
    for (const { name, value } of each.declarations?.list ?? [])
      if (/^(all$|(-\w+-)?transition)/i.test(name)) text += `${name}:${value};`;
    texts.set(each, text);
  }
  return text;
}

/** Each change of style asks, and a page has few different answers. */
function transitionsIn(style: ComputedStyle): Declared[] {
  const text = transitionText(style.source.rules);
  if (IN_CONTEXT.test(text)) return read(style, 'transition');
  if (byText.size >= MOST_KEPT) byText.clear();
  const declared = byText.get(text) ?? read(style, 'transition');
  byText.set(text, declared);
  return declared;
}

export function declaredIn(style: ComputedStyle, kind: 'animation' | 'transition'): Declared[] {
  if (kind === 'animation' && style.animationName.length === 0) return [];
  const lists = known.get(style) ?? {};
  known.set(style, lists);
  lists[kind] ??= kind === 'transition' ? transitionsIn(style) : read(style, kind);
  return lists[kind];
}

/** The longhands that one of two styles declares in a rule that the other lacks, or may inherit or take from a variable. */
function mayDiffer(before: ComputedStyle, after: ComputedStyle): Set<string> {
  const [first, second] = [before, after].map(({ source }) => {
    const all = [];
    for (let node = source.rules; node.declarations; node = node.parent ?? node) all.push(node.declarations);
    return all;
  });
  const declarations = [...first, ...second].flatMap((each) =>
    first.includes(each) && second.includes(each) ? each.list.filter(({ value }) => value.includes('var(')) : each.list,
  );
  return new Set(['color', 'visibility', 'font-size', ...declarations.flatMap(({ name }) => longhandsNamed(name))]);
}

/** By longhand, the transitions that a change of style may start. */
export function transitionsBetween(before: ComputedStyle, after: ComputedStyle): Map<string, Declared> {
  const all = new Map<string, Declared>();
  for (const declared of declaredIn(after, 'transition')) {
    for (const name of declared.name === 'all' ? mayDiffer(before, after) : longhandsNamed(declared.name)) {
      if (declared.timing.duration + declared.timing.delay <= 0 || /^(animation|transition)/.test(name))
        all.delete(name);
      else all.set(name, declared);
    }
  }
  return all;
}

// Every command line loads this file, so it imports nothing.
const VERBS = [
  'open',
  'back',
  'snapshot',
  'find',
  'click',
  'fill',
  'select',
  'press',
  'get',
  'wait',
  'evaluate',
  'call',
  'close',
] as const;

export type Verb = (typeof VERBS)[number];

export const isVerb = (word = ''): word is Verb => VERBS.includes(word as Verb);

// Every command line loads this file, so it imports nothing.
const VERBS = [
  'open',
  'back',
  'snapshot',
  'find',
  'click',
  'dblclick',
  'hover',
  'drag',
  'fill',
  'type',
  'select',
  'press',
  'upload',
  'get',
  'wait',
  'evaluate',
  'call',
  'close',
] as const;

export type Verb = (typeof VERBS)[number];

export const isVerb = (word = ''): word is Verb => VERBS.includes(word as Verb);

import fs from 'node:fs';
import path from 'node:path';
import { flag, text, usageError, type ValuesOf } from '@lb/flags';
import { toUrl } from '../addresses.js';
import type { Verb } from './verb-names.js';

export const VERB_FLAGS = {
  depth: text,
  gone: text,
  interactive: { ...flag, short: 'i' },
  json: flag,
  links: text,
  page: text,
  submit: flag,
  text,
  url: text,
} as const;

type Values = ValuesOf<typeof VERB_FLAGS>;
type Call = [tool: string, input: unknown];

function get([what, target, name]: string[], { page, links }: Values): Call {
  if (/^(text|markdown|article)$/.test(what))
    return ['read_text', { target, page, links, markdown: what !== 'text', article: what === 'article' }];
  if (/^(tables|lists|forms|links|headings)$/.test(what)) return ['extract', { kind: what, selector: target, page }];
  return ['get', { what, target, name, page }];
}

/** A file that is not in the command's own folder is looked for in those for uploads. */
const placeOf = (file: string) => (fs.existsSync(file) ? path.resolve(file) : file);

function call([tool, json = '{}']: string[]): Call {
  try {
    return [tool.replace(/^browser_/, ''), JSON.parse(json)];
  } catch (error) {
    throw usageError(`the arguments are not JSON: ${(error as Error).message}`);
  }
}

/** Each verb's arguments, with brackets round those that may be left out, and the call of a tool that it stands for. */
const VERBS: Record<Verb, [usage: string, toCall: (args: string[], values: Values) => Call]> = {
  open: ['URL', ([url]) => ['navigate', { url: toUrl(url) }]],
  back: ['', () => ['navigate_back', {}]],
  snapshot: [
    '[TARGET]',
    ([target], { interactive, depth, page }) => ['snapshot', { target, interactive, depth, page }],
  ],
  find: ['TEXT', ([words], { page }) => ['find', { text: words, page }]],
  click: ['TARGET', ([target]) => ['click', { target }]],
  dblclick: ['TARGET', ([target]) => ['click', { target, doubleClick: true }]],
  hover: ['TARGET', ([target]) => ['hover', { target }]],
  drag: ['TARGET TO', ([target, to]) => ['drag', { target, to }]],
  fill: ['TARGET TEXT', ([target, words], { submit }) => ['type', { target, text: words, submit }]],
  type: ['TEXT', ([words], { submit }) => ['type', { text: words, submit }]],
  select: ['TARGET OPTION...', ([target, ...values]) => ['select_option', { target, values }]],
  press: ['KEY [TARGET]', ([key, target]) => ['press_key', { key, target }]],
  upload: ['TARGET FILE...', ([target, ...files]) => ['file_upload', { target, paths: files.map(placeOf) }]],
  get: ['WHAT [TARGET] [NAME]', get],
  wait: [
    '[CSS|SECONDS]',
    ([what], values) => [
      'wait_for',
      {
        text: values.text,
        textGone: values.gone,
        url: values.url,
        [/^[\d.]+$/.test(what) ? 'time' : 'selector']: what,
      },
    ],
  ],
  evaluate: ['JS', ([source]) => ['evaluate', { function: source }]],
  call: ['TOOL [JSON]', call],
  close: ['', () => ['close', {}]],
};

export function callOf([verb, ...args]: string[], values: Values): Call {
  const [usage, toCall] = VERBS[verb as Verb];
  const words = usage.split(' ').filter(Boolean);
  const isTooMany = args.length > words.length && !usage.endsWith('...');
  if (isTooMany || args.length < words.filter((word) => !word.startsWith('[')).length)
    throw usageError(`usage: lb ${verb} ${usage}`);
  const [tool, input] = toCall(args, values);
  return [`browser_${tool}`, input];
}

import type { NodeId } from '@lb/dom';
import { nameOf } from '../aria/name.js';
import { roleOf } from '../aria/role.js';
import { refusal } from '../errors.js';
import { Reader } from '../reader.js';
import type { PageSource, ViewOptions } from '../source.js';
import { semanticTree } from '../tree/build.js';
import { allNodes, flatText } from '../tree/node.js';
import { type FormInfo, readForm } from './forms.js';
import { readTable, type TableData } from './tables.js';
import { gather, lineOf, nearest } from './walk.js';

export interface ListData {
  name: string;
  ordered: boolean;
  /** A list inside an item is a list of its own, and no part of the item's text. */
  items: string[];
}

export interface Structured {
  tables: TableData[];
  lists: ListData[];
  forms: FormInfo[];
  links: { name: string; url: string; ref: string }[];
  headings: { level: number; text: string }[];
}

export const STRUCTURED_KINDS = ['tables', 'lists', 'forms', 'links', 'headings'] as const;

function readList(reader: Reader, list: NodeId): ListData | undefined {
  const { dom } = reader;
  const isList = (element: NodeId) => roleOf(dom, element) === 'list';
  if (!isList(list)) return undefined;
  const items = nearest(reader, list, (element) => roleOf(dom, element) === 'listitem', isList)
    .map((item) => lineOf(reader, item, nearest(reader, item, isList)))
    .filter(Boolean);
  return items.length > 0
    ? { name: nameOf(reader, list, false).name, ordered: dom.tag(list) === 'ol', items }
    : undefined;
}

/** The forms that are displayed, in frames and shadow trees too. */
export function formsOf(source: PageSource, options: ViewOptions = {}): FormInfo[] {
  return gather(new Reader(source, options), readForm);
}

/** What a person can see of a page, as data. Only the kinds that are asked for are worked out. */
export function extractStructured<Kind extends keyof Structured = keyof Structured>(
  source: PageSource,
  options: ViewOptions & { kinds?: readonly Kind[] } = {},
): Pick<Structured, Kind> {
  const reader = new Reader(source, options);
  const nodes = () => allNodes(semanticTree(source, options));
  const readers: { [Each in keyof Structured]: () => Structured[Each] } = {
    tables: () => gather(reader, readTable),
    lists: () => gather(reader, readList),
    forms: () => gather(reader, readForm),
    links: () => nodes().flatMap(({ name, url, ref }) => (url && ref ? { name, url, ref } : [])),
    headings: () =>
      nodes()
        .filter(({ role }) => role === 'heading')
        .map(({ states, name, children }) => ({ level: Number(states.level), text: name || flatText(children) })),
  };
  const read = (kind: keyof Structured) => {
    if (STRUCTURED_KINDS.includes(kind)) return [kind, readers[kind]()];
    throw refusal('BAD_OPTION', `cannot extract '${kind}', only ${STRUCTURED_KINDS.join(', ')}`);
  };
  return Object.fromEntries((options.kinds ?? STRUCTURED_KINDS).map(read));
}

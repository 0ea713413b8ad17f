import {
  asciiLowerCase,
  children,
  type Dom,
  filterElements,
  formControls,
  inputType,
  isListed,
  labelsOf,
  NONE,
  type NodeId,
  optionsOf,
  selectedOptions,
  splitOnWhitespace,
} from '@lb/dom';
import { element, nodeOrNone, nullable, oneOf, op, packNodes, string } from '../bridge/op.js';

type Collect = (dom: Dom, root: NodeId, first: string, second: string | null) => readonly NodeId[];

function childrenTagged(dom: Dom, parent: NodeId, tags: readonly string[], found: NodeId[] = []): NodeId[] {
  for (let child = dom.firstChild(parent); child; child = dom.nextSibling(child))
    if (tags.includes(dom.tag(child))) found.push(child);
  return found;
}

/** In the order of the table's rows. */
const partsOfTable = (dom: Dom, table: NodeId) =>
  [['thead'], ['tr', 'tbody'], ['tfoot']].flatMap((tags) => childrenTagged(dom, table, tags));

function lastRowIn(dom: Dom, part: NodeId): NodeId {
  let row = dom.tag(part) === 'tr' ? part : dom.lastChild(part);
  while (row && dom.tag(row) !== 'tr') row = dom.previousSibling(row);
  return row;
}

/** The members of each kind of live collection. `first` and `second` are what the script asked by. */
const COLLECTIONS = {
  childNodes: children,
  children: (dom, root) => children(dom, root).filter((child) => dom.isElement(child)),
  tagName(dom, root, qualified) {
    const forHtml = dom.document(root).isHtml ? asciiLowerCase(qualified) : qualified;
    const matches = (id: NodeId) => dom.name(id).qualified === (dom.tag(id) ? forHtml : qualified);
    return filterElements(dom, root, qualified === '*' ? () => true : matches);
  },
  tagNameNS: (dom, root, local, namespace) =>
    filterElements(dom, root, (id) => {
      const name = dom.name(id);
      return (local === '*' || name.local === local) && (namespace === '*' || name.namespace === (namespace || null));
    }),
  className(dom, root, text) {
    const fold = dom.document(root).mode === 'quirks' ? asciiLowerCase : (token: string) => token;
    const wanted = splitOnWhitespace(fold(text));
    const matches = (id: NodeId) => wanted.every((token) => dom.classes(id).some((own) => fold(own) === token));
    return wanted.length > 0 ? filterElements(dom, root, matches) : [];
  },
  name: (dom, root, name) => filterElements(dom, root, (id) => !!dom.tag(id) && dom.attribute(id, 'name') === name),
  /** HTML elements of these space-separated tags, which have the attribute if one is given. */
  tags(dom, root, text, attribute) {
    const tags = text.split(' ');
    return filterElements(
      dom,
      root,
      (id) => tags.includes(dom.tag(id)) && (!attribute || dom.hasAttribute(id, attribute)),
    );
  },
  childTags: (dom, root, text) => childrenTagged(dom, root, text.split(' ')),
  tableRows(dom, table) {
    const rows: NodeId[] = [];
    for (const part of partsOfTable(dom, table)) {
      if (dom.tag(part) === 'tr') rows.push(part);
      else childrenTagged(dom, part, ['tr'], rows);
    }
    return rows;
  },
  formControls: (dom, form) => formControls(dom, form).filter((id) => inputType(dom, id) !== 'image'),
  formListed: formControls,
  listed: (dom, root) => filterElements(dom, root, (id) => isListed(dom, id)),
  options: optionsOf,
  selectedOptions,
  labels: labelsOf,
} satisfies Record<string, Collect>;

export type CollectionKind = keyof typeof COLLECTIONS;

export const collectionOps = {
  lastTableRow: op([element], ({ dom }, table) =>
    partsOfTable(dom, table).reduceRight((found, part) => found || lastRowIn(dom, part), NONE),
  ),
  collect: op(
    [oneOf(...(Object.keys(COLLECTIONS) as CollectionKind[])), nodeOrNone, string, nullable(string)],
    ({ dom }, kind, root, first, second) => packNodes((COLLECTIONS[kind] as Collect)(dom, root, first, second)),
  ),
};

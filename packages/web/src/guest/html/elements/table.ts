import { type HTMLCollectionImpl, liveCollection, membersOf } from '../../dom/collections.js';
import type { ElementImpl } from '../../dom/element.js';
import { HTML_NS } from '../../dom/element-interfaces.js';
import type { NodeImpl } from '../../dom/node.js';
import { nodeOrNull, nodesOf } from '../../dom/node-table.js';
import { host } from '../../host.js';
import { domException } from '../../webidl/dom-exception.js';
import { HTMLElementImpl } from '../element.js';

const create = (owner: NodeImpl, tag: string) => owner.nodeDocument.createElementNS(HTML_NS, tag);
const childrenTagged = (owner: NodeImpl, tags: string): HTMLCollectionImpl =>
  owner.sameObject(tags, () => liveCollection('childTags', owner, tags));

function checkIndex(index: number, limit: number): void {
  if (index < -1 || index > limit) throw domException('IndexSizeError', `The index ${index} is out of range.`);
}

/** Adding at the end needs no list, which would be made anew for each of a table's rows. */
function insertAt(parent: NodeImpl, members: () => HTMLCollectionImpl, index: number, tag: string): NodeImpl {
  if (index !== -1) checkIndex(index, members().length);
  return parent.insertBefore(create(parent, tag), index < 0 ? null : members().item(index));
}

function deleteAt(members: HTMLCollectionImpl, index: number): void {
  checkIndex(index, members.length - 1);
  remove(members.item(index < 0 ? members.length - 1 : index));
}

function remove(node: NodeImpl | null | undefined): void {
  if (node) host.remove(node.nodeId);
}

export class HTMLTableElementImpl extends HTMLElementImpl {
  get caption(): NodeImpl | null {
    return childrenTagged(this, 'caption').item(0);
  }

  set caption(caption: NodeImpl | null) {
    this.deleteCaption();
    if (caption) this.insertBefore(caption, this.firstChild);
  }

  get tHead(): NodeImpl | null {
    return childrenTagged(this, 'thead').item(0);
  }

  set tHead(head: NodeImpl | null) {
    this.replaceSection('thead', head, () =>
      nodesOf<ElementImpl>(host.collect('children', this.nodeId, '', null)).find(
        ({ elementName }) => elementName.html !== 'caption' && elementName.html !== 'colgroup',
      ),
    );
  }

  get tFoot(): NodeImpl | null {
    return childrenTagged(this, 'tfoot').item(0);
  }

  set tFoot(foot: NodeImpl | null) {
    this.replaceSection('tfoot', foot, () => undefined);
  }

  get tBodies(): HTMLCollectionImpl {
    return childrenTagged(this, 'tbody');
  }

  get rows(): HTMLCollectionImpl {
    return this.sameObject('rows', () => liveCollection('tableRows', this));
  }

  createCaption(): NodeImpl {
    this.caption ??= create(this, 'caption');
    return this.caption;
  }

  createTHead(): NodeImpl {
    this.tHead ??= create(this, 'thead');
    return this.tHead;
  }

  createTFoot(): NodeImpl {
    this.tFoot ??= create(this, 'tfoot');
    return this.tFoot;
  }

  createTBody(): NodeImpl {
    return this.insertBefore(create(this, 'tbody'), membersOf(this.tBodies.source).at(-1)?.nextSibling ?? null);
  }

  deleteCaption(): void {
    remove(this.caption);
  }

  deleteTHead(): void {
    remove(this.tHead);
  }

  deleteTFoot(): void {
    remove(this.tFoot);
  }

  insertRow(index: number): NodeImpl {
    const rows = () => this.rows;
    if (index !== -1) checkIndex(index, rows().length);
    const neighbour = (index >= 0 && rows().item(index)) || nodeOrNull(host.lastTableRow(this.nodeId));
    return insertAt(
      neighbour?.parentNode ?? membersOf(this.tBodies.source).at(-1) ?? this.createTBody(),
      rows,
      index,
      'tr',
    );
  }

  deleteRow(index: number): void {
    deleteAt(this.rows, index);
  }

  private replaceSection(tag: string, section: NodeImpl | null, before: () => NodeImpl | undefined): void {
    if (section && (section as ElementImpl).localName !== tag)
      throw domException('HierarchyRequestError', `That is not a ${tag}.`);
    remove(childrenTagged(this, tag).item(0));
    if (section) this.insertBefore(section, before() ?? null);
  }
}

export class HTMLTableSectionElementImpl extends HTMLElementImpl {
  get rows(): HTMLCollectionImpl {
    return childrenTagged(this, 'tr');
  }

  insertRow(index: number): NodeImpl {
    return insertAt(this, () => this.rows, index, 'tr');
  }

  deleteRow(index: number): void {
    deleteAt(this.rows, index);
  }
}

export class HTMLTableRowElementImpl extends HTMLElementImpl {
  get rowIndex(): number {
    const parent = this.parentNode;
    const table = parent instanceof HTMLTableSectionElementImpl ? parent.parentNode : parent;
    return table instanceof HTMLTableElementImpl ? membersOf(table.rows.source).indexOf(this) : -1;
  }

  get sectionRowIndex(): number {
    const parent = this.parentNode;
    const hasRows = parent instanceof HTMLTableElementImpl || parent instanceof HTMLTableSectionElementImpl;
    return hasRows ? membersOf(parent.rows.source).indexOf(this) : -1;
  }

  get cells(): HTMLCollectionImpl {
    return childrenTagged(this, 'td th');
  }

  insertCell(index: number): NodeImpl {
    return insertAt(this, () => this.cells, index, 'td');
  }

  deleteCell(index: number): void {
    deleteAt(this.cells, index);
  }
}

export class HTMLTableCellElementImpl extends HTMLElementImpl {
  get cellIndex(): number {
    const row = this.parentNode;
    return row instanceof HTMLTableRowElementImpl ? membersOf(row.cells.source).indexOf(this) : -1;
  }
}

export class HTMLMapElementImpl extends HTMLElementImpl {
  get areas(): HTMLCollectionImpl {
    return this.sameObject('areas', () => liveCollection('tags', this, 'area'));
  }
}

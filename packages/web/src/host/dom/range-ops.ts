import { DOCUMENT_TYPE_NODE, type Dom, isText, type NodeId, rootOf } from '@lb/dom';
import { boolean, fail, node, nodeOrNone, number, oneOf, op, type Parameter } from '../bridge/op.js';
import { comparePoints, type IteratorPosition, indexOf, lengthOf, type Point, type Range } from './live-ranges.js';
import { checkOffset } from './mutation.js';
import { commonAncestor, insertIntoRange, processContents, rangeText } from './range-contents.js';

export const range: Parameter<number, Range> = (value, page) =>
  page.ranges.ranges.get(number(value, page)) ?? fail('TypeError', 'the host expected a range');
const iterator: Parameter<number, IteratorPosition> = (value, page) =>
  page.ranges.iterators.get(number(value, page)) ?? fail('TypeError', 'the host expected a node iterator');
const side = oneOf('start', 'end');

function checkedPoint(dom: Dom, container: NodeId, offset: number): Point {
  if (!container || dom.type(container) === DOCUMENT_TYPE_NODE) {
    fail('InvalidNodeTypeError', 'A range cannot start or end in this kind of node.');
  }
  checkOffset(lengthOf(dom, container), offset);
  return { node: container, offset };
}

const inOneTree = (dom: Dom, a: NodeId, b: NodeId) => rootOf(dom, a) === rootOf(dom, b);
const wrongTree = () => fail('WrongDocumentError', 'The range is in another tree.');

export const rangeOps = {
  createRange: op([node], (page, at) =>
    page.ranges.add({ start: { node: at, offset: 0 }, end: { node: at, offset: 0 } }),
  ),
  createIterator: op([nodeOrNone], (page, root) => page.ranges.add({ root, reference: root, isBefore: true })),
  releaseRange: op([number], ({ ranges }, id) => void (ranges.ranges.delete(id) || ranges.iterators.delete(id))),

  rangeNode: op([range, side], (_page, it, which) => it[which].node),
  rangeOffset: op([range, side], (_page, it, which) => it[which].offset),
  rangeAncestor: op([range], ({ dom }, it) => commonAncestor(dom, it)),
  /** https://dom.spec.whatwg.org/#concept-range-bp-set */
  setRangePoint: op([range, side, nodeOrNone, number], ({ dom }, it, which, container, offset) => {
    const point = checkedPoint(dom, container, offset);
    const other = which === 'start' ? 'end' : 'start';
    it[which] = point;
    if (!inOneTree(dom, container, it[other].node) || comparePoints(dom, it.start, it.end) > 0)
      it[other] = { ...point };
  }),
  compareRanges: op([range, side, range, side], ({ dom }, a, sideA, b, sideB) =>
    inOneTree(dom, a.start.node, b.start.node) ? comparePoints(dom, a[sideA], b[sideB]) : wrongTree(),
  ),
  /** -1 before the range, 0 inside, 1 after; null in another tree. */
  comparePoint: op([range, nodeOrNone, number], ({ dom }, it, container, offset) => {
    if (!inOneTree(dom, container, it.start.node)) return null;
    const point = checkedPoint(dom, container, offset);
    return comparePoints(dom, point, it.start) < 0 ? -1 : Math.max(0, comparePoints(dom, point, it.end));
  }),
  rangeIntersects: op([range, nodeOrNone], ({ dom }, it, target) => {
    if (!inOneTree(dom, target, it.start.node)) return false;
    const [parent, offset] = [dom.parent(target), indexOf(dom, target)];
    if (!parent) return true;
    const startsBeforeEnd = comparePoints(dom, { node: parent, offset }, it.end) < 0;
    return startsBeforeEnd && comparePoints(dom, { node: parent, offset: offset + 1 }, it.start) > 0;
  }),
  /** Whether the range holds only part of some node that is not text. */
  rangeSplitsElement: op([range], ({ dom }, { start, end }) => {
    const [a, b] = [start.node, end.node].map((each) => (isText(dom, each) ? dom.parent(each) : each));
    return a !== b;
  }),
  rangeContents: op([range, oneOf('clone', 'extract', 'delete')], processContents),
  insertIntoRange: op([range, node], insertIntoRange),
  rangeText: op([range], ({ dom }, it) => rangeText(dom, it)),
  nodeLength: op([nodeOrNone], ({ dom }, target) => lengthOf(dom, target)),
  nodeIndex: op([nodeOrNone], ({ dom }, target) => indexOf(dom, target)),

  iteratorReference: op([iterator], (_page, it) => it.reference),
  iteratorIsBefore: op([iterator], (_page, it) => it.isBefore),
  moveIterator: op([iterator, node, boolean], (_page, it, reference, isBefore) => {
    Object.assign(it, { reference, isBefore });
  }),
};

import {
  ChangeLog,
  children,
  Dom,
  elementById,
  firstFlatChild,
  flatParent,
  following,
  NONE,
  nextFlatSibling,
  precedes,
} from '@lb/dom';
import fc from 'fast-check';
import { expect, test } from 'vitest';

function start(limits?) {
  const dom = new Dom(limits);
  const document = dom.createDocument();
  const add = (parent, tag, attributes = {}) => {
    const element = dom.createElement(document, tag);
    for (const [name, value] of Object.entries(attributes)) dom.setAttribute(element, name, value);
    dom.insert(parent, element);
    return element;
  };
  return { dom, document, add, root: add(document, 'html') };
}

test('random moves keep links, order, connectedness and the id index in step with a plain model', () => {
  const move = fc.tuple(fc.nat(11), fc.nat(12), fc.nat(5));
  fc.assert(
    fc.property(fc.array(move, { maxLength: 60 }), (moves) => {
      const { dom, document, add, root } = start();
      const nodes = Array.from({ length: 12 }, (_, i) => add(root, 'p', { id: `n${i % 4}` }));
      const model = new Map([[root, [...nodes]], ...nodes.map((node) => [node, []])]);
      const flatten = (node) => [node, ...model.get(node).flatMap(flatten)];
      elementById(dom, document, 'n0');
      for (const [from, to, place] of moves) {
        const [node, parent] = [nodes[from], nodes[to] ?? root];
        if (flatten(node).includes(parent)) continue;
        for (const list of model.values()) if (list.includes(node)) list.splice(list.indexOf(node), 1);
        if (place === 5) {
          dom.remove(node);
          continue;
        }
        dom.insert(parent, node, model.get(parent)[place] ?? NONE);
        model.get(parent).splice(place, 0, node);
      }
      const order = flatten(root);
      const walked = [];
      for (let node = root; node; node = following(dom, node, root)) walked.push(node);
      expect(walked).toEqual(order);
      for (const node of nodes) {
        expect(children(dom, node)).toEqual(model.get(node));
        expect(dom.isConnected(node)).toBe(order.includes(node));
      }
      expect(order.toReversed().sort((a, b) => (precedes(dom, a, b) ? -1 : 1))).toEqual(order);
      expect(elementById(dom, document, 'n1')).toBe(order.find((node) => dom.attribute(node, 'id') === 'n1') ?? NONE);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('the flat tree follows slots as they change', () => {
  const { dom, add, root } = start();
  const host = add(root, 'div');
  const [first, named, last] = [add(host, 'b'), add(host, 'i', { slot: 'x' }), add(host, 'u')];
  const slot = add(dom.attachShadow(host, { mode: 'open', slotAssignment: 'named' }), 'slot');
  expect([firstFlatChild(dom, host), firstFlatChild(dom, slot), nextFlatSibling(dom, first)]).toEqual([
    slot,
    first,
    last,
  ]);
  expect(flatParent(dom, named)).toBe(NONE);
  dom.setAttribute(slot, 'name', 'x');
  expect([flatParent(dom, named), flatParent(dom, first)]).toEqual([slot, NONE]);
});

test('a change log holds changes to connected nodes only', () => {
  const { dom, document, add, root } = start();
  const log = new ChangeLog(dom, document);
  const element = add(root, 'p', { id: 'a' });
  dom.setAttribute(element, 'id', 'b');
  expect(log.take()).toMatchObject([{ kind: 'inserted' }, { kind: 'attribute', oldValue: 'a' }]);
  expect(log.isEmpty).toBe(true);
});

test('limits name their cause, and freeing a tree makes room', () => {
  const { dom, document, add, root } = start({ nodes: 4, characters: 5 });
  const outer = add(root, 'p');
  expect(() => dom.createText(document, 'too long')).toThrow('more than 5 characters');
  add(outer, 'b');
  expect(() => add(root, 'i')).toThrow('more than 4 nodes');
  dom.remove(outer);
  dom.free([outer]);
  expect(dom.has(outer)).toBe(false);
  expect(dom.tag(add(root, 'i'))).toBe('i');
});

import { type Callback, current, Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import { domException } from '../webidl/dom-exception.js';
import { AttrImpl } from './attr.js';
import type { ElementImpl } from './element.js';
import { NodeImpl } from './node.js';
import { nodeOf } from './node-table.js';

/** As the host gives it. Nodes are an id and an attribute's index in turn. */
type Found = number[] | { readonly number: string } | string | boolean | null;

const KINDS = ['any', 'number', 'string', 'boolean'] as const;
/** Outside strings, a name before one colon. */
const PREFIXES = /"[^"]*"|'[^']*'|([\p{L}_][\p{L}\d._-]*)(:+)?/gu;

const [ANY, NUMBER, STRING, BOOLEAN, ITERATOR, ORDERED_ITERATOR, SNAPSHOT, ORDERED_SNAPSHOT, SINGLE, FIRST] =
  Array(10).keys();

export class XPathResultImpl extends Impl {
  readonly resultType: number;
  private readonly value: number | string | boolean | undefined;
  private readonly nodes: NodeImpl[] = [];
  private readonly version = host.treeVersion();
  private next = 0;

  constructor(found: Found, wanted: number) {
    super();
    if (found === null || wanted > FIRST) throw new TypeError('The result cannot be given as that type.');
    const natural = Array.isArray(found)
      ? ITERATOR
      : typeof found === 'object'
        ? NUMBER
        : typeof found === 'string'
          ? STRING
          : BOOLEAN;
    this.resultType = wanted === ANY ? natural : wanted;
    if (!Array.isArray(found)) this.value = typeof found === 'object' ? Number(found.number) : found;
    else
      for (let at = 0; at < (wanted < SINGLE ? found.length : Math.min(2, found.length)); at += 2) {
        const node = nodeOf<ElementImpl>(found[at] as NodeImpl['nodeId']);
        this.nodes.push(found[at + 1] < 0 ? node : (node.attributes.item(found[at + 1]) as AttrImpl));
      }
  }

  get numberValue(): unknown {
    return this.as(this.value, NUMBER);
  }

  get stringValue(): unknown {
    return this.as(this.value, STRING);
  }

  get booleanValue(): unknown {
    return this.as(this.value, BOOLEAN);
  }

  get singleNodeValue(): NodeImpl | null {
    return this.as(this.nodes[0] ?? null, SINGLE, FIRST);
  }

  get snapshotLength(): number {
    return this.as(this.nodes.length, SNAPSHOT, ORDERED_SNAPSHOT);
  }

  get invalidIteratorState(): boolean {
    return (
      (this.resultType === ITERATOR || this.resultType === ORDERED_ITERATOR) && host.treeVersion() !== this.version
    );
  }

  snapshotItem(index: number): NodeImpl | null {
    return this.as(this.nodes[index] ?? null, SNAPSHOT, ORDERED_SNAPSHOT);
  }

  iterateNext(): NodeImpl | null {
    if (this.invalidIteratorState)
      throw domException('InvalidStateError', 'The document has changed since the result was made.');
    return this.as(this.nodes[this.next++] ?? null, ITERATOR, ORDERED_ITERATOR);
  }

  private as<T>(value: T, ...types: number[]): T {
    if (!types.includes(this.resultType)) throw new TypeError('The result is of another type.');
    return value;
  }
}

export class XPathExpressionImpl extends Impl {
  private namespaces = '';

  constructor(
    private readonly source: string,
    resolver: object | null,
  ) {
    super();
    const { scope } = current.world;
    host.checkXPath(source);
    for (const [, prefix, colons] of source.includes(':') ? source.matchAll(PREFIXES) : []) {
      if (colons !== ':' || prefix === 'xml') continue;
      const lookUp =
        typeof resolver === 'function' ? resolver : resolver && Reflect.get(resolver, 'lookupNamespaceURI');
      const namespace = lookUp && scope.invoke(lookUp as Callback, resolver, prefix);
      if (!namespace) throw domException('NamespaceError', `The prefix '${prefix}' has no namespace.`);
      this.namespaces += `${prefix} ${namespace}\n`;
    }
  }

  evaluate(context: NodeImpl, type: number): XPathResultImpl {
    const owner = context instanceof AttrImpl ? context.ownerElement : context;
    if (!owner) throw domException('NotSupportedError', 'The context is an attribute of no element.');
    const index = context instanceof AttrImpl ? (owner as ElementImpl).getAttributeNames().indexOf(context.name) : -1;
    const found = host.evaluateXPath(this.source, owner.nodeId, index, this.namespaces, KINDS[type] ?? 'nodes');
    return new XPathResultImpl(JSON.parse(found), type);
  }
}

/** @idl Document XPathEvaluator */
export abstract class XPathEvaluatorBase extends NodeImpl {
  createExpression(source: string, resolver: object | null): XPathExpressionImpl {
    return new XPathExpressionImpl(source, resolver);
  }

  createNSResolver(node: NodeImpl): NodeImpl {
    return node;
  }

  evaluate(source: string, context: NodeImpl, resolver: object | null, type: number): XPathResultImpl {
    return this.createExpression(source, resolver).evaluate(context, type);
  }
}

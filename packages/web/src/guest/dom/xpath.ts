import type { CompiledXPath, XPathValue } from '../../libraries/xpath.js';
import { type Callback, current, Impl } from '../bindings/impl.js';
import { unwrap } from '../bindings/slot.js';
import { host } from '../host.js';
import { describeThrown } from '../script/errors.js';
import { libraryOf } from '../script/libraries.js';
import { domException } from '../webidl/dom-exception.js';
import { NodeImpl } from './node.js';

const [ANY, NUMBER, STRING, BOOLEAN, ITERATOR, ORDERED_ITERATOR, SNAPSHOT, ORDERED_SNAPSHOT, SINGLE, FIRST] =
  Array(10).keys();

export class XPathResultImpl extends Impl {
  readonly resultType: number;
  private readonly value: number | string | boolean | undefined;
  private readonly nodes: NodeImpl[];
  private readonly version = host.treeVersion();
  private next = 0;

  constructor(value: XPathValue, wanted: number) {
    super();
    const natural = value.toArray
      ? ITERATOR
      : value.num !== undefined
        ? NUMBER
        : value.str !== undefined
          ? STRING
          : BOOLEAN;
    const type = wanted === ANY ? natural : wanted;
    if (type > FIRST || (type >= ITERATOR && !value.toArray))
      throw new TypeError('The result cannot be given as that type.');
    this.resultType = type;
    this.value = type === NUMBER ? value.numberValue() : type === STRING ? value.stringValue() : value.booleanValue();
    this.nodes = type >= ITERATOR ? Array.from(value.toArray?.() ?? [], (node) => unwrap(node) as NodeImpl) : [];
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
  private readonly world = current.world;
  private readonly compiled: CompiledXPath;

  constructor(
    source: string,
    private readonly resolver: object | null,
  ) {
    super();
    try {
      this.compiled = libraryOf<(source: string) => CompiledXPath>(this.world, 'xpath')(source);
    } catch (error) {
      throw domException(
        'SyntaxError',
        `'${source}' is not a valid XPath expression: ${describeThrown(error).message}`,
      );
    }
  }

  evaluate(context: NodeImpl, type: number): XPathResultImpl {
    const { world, resolver } = this;
    const namespaces = world.method('resolve', 1, (_, prefix) => {
      const lookUp =
        typeof resolver === 'function' ? resolver : resolver && Reflect.get(resolver, 'lookupNamespaceURI');
      const namespace = lookUp && world.scope.invoke(lookUp as Callback, resolver, prefix);
      if (!namespace) throw domException('NamespaceError', `The prefix '${prefix}' has no namespace.`);
      return `${namespace}`;
    });
    const isHtml = host.documentFlag(context.nodeDocument.nodeId, 'isHtml');
    return new XPathResultImpl(
      this.compiled.evaluate(world.expose({ node: context, namespaces, isHtml }) as never),
      type,
    );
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

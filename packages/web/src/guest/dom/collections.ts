import type { NodeId } from '@lb/dom';
import type { Handles } from '@lb/js';
import type { CollectionKind } from '../../host/dom/collection-ops.js';
import { wrapAsHandle } from '../bindings/handles.js';
import { current, Impl } from '../bindings/impl.js';
import { Slot } from '../bindings/slot.js';
import type { World } from '../bindings/world.js';
import { engine, host, unpackIds } from '../host.js';
import type { ElementImpl } from './element.js';
import { HTML_NS } from './element-interfaces.js';
import type { NodeImpl } from './node.js';
import { nodeOf, nodesOf } from './node-table.js';

/** The members of a list of nodes. */
export interface NodeSource {
  readonly length: number;
  at(index: number): NodeImpl | undefined;
}

const BY_STRUCTURE = new Set<CollectionKind>([
  'childNodes',
  'children',
  'tagName',
  'tagNameNS',
  'childTags',
  'tableRows',
]);

/** Asks the host again only when the tree has changed since. */
export class LiveIds implements NodeSource {
  private ids: ArrayLike<NodeId> = [];
  private version = -1;
  private readonly currentVersion: () => number;

  constructor(
    private readonly kind: CollectionKind,
    private readonly root: NodeImpl,
    private readonly first = '',
    private readonly second: string | null = null,
  ) {
    this.currentVersion = BY_STRUCTURE.has(kind) ? host.treeVersion : host.version;
  }

  get length(): number {
    return this.refresh().length;
  }

  at(index: number): NodeImpl | undefined {
    const id = this.refresh()[index];
    return id && nodeOf(id);
  }

  private refresh(): ArrayLike<NodeId> {
    const version = this.currentVersion();
    if (version !== this.version)
      this.ids = unpackIds(host.collect(this.kind, this.root.nodeId, this.first, this.second));
    this.version = version;
    return this.ids;
  }
}

/** A list that is worked out anew at each use. */
export function computedSource(compute: () => readonly NodeImpl[]): NodeSource {
  return {
    get length() {
      return compute().length;
    },
    at: (index) => compute()[index],
  };
}

export function membersOf<T extends NodeImpl = ElementImpl>(source: NodeSource): T[] {
  return Array.from({ length: source.length }, (_, index) => source.at(index) as T);
}

class NodeSequence extends Impl {
  constructor(readonly source: NodeSource) {
    super();
  }

  get length(): number {
    return this.source.length;
  }

  item(index: number): NodeImpl | null {
    return this.source.at(index) ?? null;
  }
}

/** The nodes that a query found. Their objects keep them alive, and the engine makes those without an `Impl`. */
class FoundNodes implements NodeSource {
  readonly objects: object[] = [];
  readonly length: number;

  constructor(
    private readonly ids: ArrayLike<NodeId>,
    { objectOf }: Handles,
    { context }: World,
  ) {
    const { objects } = this;
    const { length } = ids;
    for (let i = 0; i < length; i++) objects[i] = objectOf(ids[i], context);
    this.length = length;
  }

  at(index: number): NodeImpl | undefined {
    return index < this.length ? nodeOf(this.ids[index]) : undefined;
  }
}

export function staticNodeList(ids: ArrayBuffer): NodeListImpl {
  const { world } = current;
  const { handles } = engine;
  return new NodeListImpl(
    handles && world.name === null ? new FoundNodes(unpackIds(ids), handles, world) : nodesOf(ids),
  );
}

export class NodeListImpl extends NodeSequence {
  constructor(
    source: NodeSource,
    private readonly handle = 0,
  ) {
    super(source);
  }

  /** A list that never changes needs no proxy, which makes each index many times quicker to read. */
  override wrapIn(world: World): object {
    const { source } = this;
    const objects = Array.isArray(source)
      ? source.map((node) => world.expose(node))
      : (source as Partial<FoundNodes>).objects;
    if (!objects) return wrapAsHandle(world, this, this.handle);
    const wrapper = Object.create(world.installed(this.definition).prototype);
    for (let i = 0; i < objects.length; i++) wrapper[i] = objects[i];
    this.wrapper = new Slot(wrapper, this);
    return wrapper;
  }
}

function namesOf(element: ElementImpl): (string | null)[] {
  const { nodeId } = element;
  return [host.attribute(nodeId, 'id'), element.namespaceURI === HTML_NS ? host.attribute(nodeId, 'name') : null];
}

export class HTMLCollectionImpl extends NodeSequence {
  namedItem(name: string): Impl | null {
    return this.allNamed(name)[0] ?? null;
  }

  namedValue(name: string): unknown {
    return this.namedItem(name) ?? undefined;
  }

  supportedNames(): string[] {
    return membersOf(this.source).flatMap((element) => namesOf(element).filter((name): name is string => !!name));
  }

  allNamed(name: string): ElementImpl[] {
    return name === '' ? [] : membersOf(this.source).filter((element) => namesOf(element).includes(name));
  }
}

export function liveCollection(...parameters: ConstructorParameters<typeof LiveIds>): HTMLCollectionImpl {
  return new HTMLCollectionImpl(new LiveIds(...parameters));
}

// Joins the native members with the IDL, which says what each takes and which nodes have it.
import { DOCUMENT_NODE, type Dom, ELEMENT_NODE, type Name, NONE, type NodeId } from '@lb/dom';
import { DECLINED, Handle, type Value } from '@lb/js';
import { elementInterfaces, INTERFACES_BY_TYPE } from '../../bridge/element-interfaces.js';
import { Facet, type NativeInterface, NODE_BITS } from '../../bridge/handles.js';
import type { InterfaceSpec, Overload, Type } from '../../guest/bindings/spec.js';
import { type NativeMember, nativeMembers, reflecting } from '../dom/native-members.js';
import { INTERFACE_PARENTS, INTERFACE_SPECS } from '../generated/idl.js';
import type { Page } from '../page.js';

type Argument = Value | Handle;
/** Declines whatever would take a script to convert, or would throw. */
type Converter = (value: Argument) => unknown;

interface Binding {
  readonly key: string;
  readonly run: NativeMember;
  readonly converters: readonly Converter[];
  readonly required: number;
  readonly isVariadic: boolean;
}

/** A member's index is its interface's kind times this, plus its place there. Images hold such indices. */
const MEMBERS_PER_KIND = 1024;

const toText = (value: Argument) => (typeof value === 'object' && value !== null ? DECLINED : `${value}`);
const toNode = (value: Argument) => (value instanceof Handle ? value.id : DECLINED);

function converterFor(type: Type): Converter {
  if (type[0] === 'nullable') {
    const [inner, none] = [converterFor(type[1] as Type), type[1] === 'Node' ? NONE : null];
    return (value) => (value === null || value === undefined ? none : inner(value));
  }
  switch (`${type}`) {
    case 'DOMString':
      return toText;
    case 'NullToEmptyString':
      return (value) => (value === null ? '' : toText(value));
    case 'USVString':
      return (value) => (typeof value === 'string' ? value.toWellFormed() : toText(value));
    case 'boolean':
      return (value) => !!value;
    case 'Node':
      return toNode;
    case 'union,Node,DOMString':
      return (value) => (value instanceof Handle ? value.id : toText(value));
    default:
      return () => DECLINED;
  }
}

function bind(key: string, run: NativeMember, overload: Overload): Binding {
  const converters = overload.map(({ type, optional, fallback }): Converter => {
    const convert = converterFor(type);
    return optional ? (value) => (value === undefined ? fallback : convert(value)) : convert;
  });
  const required = overload.filter(({ optional, variadic }) => !optional && !variadic).length;
  return { key, run, converters, required, isVariadic: !!overload.at(-1)?.variadic };
}

/** The interfaces of nodes and their lists, each numbered by a kind, with their native members. */
class NodeInterfaces {
  private readonly names: string[] = [];
  private readonly kinds = new Map<string, number>();
  /** Kinds are numbered depth first, so those that inherit from one follow it, up to this. */
  private readonly lastHeirs: number[] = [];
  private readonly bindings: Binding[][] = [];
  private readonly members = Object.entries(nativeMembers());
  private readonly interfaceOfElement = elementInterfaces(INTERFACE_PARENTS.keys());
  private readonly kindsOfNames = new WeakMap<Name, number>();
  private readonly kindsOfTypes: number[] = [];

  constructor() {
    const number = (name: string) => {
      const kind = this.names.push(name) - 1;
      this.kinds.set(name, kind);
      for (const [heir, parent] of INTERFACE_PARENTS) if (parent === name) number(heir);
      this.lastHeirs[kind] = this.names.length - 1;
    };
    for (const root of ['Node', 'DOMTokenList', 'NodeList']) number(root);
    for (const [type, name] of Object.entries({ ...INTERFACES_BY_TYPE, [DOCUMENT_NODE]: 'Document' }))
      this.kindsOfTypes[Number(type)] = this.kinds.get(name) as number;
  }

  describe(name: string): NativeInterface | null {
    const kind = this.kinds.get(name);
    if (kind === undefined) return null;
    const indices = this.bindingsOf(kind).map(({ key }, place) => [key, kind * MEMBERS_PER_KIND + place]);
    return { kind, members: Object.fromEntries(indices) };
  }

  kindOf(dom: Dom, handle: number): number {
    const id = (handle & NODE_BITS) as NodeId;
    if (handle - id === Facet.ClassList) return dom.isElement(id) ? (this.kinds.get('DOMTokenList') as number) : -1;
    if (handle !== id) return this.kinds.get('NodeList') as number;
    if (dom.type(id) !== ELEMENT_NODE) return this.kindsOfTypes[dom.type(id)];
    const name = dom.name(id);
    let kind = this.kindsOfNames.get(name);
    if (kind === undefined) {
      kind = this.kinds.get(this.interfaceOfElement(name)) as number;
      this.kindsOfNames.set(name, kind);
    }
    return kind;
  }

  /** The ids come from a heap that a page may have taken over, so they are checked as any argument is. */
  call(page: Page, index: number, handle: number, args: Argument[]): ReturnType<NativeMember> {
    const { dom } = page;
    const self = (handle & NODE_BITS) as NodeId;
    const kind = Math.floor(index / MEMBERS_PER_KIND);
    const { run, converters, required, isVariadic } = this.bindingsOf(kind)[index % MEMBERS_PER_KIND];
    if (args.length < required || !dom.has(self)) return DECLINED;
    const actual = kind === 0 && handle === self ? 0 : this.kindOf(dom, handle);
    if (actual < kind || actual > this.lastHeirs[kind]) return DECLINED;
    const converted = args as unknown[];
    const count = isVariadic ? args.length : converters.length;
    for (let i = 0; i < count; i++) {
      const given = args[i];
      if (given instanceof Handle && !dom.has(given.id)) return DECLINED;
      converted[i] = converters[isVariadic ? 0 : i](given);
      if (converted[i] === DECLINED) return DECLINED;
    }
    if (converted.length > count) converted.length = count;
    return run(page, self, ...(converted as never[]));
  }

  private bindingsOf(kind: number): Binding[] {
    this.bindings[kind] ??= this.bindAll(this.names[kind]);
    return this.bindings[kind];
  }

  private bindAll(name: string): Binding[] {
    const { attributes, operations } = JSON.parse(INTERFACE_SPECS.get(name) as string) as InterfaceSpec;
    const own = this.members.filter(([names]) => names.split(' ').includes(name)).map(([, members]) => members);
    const members: Record<string, NativeMember | undefined> = Object.assign(Object.create(null), ...own);
    const bindings: Binding[] = [];
    const add = (key: string, overload: Overload, run = members[key]) => run && bindings.push(bind(key, run, overload));
    for (const { name, type, reflect } of attributes) {
      const [get, set] = reflect ? reflecting(reflect) : [];
      add(`get ${name}`, [], get);
      if (type) add(`set ${name}`, [{ type }], set);
    }
    for (const { name, overloads } of operations) if (overloads.length === 1) add(name, overloads[0]);
    return bindings;
  }
}

let made: NodeInterfaces | undefined;

export function nodeInterfaces(): NodeInterfaces {
  made ??= new NodeInterfaces();
  return made;
}

import { DECLINED, Handle, type Handles, type RealmHost, type Value } from '../realm.js';
import { type Api, isPrimitive, type JSValue, NULL, type Pointer, Tag, UNDEFINED } from './api.js';
import { hasOwnState, prototypeOf, setPrototype } from './context-state.js';
import { HandleTable } from './handle-table.js';
import type { Roots } from './image.js';
import type { Machine } from './machine.js';
import type { Values } from './values.js';

export const HANDLE_NATIVES = [
  'handleOf',
  'objectOf',
  'create',
  'get',
  'set',
  'setPrototype',
  'member',
] as const satisfies (keyof Handles)[];

/** The values that a member's function holds: the arguments of `Handles.member` after the name and the length. */
const [INDEX, CONTEXT, FALLBACK, DATA_LENGTH] = [0, 8, 16, 3];

/** `Handles` as C functions, with which a member checks its receiver and enters the host without a step of the interpreter. */
export class QuickJsHandles {
  readonly table: HandleTable;
  private readonly api: Api;

  constructor(
    private readonly machine: Machine,
    private readonly values: Values,
    private readonly roots: Roots,
    private readonly host: RealmHost,
  ) {
    this.api = machine.api;
    this.table = new HandleTable(machine, values, roots);
  }

  native(name: (typeof HANDLE_NATIVES)[number], argv: Pointer): JSValue {
    const { machine, table } = this;
    switch (name) {
      case 'handleOf':
        return BigInt(table.handleOf(machine.values[argv >> 3]));
      case 'objectOf':
        return this.objectOf(this.numberAt(argv), this.numberAt(argv + 8));
      case 'create':
        return table.create(machine.values[argv >> 3], this.numberAt(argv + 8));
      case 'get':
        return table.get(this.numberAt(argv));
      case 'set':
        table.set(this.numberAt(argv), machine.values[(argv >> 3) + 1]);
        return UNDEFINED;
      case 'setPrototype':
        if (hasOwnState(machine, this.numberAt(argv), this.roots.context))
          setPrototype(machine, this.numberAt(argv), this.numberAt(argv + 8), machine.values[(argv >> 3) + 2]);
        return UNDEFINED;
      case 'member':
        return this.newMember(this.values.readAt(argv) as string, this.numberAt(argv + 8), argv + 16);
    }
  }

  callMember(self: JSValue, argc: number, argv: Pointer, data: Pointer): JSValue {
    const handle = this.table.handleOf(self);
    const args = handle > 0 ? this.readArguments(argc, argv) : undefined;
    const result =
      args && this.host.callMember ? this.host.callMember(this.numberAt(data + INDEX), handle, args) : DECLINED;
    if (result !== DECLINED) return this.write(result, this.numberAt(data + CONTEXT));
    return this.api.JS_Call(this.roots.context, this.machine.values[(data + FALLBACK) >> 3], self, argc, argv);
  }

  /** A new object is made in `context`, unless the host gives its handle a home. */
  write(value: Value | Handle, context: Pointer): JSValue {
    return value instanceof Handle ? this.objectOf(value.id, context) : this.values.write(value);
  }

  private newMember(name: string, length: number, data: Pointer): JSValue {
    const { callMember } = this.machine.pointers;
    return this.values.withCString(name, (text) =>
      this.api.JS_NewCFunctionData2(this.numberAt(data + CONTEXT), callMember, text, length, 0, DATA_LENGTH, data),
    );
  }

  private readArguments(argc: number, argv: Pointer): (Value | Handle)[] | undefined {
    const args: (Value | Handle)[] = [];
    for (let at = argv; at < argv + 8 * argc; at += 8) {
      const tag = this.machine.words[(at >> 2) + 1];
      const handle = tag === Tag.Object ? this.table.handleOf(this.machine.values[at >> 3]) : 0;
      if (handle === 0 && !isPrimitive(tag)) return undefined;
      args.push(handle === 0 ? this.values.readAt(at) : new Handle(handle));
    }
    return args;
  }

  private objectOf(handle: number, context: Pointer): JSValue {
    if (handle === 0) return NULL;
    const known = this.table.get(handle);
    if (known !== UNDEFINED) return known;
    const home = this.host.homeOf?.(handle, context) ?? 0;
    const prototype = home ? prototypeOf(this.machine, home, this.host.kindOf?.(handle) ?? -1) : 0n;
    return prototype ? this.table.create(prototype, handle) : this.values.callWith(this.roots.wrap, [handle, context]);
  }

  private numberAt(address: Pointer): number {
    return this.values.readAt(address) as number;
  }
}

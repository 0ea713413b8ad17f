// Reads a module's sections into what the library in the page needs to run it. Modules come from strangers, so Node's
// own compiler never sees them.
import { translateConstant, translateFunction } from './function.js';
import {
  EXCEPTIONS,
  GARBAGE_COLLECTION,
  itemAt,
  Malformed,
  Reader,
  type Signature,
  TOO_MUCH_CODE,
  Untranslatable,
  type ValueType,
} from './reader.js';

const KINDS = ['function', 'table', 'memory', 'global'] as const;
export type Kind = (typeof KINDS)[number];

export interface Limits {
  initial: number;
  maximum?: number;
}

/** Each list of functions, tables, memories or globals starts with those that are imported. */
export interface Translation {
  types: Signature[];
  imports: { module: string; name: string; kind: Kind }[];
  exports: { name: string; kind: Kind; index: number }[];
  /** The index of each function's type. */
  functions: number[];
  /** The text of each function that is not imported. */
  bodies: string[];
  tables: (Limits & { element: ValueType })[];
  memories: Limits[];
  globals: { type: ValueType; isMutable: boolean }[];
  /** Where each data segment is in the module's bytes. */
  data: [start: number, end: number][];
  sections: { name: string; start: number; end: number }[];
  /** The statements that give globals their values, and fill tables and memory. */
  setUp: string;
  start?: number;
}

const HEADER = Buffer.from('\0asm\x01\0\0\0', 'latin1');
const FUNCTION_TYPE = 0x60;
/** https://webassembly.github.io/spec/js-api/#limits */
const MOST_VALUES = 1000;

class ModuleReader {
  readonly module: Translation = {
    ...{ types: [], imports: [], exports: [], functions: [], bodies: [], tables: [], memories: [], globals: [] },
    ...{ data: [], sections: [], setUp: '' },
  };
  private importedFunctions = 0;
  private elements = 0;
  private textLength = 0;

  constructor(private readonly mostText: number) {}

  read(bytes: Buffer): Translation {
    if (!HEADER.equals(bytes.subarray(0, HEADER.length))) throw new Malformed('it does not start as a module does');
    for (const reader = new Reader(bytes, HEADER.length); !reader.isDone; ) this.section(reader.byte(), reader.part());
    const { functions, bodies, memories } = this.module;
    if (this.importedFunctions + bodies.length !== functions.length) throw new Malformed('a function has no body');
    if (memories.length > 1) throw new Untranslatable('several memories');
    return this.module;
  }

  private section(id: number, reader: Reader): void {
    const { module } = this;
    const entries: Record<number, () => unknown> = {
      1: () => module.types.push(this.type(reader)),
      2: () => this.import(reader),
      3: () => this.declare('function', reader),
      4: () => this.declare('table', reader),
      5: () => this.declare('memory', reader),
      6: () => this.global(reader),
      7: () => module.exports.push({ name: reader.name(), kind: this.kind(reader), index: reader.u32() }),
      9: () => this.element(reader),
      10: () => this.body(reader.part()),
      11: () => this.data(reader),
    };
    if (id === 0) module.sections.push({ name: reader.name(), start: reader.at, end: reader.end });
    else if (id === 8) module.start = reader.u32();
    else if (id === 12) reader.u32();
    else if (id === 13) throw new Untranslatable(EXCEPTIONS);
    else if (id in entries) reader.list(entries[id]);
    else throw new Malformed(`there is no section ${id}`);
    if (id !== 0 && !reader.isDone) throw new Malformed(`section ${id} goes on after its end`);
  }

  private type(reader: Reader): Signature {
    if (reader.byte() !== FUNCTION_TYPE) throw new Untranslatable(GARBAGE_COLLECTION);
    const [params, results] = [reader.list(() => reader.valueType()), reader.list(() => reader.valueType())];
    if (Math.max(params.length, results.length) > MOST_VALUES) throw new Malformed('a type has too many values');
    return { params, results };
  }

  private kind(reader: Reader): Kind {
    const code = reader.byte();
    if (code === KINDS.length) throw new Untranslatable(EXCEPTIONS);
    return itemAt(KINDS, code, 'kind');
  }

  private limits(reader: Reader): Limits {
    const flags = reader.byte();
    if (flags > 1) throw new Untranslatable(flags & 2 ? 'threads' : '64-bit addresses');
    return { initial: reader.u32(), maximum: flags === 1 ? reader.u32() : undefined };
  }

  private declare(kind: Kind, reader: Reader): void {
    const { types, functions, tables, memories, globals } = this.module;
    if (kind === 'function') itemAt(types, functions[functions.push(reader.u32()) - 1], 'type');
    else if (kind === 'table') tables.push({ element: reader.valueType(), ...this.limits(reader) });
    else if (kind === 'memory') memories.push(this.limits(reader));
    else globals.push({ type: reader.valueType(), isMutable: reader.byte() === 1 });
  }

  private import(reader: Reader): void {
    const entry = { module: reader.name(), name: reader.name(), kind: this.kind(reader) };
    this.module.imports.push(entry);
    this.declare(entry.kind, reader);
    if (entry.kind === 'function') this.importedFunctions++;
  }

  private global(reader: Reader): void {
    const { globals } = this.module;
    this.declare('global', reader);
    const index = globals.length - 1;
    this.setUp(`G[${index}].value=${translateConstant(reader, this.module, globals[index].type)};`);
  }

  /** https://webassembly.github.io/spec/core/binary/modules.html#element-section */
  private element(reader: Reader): void {
    const flags = reader.u32();
    const [isActive, isKept, hasExpressions] = [(flags & 1) === 0, (flags & 3) === 1, (flags & 4) !== 0];
    const table = (flags & 3) === 2 ? reader.u32() : 0;
    const offset = isActive && translateConstant(reader, this.module, 'i32');
    if (flags & 3) reader.byte();
    const items = reader.list(() =>
      hasExpressions ? translateConstant(reader, this.module, 'anyfunc') : `F[${reader.u32()}]`,
    );
    if (isActive) this.setUp(`T[${table}].init(${offset},0,${items.length},[${items}]);`);
    this.setUp(`E[${this.elements++}]=[${isKept ? items : ''}];`);
  }

  private data(reader: Reader): void {
    const flags = reader.u32();
    if (flags === 2) reader.u32();
    const offset = flags !== 1 && translateConstant(reader, this.module, 'i32');
    const { at, end } = reader.part();
    const segment = `S[${this.module.data.push([at, end]) - 1}]`;
    if (offset) this.setUp(`M.init(${offset},0,${end - at},${segment});${segment}=${segment}.subarray(0,0);`);
  }

  private body(reader: Reader): void {
    const { types, functions, bodies } = this.module;
    const type = itemAt(functions, this.importedFunctions + bodies.length, 'function');
    bodies.push(this.counted(translateFunction(reader, this.module, types[type])));
  }

  private setUp(statement: string): void {
    this.module.setUp += this.counted(statement);
  }

  private counted(text: string): string {
    this.textLength += text.length;
    if (this.textLength > this.mostText) throw new Untranslatable(TOO_MUCH_CODE);
    return text;
  }
}

/** `mostText` is how many characters of JavaScript it may come to. */
export function translateModule(bytes: Uint8Array, mostText: number): Translation {
  return new ModuleReader(mostText).read(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
}

// As much of https://webassembly.github.io/spec/core/binary/ as QuickJS's build uses. The assemblers on npm cannot take
// its interpreter, whose blocks nest 250 deep, or take many seconds to.

const Section = { Type: 1, Import: 2, Function: 3, Table: 4, Export: 7, Element: 9, Code: 10 };
export const Op = { Block: 2, Loop: 3, If: 4, End: 0x0b, Br: 0x0c, Return: 0x0f, Call: 0x10 };
export const Local = { Get: 0x20, Set: 0x21, Tee: 0x22 };

export const unsigned = (value) => (value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsigned(value >>> 7)]);
const vector = (items) => unsigned(items.length).concat(items.flat());

class Reader {
  at = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  get isDone() {
    return this.at >= this.bytes.length;
  }

  number() {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }

  take(length = this.number()) {
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  list(read) {
    return Array.from({ length: this.number() }, () => read(this));
  }
}

function skipImmediates(reader, op) {
  if (op === 0x43 || op === 0x44) return void reader.take(op === 0x43 ? 4 : 8);
  let count = 0;
  if (op === 0x0e) count = reader.number() + 1;
  else if (op === 0xfc) count = { 8: 2, 9: 1, 10: 2, 11: 1 }[reader.number()] ?? 0;
  else if (op === 0x11 || (op >= 0x28 && op <= 0x3e)) count = 2;
  else if ([2, 3, 4, 0x0c, 0x0d, 0x23, 0x24, 0x3f, 0x40, 0x41, 0x42].includes(op)) count = 1;
  else if (op > 0xc4) throw new Error(`unknown wasm opcode ${op}`);
  while (count-- > 0) reader.number();
}

/** An instruction is its `op` with the `index` of a function or local, or else with the `bytes` of its immediates. */
function readInstruction(reader) {
  const [op] = reader.take(1);
  if (op === Op.Call || (op >= Local.Get && op <= Local.Tee)) return { op, index: reader.number() };
  const start = reader.at;
  skipImmediates(reader, op);
  return { op, bytes: [...reader.bytes.subarray(start, reader.at)] };
}

function readCode(reader) {
  const locals = reader.list(() => Array(reader.number()).fill(reader.number())).flat();
  const code = [];
  while (!reader.isDone) code.push(readInstruction(reader));
  return { locals, code };
}

const readName = (reader) => Buffer.from(reader.take()).toString();

/** `functions` is by index, so it has a hole for each that is imported. */
export function readModule(bytes) {
  const sections = new Map();
  for (const reader = new Reader(bytes.subarray(8)); !reader.isDone; ) sections.set(reader.number(), reader.take());
  const list = (id, read) => new Reader(sections.get(id)).list(read);
  const types = list(Section.Type, (reader) => {
    reader.take(1);
    return { parameters: [...reader.take()], results: [...reader.take()] };
  });
  const imports = list(Section.Import, (reader) => {
    const [, name, kind] = [readName(reader), readName(reader), reader.number()];
    const isMemory = kind === 2;
    for (let count = isMemory ? reader.number() + 1 : 1; count > 0; count--) reader.number();
    return isMemory ? [] : name;
  }).flat();
  const exports = list(Section.Export, (reader) => [readName(reader), reader.number(), reader.number()]);
  const signatures = list(Section.Function, (reader) => types[reader.number()]);
  const bodies = list(Section.Code, (reader) => readCode(new Reader(reader.take())));
  const functions = Array(imports.length).concat(bodies.map((body, i) => ({ type: signatures[i], ...body })));
  return { header: bytes.subarray(0, 8), sections, types, imports, exports, functions };
}

/** Adds functions to the end of the one table. */
export function extendTable({ sections }, indices) {
  const [table, elements] = [new Reader(sections.get(Section.Table).subarray(3)), sections.get(Section.Element)];
  const start = table.number();
  sections.set(Section.Table, [1, 0x70, 0, ...unsigned(start + indices.length)]);
  // A signed number, written at full length.
  const offset = [0, 7, 14, 21, 28].map((shift) => ((start >> shift) & 0x7f) | (shift < 28 ? 0x80 : 0));
  const segment = [0, 0x41, ...offset, Op.End, ...vector(indices.map(unsigned))];
  sections.set(Section.Element, [elements[0] + 1, ...elements.subarray(1), ...segment]);
}

function writeCode({ locals, code }) {
  const bytes = vector(locals.map((type) => [1, type]));
  for (const { op, index, bytes: immediates } of code) bytes.push(op, ...(immediates ?? unsigned(index)));
  return vector(bytes);
}

export function writeModule({ header, sections, types, exports, functions }) {
  const defined = functions.filter(Boolean);
  const put = (id, items) => sections.set(id, vector(items));
  const writeType = ({ parameters, results }) => [0x60, ...vector(parameters), ...vector(results)];
  const writeExport = ([name, kind, index]) => [...vector([...Buffer.from(name)]), kind, ...unsigned(index)];
  const typeIndices = defined.map(({ type }) =>
    unsigned(types.includes(type) ? types.indexOf(type) : types.push(type) - 1),
  );
  put(Section.Type, types.map(writeType));
  put(Section.Function, typeIndices);
  put(Section.Export, exports.map(writeExport));
  put(Section.Code, defined.map(writeCode));
  const parts = [...sections].flatMap(([id, body]) => [Buffer.from([id, ...unsigned(body.length)]), Buffer.from(body)]);
  return Buffer.concat([header, ...parts]);
}

// Turns the instructions of one function into the text of a JavaScript function. Only numbers from the module reach that
// text. The heights of the stack are checked, and the types of operands are not.
// biome-ignore-all lint/correctness/noVoidTypeReturn: a case is one line this way
import { MOST_TEXT, Operands, slot } from './operands.js';
import {
  EXCEPTIONS,
  GARBAGE_COLLECTION,
  itemAt,
  Malformed,
  type Reader,
  type Signature,
  TOO_MUCH_CODE,
  Untranslatable,
  type ValueType,
} from './reader.js';
import { ACCESSES, FIRST_ACCESS, FIRST_NUMERIC, NUMERIC, SATURATING } from './templates.js';

/** What the instructions refer to. */
export interface Context {
  readonly types: readonly Signature[];
  /** The index of each function's type. */
  readonly functions: readonly number[];
}

interface Block {
  readonly kind: 'block' | 'loop' | 'if' | 'else';
  readonly signature: Signature;
  /** Of the stack below its parameters. */
  readonly height: number;
  readonly isDead: boolean;
}

/** https://webassembly.github.io/spec/js-api/#limits */
const MOST_LOCALS = 50_000;
const NO_RESULT = 0x40;
const OTHER_MEMORY = 0x40;
const ZEROS: Record<ValueType, string> = {
  i32: '0',
  i64: '0n',
  f32: '0',
  f64: '0',
  anyfunc: 'null',
  externref: 'null',
};

const LACKING: Record<number, string> = {
  ...Object.fromEntries([6, 7, 8, 9, 10, 0x18, 0x19, 0x1f].map((code) => [code, EXCEPTIONS])),
  ...Object.fromEntries([0x14, 0x15, 0xd3, 0xd4, 0xd5, 0xd6, 0xfb].map((code) => [code, GARBAGE_COLLECTION])),
  253: 'SIMD',
  254: 'threads',
};

const literal = (value: number) => (Object.is(value, -0) ? '(-0)' : `(${value})`);
const fill = (template: string, [first, second]: string[]) =>
  template.replace(/\$[01]/g, (name) => (name === '$0' ? first : second));

class Translator {
  readonly operands = new Operands();
  private readonly blocks: Block[];

  constructor(
    private readonly reader: Reader,
    private readonly context: Context,
    results: readonly ValueType[],
    private readonly locals: readonly ValueType[],
  ) {
    this.blocks = [{ kind: 'block', signature: { params: [], results }, height: 0, isDead: false }];
  }

  run(): void {
    while (this.blocks.length > 0) {
      const code = this.reader.byte();
      if (code - FIRST_NUMERIC in NUMERIC) this.compute(NUMERIC[code - FIRST_NUMERIC]);
      else if (code - FIRST_ACCESS in ACCESSES) this.access(ACCESSES[code - FIRST_ACCESS]);
      else if (code in LACKING) throw new Untranslatable(LACKING[code]);
      else if (code < 0x1a) this.control(code);
      else this.move(code);
    }
  }

  private control(code: number): void {
    const { reader, operands } = this;
    switch (code) {
      case 0x00:
        return this.leave('H.trap("unreachable");');
      case 0x01:
        return;
      case 0x02:
        return this.open('block', '');
      case 0x03:
        return this.open('loop', 'for(;;)');
      case 0x04:
        return this.open('if', `if(${operands.popTest()})`);
      case 0x05:
        return this.close('else');
      case 0x0b:
        return this.close('end');
      case 0x0c:
        return this.leave(this.jump(reader.u32()));
      case 0x0d: {
        const test = operands.popTest();
        return operands.emit(`if(${test}){${this.jump(reader.u32())}}`);
      }
      case 0x0e:
        return this.jumpByTable();
      case 0x0f:
        return this.leave(this.jump(this.blocks.length - 1));
      case 0x10:
      case 0x11:
        return this.call(code === 0x11);
      case 0x12:
      case 0x13:
        this.call(code === 0x13);
        return this.leave(this.jump(this.blocks.length - 1));
    }
    throw new Malformed(`there is no instruction ${code}`);
  }

  /** Constants, variables, tables and the size of the memory. */
  private move(code: number): void {
    const { reader, operands } = this;
    switch (code) {
      case 0x1a:
        // It may trap.
        return operands.emit(`${operands.pop().text};`);
      case 0x1b:
      case 0x1c: {
        if (code === 0x1c) reader.list(() => reader.valueType());
        const test = operands.popTest();
        const [first, second] = operands.popTexts(2);
        return operands.push(`(${test}?${first}:${second})`);
      }
      case 0x20:
        return operands.push(this.local());
      case 0x21:
      case 0x22: {
        const name = this.local();
        operands.emit(`${name}=${operands.pop().text};`);
        return code === 0x22 ? operands.push(name) : undefined;
      }
      case 0x23:
        return operands.push(`G[${reader.u32()}].value`);
      case 0x24:
        return operands.emit(`G[${reader.u32()}].value=${operands.pop().text};`);
      case 0x25:
        return this.compute(`T[${reader.u32()}].get($0)`);
      case 0x26:
        return this.invoke(`T[${reader.u32()}].set`, 2, 0);
      case 0x3f:
        reader.u32();
        return operands.push('M.pages');
      case 0x40:
        reader.u32();
        return this.invoke('M.grow', 1, 1);
      case 0x41:
        return operands.push(`(${reader.signed(32)})`);
      case 0x42:
        return operands.push(`(${reader.signed(64)}n)`);
      case 0x43:
      case 0x44:
        return operands.push(literal(reader.float(code === 0x43 ? 32 : 64)));
      case 0xd0:
        reader.valueType();
        return operands.push('null');
      case 0xd1:
        return this.compute('?$0===null');
      case 0xd2:
        return operands.push(`F[${reader.u32()}]`);
      case 0xfc:
        return this.bulk(reader.u32());
    }
    throw new Malformed(`there is no instruction ${code}`);
  }

  private bulk(code: number): void {
    const { reader, operands } = this;
    if (code in SATURATING) return this.compute(SATURATING[code]);
    const first = reader.u32();
    const second = [8, 10, 12, 14].includes(code) ? reader.u32() : 0;
    switch (code) {
      case 8:
        return this.invoke('M.init', 3, 0, `S[${first}]`);
      case 9:
        return operands.emit(`S[${first}]=S[${first}].subarray(0,0);`);
      case 10:
        return this.invoke('M.copy', 3, 0);
      case 11:
        return this.invoke('M.fill', 3, 0);
      case 12:
        return this.invoke(`T[${second}].init`, 3, 0, `E[${first}]`);
      case 13:
        return operands.emit(`E[${first}]=[];`);
      case 14:
        return this.invoke(`T[${first}].init`, 3, 0, `T[${second}].items`);
      case 15:
        return this.invoke(`T[${first}].grow`, 2, 1);
      case 16:
        return operands.push(`T[${first}].items.length`);
      case 17:
        return this.invoke(`T[${first}].fill`, 3, 0);
    }
    throw new Untranslatable(`the instruction 0xfc ${code}`);
  }

  private local(): string {
    const index = this.reader.u32();
    itemAt(this.locals, index, 'local');
    return `l${index}`;
  }

  private compute(template: string): void {
    const text = fill(template, this.operands.popTexts(template.includes('$1') ? 2 : 1));
    if (text[0] === '?') this.operands.push(`(${text.slice(1)}?1:0)`, text.slice(1));
    else this.operands.push(`(${text})`);
  }

  private access(template: string): void {
    if (this.reader.u32() & OTHER_MEMORY) throw new Untranslatable('several memories');
    const offset = this.reader.u32();
    // With no offset, an address that is negative is out of bounds as it stands.
    const withAddress = offset === 0 ? template : template.replace('$0', () => `($0>>>0)+${offset}`);
    if (template.includes('$1')) this.operands.emit(`${fill(withAddress, this.operands.popTexts(2))};`);
    else this.compute(withAddress);
  }

  private call(isIndirect: boolean): void {
    const { reader, context } = this;
    const index = reader.u32();
    const type = isIndirect ? index : itemAt(context.functions, index, 'function');
    const { params, results } = itemAt(context.types, type, 'type');
    const callee = isIndirect ? `T[${reader.u32()}].callee(${this.operands.pop().text},Y[${type}])` : `F[${index}]`;
    this.invoke(`${callee}.run`, params.length, results.length);
  }

  /** Several results come in an array. */
  private invoke(callee: string, count: number, results: number, ...more: string[]): void {
    const { operands } = this;
    const call = `${callee}(${[...operands.popTexts(count), ...more]});`;
    const { height } = operands;
    const taken = Array.from({ length: results }, (_, i) => `${slot(height + i)}=t[${i}];`);
    operands.emit(results === 0 ? call : results === 1 ? `${slot(height)}=${call}` : `t=${call}${taken.join('')}`);
    operands.resume(height, results);
  }

  private blockType(): Signature {
    const { reader } = this;
    if (reader.peek() < NO_RESULT || reader.peek() > 127) return itemAt(this.context.types, reader.u32(), 'type');
    if (reader.peek() !== NO_RESULT) return { params: [], results: [reader.valueType()] };
    reader.byte();
    return { params: [], results: [] };
  }

  private open(kind: Block['kind'], head: string): void {
    const { operands, blocks } = this;
    const signature = this.blockType();
    operands.emit(`b${blocks.length}:${head}{`);
    operands.popTexts(signature.params.length);
    const { height, isDead } = operands;
    blocks.push({ kind, signature, height, isDead });
    operands.floor = height;
    operands.resume(height, signature.params.length);
  }

  private close(by: 'else' | 'end'): void {
    const { operands, blocks } = this;
    const block = blocks[blocks.length - 1];
    const { params, results } = block.signature;
    if (by === 'else' && block.kind !== 'if') throw new Malformed('an else follows no if');
    if (!operands.isDead && operands.height !== block.height + results.length)
      throw new Malformed('a block leaves the wrong number of values');
    operands.emit(blocks.length === 1 ? this.jump(0) : block.kind === 'loop' ? 'break;' : '');
    blocks.pop();
    operands.resume(block.height, (by === 'else' ? params : results).length);
    operands.isDead = block.isDead;
    if (by === 'else') blocks.push({ ...block, kind: 'else' });
    if (blocks.length > 0) operands.emit(by === 'else' ? '}else{' : '}');
    operands.floor = blocks.at(-1)?.height ?? 0;
  }

  /** The statements that go to a label, for when the stack is in its variables. */
  private jump(depth: number): string {
    const { operands, blocks } = this;
    const index = blocks.length - 1 - depth;
    const { kind, signature, height } = itemAt(blocks, index, 'label');
    const count = (kind === 'loop' ? signature.params : signature.results).length;
    const from = operands.height - count;
    if (from < operands.floor && !operands.isDead) throw new Malformed('a branch lacks an operand');
    const values = Array.from({ length: count }, (_, i) => slot(from + i));
    if (index === 0) return count > 1 ? `return[${values}];` : `return ${values};`;
    const moves = from === height ? [] : values.map((value, i) => `${slot(height + i)}=${value};`);
    return `${moves.join('')}${kind === 'loop' ? 'continue' : 'break'} b${index};`;
  }

  /** An interpreter tries the cases of a `switch` one by one, so this halves the range instead. */
  private jumpByTable(): void {
    const { reader } = this;
    const depths = [...reader.list(() => reader.u32()), reader.u32()];
    const starts = [...depths.keys()].filter((at) => depths[at] !== depths[at - 1]);
    // Each case may move a thousand values.
    if (starts.length * this.jump(depths[0]).length > MOST_TEXT) throw new Untranslatable(TOO_MUCH_CODE);
    const choose = (low: number, high: number): string => {
      const middle = (low + high) >> 1;
      if (middle === low) return this.jump(depths[starts[low]]);
      return `if(t<${starts[middle]}){${choose(low, middle)}}${choose(middle, high)}`;
    };
    const { text } = this.operands.pop();
    this.leave(`t=${text}>>>0;${choose(0, starts.length)}`);
  }

  private leave(statement: string): void {
    this.operands.emit(statement);
    this.operands.isDead = true;
    this.operands.resume(this.operands.floor, 0);
  }
}

function textOf(reader: Reader, context: Context, { params, results }: Signature, locals: ValueType[]): string {
  const translator = new Translator(reader, context, results, [...params, ...locals]);
  translator.run();
  const { mostHeight, statements } = translator.operands;
  const variables = [
    't',
    ...locals.map((type, i) => `l${params.length + i}=${ZEROS[type]}`),
    ...Array.from({ length: mostHeight }, (_, height) => slot(height)),
  ];
  return `function(${params.map((_, i) => `l${i}`)}){var ${variables};${statements}}`;
}

export function translateFunction(reader: Reader, context: Context, signature: Signature): string {
  const locals: ValueType[] = [];
  for (const [count, type] of reader.list(() => [reader.u32(), reader.valueType()] as const)) {
    if (locals.length + count > MOST_LOCALS) throw new Malformed('a function has too many locals');
    for (let i = 0; i < count; i++) locals.push(type);
  }
  const text = textOf(reader, context, signature, locals);
  if (!reader.isDone) throw new Malformed('a function goes on after its end');
  return text;
}

/** Gives a JavaScript expression. */
export function translateConstant(reader: Reader, context: Context, type: ValueType): string {
  return `${textOf(reader, context, { params: [], results: [type] }, [])}()`;
}

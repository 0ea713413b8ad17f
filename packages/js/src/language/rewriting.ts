// Syntax that an engine has refused is rewritten into what it knows. Lines stay where they are, and so do the columns
// of every line that has none of that syntax.
import { createRequire } from 'node:module';
import type * as Acorn from 'acorn';
import type * as Walk from 'acorn-walk';

const requireLazily = createRequire(import.meta.url);

/** The tree of a longer script would not fit a thread's heap. */
const LONGEST = 8 * 2 ** 20;

/** A `function` is a script that must be one function expression and nothing else. */
export type Goal = 'script' | 'module' | 'function';

export type Ancestors = readonly Acorn.AnyNode[];

export class Edits {
  private readonly edits: { start: number; end: number; text: string }[] = [];

  constructor(private readonly source: string) {}

  /** Goes before what has been put in the same place. */
  prepend(at: number, text: string): void {
    this.edits.unshift({ start: at, end: at, text });
  }

  /** Goes after what has been put in the same place. */
  insert(at: number, text: string): void {
    this.replace(at, at, text);
  }

  replace(start: number, end: number, text: string): void {
    this.edits.push({ start, end, text });
  }

  /** Undefined if nothing has changed. */
  apply(): string | undefined {
    let [result, done] = ['', 0];
    for (const { start, end, text } of this.edits.sort((a, b) => a.start - b.start || a.end - b.end)) {
      result += this.source.slice(done, start) + text;
      done = end;
    }
    return this.edits.length > 0 ? result + this.source.slice(done) : undefined;
  }
}

/** What acorn's plugins override to decide what may be assigned to. */
interface Targets {
  toAssignable(node: Acorn.Node | null, isBinding: boolean, errors: unknown): unknown;
  checkLValSimple(node: Acorn.Node, bindingType?: number, clashes?: unknown): void;
}

/** V8 lets a call be assigned to, and throws only when it comes to that. */
const callTargets = (Parser: typeof Acorn.Parser) =>
  class extends (Parser as unknown as new () => Targets) {
    override toAssignable(node: Acorn.Node | null, isBinding: boolean, errors: unknown) {
      return node?.type === 'CallExpression' && !isBinding ? node : super.toAssignable(node, isBinding, errors);
    }

    override checkLValSimple(node: Acorn.Node, bindingType?: number, clashes?: unknown) {
      if (node.type !== 'CallExpression' || bindingType) super.checkLValSimple(node, bindingType, clashes);
    }
  } as unknown as typeof Acorn.Parser;

function parse(source: string, goal: Goal): Acorn.Program | undefined {
  const { Parser }: typeof Acorn = requireLazily('acorn');
  const sourceType = goal === 'module' ? 'module' : 'script';
  const program = Parser.extend(callTargets).parse(source, { ecmaVersion: 'latest', sourceType });
  const [first, second] = program.body;
  const isFunction = first?.type === 'ExpressionStatement' && first.expression.type === 'FunctionExpression';
  return goal !== 'function' || (isFunction && !second) ? program : undefined;
}

/** `visit` sees each node after its children. Undefined if the source is at fault, and the engine's error stands. */
export function rewrite(
  source: string,
  goal: Goal,
  visit: (node: Acorn.AnyNode, ancestors: Ancestors, edits: Edits) => void,
): string | undefined {
  if (source.length > LONGEST) return undefined;
  const { fullAncestor }: typeof Walk = requireLazily('acorn-walk');
  const edits = new Edits(source);
  try {
    const program = parse(source, goal);
    if (program) fullAncestor(program, (node, _state, ancestors) => visit(node as never, ancestors as never, edits));
  } catch (error) {
    // A RangeError is the end of the stack.
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
  return edits.apply();
}

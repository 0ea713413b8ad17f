// https://tc39.es/proposal-explicit-resource-management/, for a V8 that lacks the syntax. A scope with a `using` gets a
// `DisposableStack`, which has the rules for order and for suppressed errors.
import type { AnyNode, VariableDeclaration } from 'acorn';
import { type Ancestors, type Edits, type Goal, rewrite } from './rewriting.js';

const STACK = '$lb$using';

const isUsing = (node: AnyNode | null | undefined): node is VariableDeclaration =>
  node?.type === 'VariableDeclaration' && node.kind.endsWith('using');
const awaits = ({ kind }: VariableDeclaration) => kind === 'await using';

/** The texts that go round a scope. An error of its own is thrown again as the first disposal, for later ones to suppress. */
function frame(isAsync: boolean) {
  const open = `const ${STACK}=new ${isAsync ? 'Async' : ''}DisposableStack;`;
  const dispose = isAsync ? `await ${STACK}.disposeAsync()` : `${STACK}.dispose()`;
  return { open, dispose, start: `${open}try{`, end: `}catch(e){${STACK}.defer(()=>{throw e})}finally{${dispose}}` };
}

function toConst(declaration: VariableDeclaration, isInAsync: boolean, source: string, edits: Edits): void {
  const { start, declarations } = declaration;
  const keywords = source.slice(start, declarations[0].start);
  edits.replace(start, declarations[0].start, `const${keywords.slice('const'.length).replace(/./g, ' ')}`);
  const stack = isInAsync && !awaits(declaration) ? `${STACK}.use(new DisposableStack)` : STACK;
  for (const { id, init, end } of declarations) {
    if (!init) continue;
    // The value may be in parentheses, so the call starts at the name's end, and the `=` becomes an assignment in it.
    edits.insert(id.end, `=${stack}.use(${STACK}.value`);
    edits.insert(end, ')');
  }
}

function lowerScope(node: AnyNode & { body: AnyNode[] }, source: string, edits: Edits): void {
  const declarations = node.body.filter(isUsing);
  if (declarations.length === 0) return;
  const isAsync = declarations.some(awaits);
  const { open, dispose, start, end } = frame(isAsync);
  const first = node.body.find((each) => !('directive' in each)) as AnyNode;
  const last = node.body.at(-1) as AnyNode;
  // A module's imports and exports cannot be in a `try`, so one that throws disposes of nothing.
  edits.prepend(first.start, node.type === 'Program' ? open : `;${start}`);
  for (const declaration of declarations) toConst(declaration, isAsync, source, edits);
  edits.insert(last.end, node.type === 'Program' ? `;${dispose}` : end);
}

function lowerLoop(node: AnyNode, ancestors: Ancestors, source: string, edits: Edits): void {
  if (node.type === 'ForOfStatement' && isUsing(node.left)) {
    const { start, end } = frame(awaits(node.left));
    const [{ id }] = node.left.declarations;
    toConst(node.left, false, source, edits);
    edits.prepend(node.body.start, `{${start}${STACK}.use(${source.slice(id.start, id.end)});`);
    edits.insert(node.body.end, `${end}}`);
  } else if (node.type === 'ForStatement' && isUsing(node.init)) {
    const { start, end } = frame(awaits(node.init));
    // A label must stay on the loop, for `continue`.
    const labelled =
      ancestors[ancestors.findLastIndex((each) => each !== node && each.type !== 'LabeledStatement') + 1];
    edits.prepend(labelled.start, `{${start}`);
    toConst(node.init, false, source, edits);
    edits.insert(node.end, `${end}}`);
  }
}

/** Compiles a source, and if V8 refuses it, once more without `using`. */
export function compileWithUsing<T>(source: string, goal: Goal, compile: (source: string) => T): T {
  try {
    return compile(source);
  } catch (error) {
    const lowered = lowerUsing(source, goal);
    if (lowered === undefined) throw error;
    return compile(lowered);
  }
}

function lowerUsing(source: string, goal: Goal): string | undefined {
  if (!/\busing\s/.test(source)) return undefined;
  return rewrite(source, goal, (node, ancestors, edits) => {
    if (node.type === 'Program' || node.type === 'BlockStatement' || node.type === 'StaticBlock')
      lowerScope(node, source, edits);
    else lowerLoop(node, ancestors, source, edits);
  });
}

// https://tc39.es/ecma262/#sec-runtime-errors-for-function-call-assignment-targets
import type { AnyNode } from 'acorn';
import { type Goal, rewrite } from './rewriting.js';

const LOGICAL = new Set(['&&=', '||=', '??=']);
/** Makes a member of the call, whose key throws once the call has been made. */
const FAILING_KEY = '[(()=>{throw new ReferenceError("Invalid left-hand side in assignment")})()]';

function targetOf(node: AnyNode): AnyNode | undefined {
  if (node.type === 'UpdateExpression') return node.argument;
  if (node.type === 'AssignmentExpression') return LOGICAL.has(node.operator) ? undefined : node.left;
  return node.type === 'ForInStatement' || node.type === 'ForOfStatement' ? node.left : undefined;
}

/** Turns `f() = x` and its kin from a syntax error into one that is thrown when it is reached. */
export function deferCallTargets(source: string, goal: Goal): string | undefined {
  return rewrite(source, goal, (node, _ancestors, edits) => {
    const target = targetOf(node);
    if (target?.type === 'CallExpression') edits.insert(target.end, FAILING_KEY);
  });
}

import { Local, Op, unsigned } from './binary.mjs';

const NO_RESULT = 0x40;
const ZEROS = {
  127: { op: 0x41, bytes: [0] },
  126: { op: 0x42, bytes: [0] },
  125: { op: 0x43, bytes: Array(4).fill(0) },
  124: { op: 0x44, bytes: Array(8).fill(0) },
};

/** The callee's code as a block, whose `end` is that of the function. `slots` are its variables in the caller. */
function* asBlock({ type, locals, code }, slots) {
  const count = type.parameters.length;
  for (let i = count - 1; i >= 0; i--) yield { op: Local.Set, index: slots[i] };
  for (const [i, local] of locals.entries()) yield* [ZEROS[local], { op: Local.Set, index: slots[count + i] }];
  yield { op: Op.Block, bytes: [type.results[0] ?? NO_RESULT] };
  let depth = 0;
  for (const instruction of code) {
    const { op, index } = instruction;
    if (op === Op.Block || op === Op.Loop || op === Op.If) depth++;
    else if (op === Op.End) depth--;
    if (op === Op.Return) yield { op: Op.Br, bytes: unsigned(depth) };
    else yield op >= Local.Get && op <= Local.Tee ? { op, index: slots[index] } : instruction;
  }
}

/** No inlined body is running while another is, so all those in one caller share a pool of its locals. */
function slotsFor(callee, caller, pool) {
  const used = {};
  return [...callee.type.parameters, ...callee.locals].map((type) => {
    used[type] = (used[type] ?? 0) + 1;
    const key = `${type} ${used[type]}`;
    if (!pool.has(key)) pool.set(key, caller.type.parameters.length + caller.locals.push(type) - 1);
    return pool.get(key);
  });
}

/** Puts the body of each function that `shouldInline` picks in place of the calls to it, from the leaves up. */
export function inlineCalls(functions, shouldInline) {
  const isFinished = new Map();
  const visit = (caller) => {
    if (isFinished.has(caller)) return;
    isFinished.set(caller, false);
    const pool = new Map();
    caller.code = caller.code.flatMap((instruction) => {
      const callee = instruction.op === Op.Call && functions[instruction.index];
      if (callee) visit(callee);
      if (!isFinished.get(callee) || !shouldInline(callee, caller)) return instruction;
      return [...asBlock(callee, slotsFor(callee, caller, pool))];
    });
    isFinished.set(caller, true);
  };
  functions.forEach(visit);
}

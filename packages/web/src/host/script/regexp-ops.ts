import { fail, number, op, string } from '../bridge/op.js';

function compile(source: string, flags: string): RegExp {
  try {
    return new RegExp(source, [...new Set(`${flags}d`)].join(''));
  } catch (error) {
    return fail('SyntaxError', (error as Error).message);
  }
}

export const regExpOps = {
  /** For an expression that the script engine cannot hold. Gives the spans of the groups, by number and by name. */
  matchRegExp: op([string, string, string, number], (_page, source, flags, input, lastIndex) => {
    const indices = Object.assign(compile(source, flags), { lastIndex }).exec(input)?.indices;
    const named = indices?.groups && Object.entries(indices.groups).map(([name, span]) => [name, span ?? null]);
    return JSON.stringify(indices ? [indices, named ? Object.fromEntries(named) : null] : null);
  }),
};

// The options that choose a page's stages, and bound them.
import type { LaunchOptions } from '@lb/core';
import { choice, flag, integer, list, text, usageError, type ValuesOf } from './parse.js';

export const PIPELINE_FLAGS = {
  'flex-solver': text,
  heap: text,
  'no-layout': flag,
  parser: text,
  plugin: list,
  timeout: text,
} as const;

export const PIPELINE_HELP = `  --heap MB            the limit on a page's script heap (default 256)
  --parser NAME        parse5 (the default) or htmlparser2
  --flex-solver NAME   native (the default) or yoga
  --no-layout          compute no boxes: styles alone say what is hidden, and nothing has a place
  --plugin MODULE      load a plugin; repeatable`;

export function parsePipeline(values: ValuesOf<typeof PIPELINE_FLAGS>): Omit<LaunchOptions, 'engine'> {
  const timeout = Number(values.timeout ?? 30) * 1000;
  if (!(timeout >= 1)) throw usageError(`--timeout takes a number of seconds above 0, not '${values.timeout}'`);
  return {
    timeout,
    heapMb: integer('heap', values.heap, 32, 2048),
    parser: choice('parser', values.parser, ['parse5', 'htmlparser2']),
    flexSolver: choice('flex-solver', values['flex-solver'], ['native', 'yoga']),
    layout: !values['no-layout'],
    plugins: values.plugin,
  };
}

import type { Visit } from '@lb/crawl';
import type { Task } from './arguments.js';
import { visit } from './visit.js';

/** A task may have come through Redis, so whatever in it would write a file is left out. */
export const visitForCrawl: Visit = async (page, url, task) => {
  const outputs: string[] = [];
  const reading = {
    steps: [],
    read: {},
    ...(task as Partial<Task>),
    trace: undefined,
    screenshot: undefined,
    pdf: undefined,
  };
  if (reading.steps.length === 0 && reading.explain === undefined) reading.dump ??= 'semantic';
  await visit(page, url, reading, (output) => outputs.push(output));
  return outputs.join('\n');
};

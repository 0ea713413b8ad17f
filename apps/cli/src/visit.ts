import type { Page } from '@lb/core';
import type { Task } from './arguments.js';
import { textOf } from './terminal.js';

/** Carries out the task on one page. Output is handed over as it comes, so that a later failure does not lose it. */
export async function visit(page: Page, url: string, task: Task, print: (output: string) => void): Promise<void> {
  await page.goto(url);
  if (task.waitFor !== undefined) await page.waitForSelector(task.waitFor);
  if (task.scroll !== undefined) await page.scroll(task.scroll);
  for (const step of task.steps) {
    const value = await page.evaluate(step);
    print(textOf(value));
  }
  if (task.explain !== undefined) print(await page.explain(task.explain));
  if (task.dump === 'json') print(JSON.stringify(await page.report(task.read)));
  else if (task.dump) print(await page.view(task.dump, task.read));
}

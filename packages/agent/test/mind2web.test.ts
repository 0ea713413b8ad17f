import fs from 'node:fs';
import path from 'node:path';
import { evaluateMind2Web, scriptedProvider } from '@lb/agent';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../core/test/scratch.js';
import { serve } from '../../core/test/server.js';

const data = path.join(import.meta.dirname, 'fixtures/mind2web.json');
const tasks = JSON.parse(fs.readFileSync(data, 'utf8'));

test('each measure is what the steps add up to', async () => {
  const provider = scriptedProvider([
    { tool: 'browser_type', input: { target: 'e1', text: 'Lamp' } },
    { tool: 'browser_select_option', input: { ref: '@e2', values: ['large'] } },
    { tool: 'browser_click', input: { target: 'e3' } },
    'I cannot.',
  ]);
  const { micro, macro } = await evaluateMind2Web({ data, provider });
  expect(micro).toEqual({ coverage: 0.75, elementAccuracy: 0.75, operationF1: (0.8 + 2) / 4, stepSuccess: 0.5 });
  expect(macro).toMatchObject({ coverage: 0.5, stepSuccess: 1 / 3 });
});

test('tasks stream from a rows API, no further than is needed, and then from the cache', async () => {
  const rows = [
    ...tasks,
    { ...tasks[0], annotation_id: 'more' },
    ...Array(9).fill({ ...tasks[1], annotation_id: 'last' }),
  ].flatMap(({ actions, ...task }) =>
    actions.map((action) => ({
      row: {
        ...task,
        ...action,
        operation: JSON.stringify(action.operation),
        pos_candidates: action.pos_candidates.map((each) => JSON.stringify(each)),
      },
    })),
  );
  const asked = [];
  const { origin } = await serve({
    '/rows': (request, response) => {
      const { split, offset, length } = Object.fromEntries(new URL(request.url, 'http://x').searchParams);
      asked.push(`${split} ${offset}`);
      response.end(JSON.stringify({ rows: rows.slice(+offset, +offset + +length), num_rows_total: rows.length }));
    },
  });
  const options = { split: 'test_website', rowsUrl: `${origin}/rows`, cache: scratchFolder(), limitTasks: 3 };
  for (const _ of [1, 2])
    expect(await evaluateMind2Web(options)).toMatchObject({ tasks: 3, steps: 7, micro: { coverage: 6 / 7 } });
  expect(asked).toEqual(['test_website 0', 'test_website 5']);
});

test.each([
  [JSON.stringify(tasks).slice(0, -20), 'ends in the middle of a task'],
  ['[{"name": "lamp"}]', 'not a Mind2Web task'],
  ['', 'holds no tasks'],
])('bad data is named: %#', async (text, message) => {
  const folder = scratchFolder();
  fs.writeFileSync(path.join(folder, 'test_task_0.json'), text);
  await expect(evaluateMind2Web({ data: folder })).rejects.toThrow(message);
});

import fs from 'node:fs';
import path from 'node:path';
import { evaluateMind2Web, type Mind2WebStep } from '@lb/agent';
import { flag, help, integer, text, tokenize, usageError } from '@lb/flags';
import { toJsonLine } from '@lb/monitor';
import { MODEL_FLAGS, MODEL_HELP, parseProvider } from '../model-flags.js';
import { runCommand } from '../run-command.js';
import { print, showProgress } from '../terminal.js';

const HELP = `Usage: lb eval mind2web [options]

Scores lb's outline, and a model that reads it, on the steps of Mind2Web. Prints the scores as JSON.

  --split NAME         test_task (the default), test_website, test_domain or train
  --data PATH          a file or folder of tasks, in place of Hugging Face
  --dry-run            measure only coverage, which needs no model
  --limit-tasks N
  --out FILE           write a JSON line for each step, and the scores last

${MODEL_HELP}`;

runCommand(async () => {
  const flags = { ...MODEL_FLAGS, data: text, 'dry-run': flag, help, 'limit-tasks': text, out: text, split: text };
  const { values, positionals } = tokenize(process.argv.slice(3), flags);
  const { split, data, out } = values;
  if (values.help) return print(HELP);
  if (positionals.join() !== 'mind2web') throw usageError('the one evaluation is: lb eval mind2web');
  const limitTasks = integer('limit-tasks', values['limit-tasks'], 1, 1e9);
  const provider = values['dry-run'] ? undefined : parseProvider(values);
  let lines = 0;
  // The file is begun only once there is something for it, so that a failed start spares an earlier run's.
  const write = (record: object) => {
    if (out === undefined) return;
    fs.mkdirSync(path.dirname(out), { recursive: true });
    fs.writeFileSync(out, `${toJsonLine(record)}\n`, { flag: lines > 0 ? 'a' : 'w' });
  };
  const onStep = (step: Mind2WebStep) => {
    write(step);
    showProgress(`${++lines} steps`);
  };
  const report = await evaluateMind2Web({
    split,
    data,
    limitTasks,
    provider,
    onStep,
    rowsUrl: process.env.LB_HF_ROWS_URL,
  });
  showProgress('');
  write(report);
  print(JSON.stringify(report, null, 2));
});

import { listRuns } from '@lb/agent';
import { flag, help, text, tokenize } from '@lb/flags';
import { toJsonLine } from '@lb/monitor';
import { openSessions } from '@lb/session/client';
import { runCommand } from '../run-command.js';
import { print } from '../terminal.js';

const HELP = `Usage: lb sessions [--json] [--runs DIR]

Lists the agent's runs, the latest first, for lb chat --resume, and the browsers that lb open has left running.`;

runCommand(async () => {
  const { values } = tokenize(process.argv.slice(3), { help, json: flag, runs: text });
  if (values.help) return print(HELP);
  const [runs, browsers] = [listRuns(values.runs), await openSessions()];
  if (values.json) return print(toJsonLine({ runs, browsers }));
  for (const { id, steps, task } of runs)
    print(`run\t${id}\t${steps} steps\t${task.replace(/[\s\p{Cc}]+/gu, ' ').slice(0, 100)}`);
  for (const name of browsers) print(`browser\t${name}`);
});

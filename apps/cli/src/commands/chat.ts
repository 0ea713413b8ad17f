import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { Agent, listRuns, loadSkills, RunLog, type TraceEvent } from '@lb/agent';
import { LbError, withoutCredentials } from '@lb/core';
import { flag, integer, list, text, tokenize, usageError } from '@lb/flags';
import { createTools, lbHome } from '@lb/tools';
import { endSignal } from '../ending.js';
import { MODEL_FLAGS, MODEL_HELP, parseProvider } from '../model-flags.js';
import { runCommand } from '../run-command.js';
import { print, tell } from '../terminal.js';
import { parseTools, TOOL_FLAGS, TOOL_HELP } from '../tool-flags.js';

const FLAGS = {
  ...TOOL_FLAGS,
  ...MODEL_FLAGS,
  'context-tokens': text,
  'max-steps': text,
  'max-tokens': text,
  message: { ...text, short: 'm' },
  quiet: { ...flag, short: 'q' },
  resume: text,
  runs: text,
  skills: list,
} as const;

const HELP = `Usage: lb chat [options]

An agent that works the browser. Each line is a task; /NAME uses a skill, /skills lists them and /exit ends.
Ctrl-C stops the task, and loses nothing.

  -m, --message TASK   do this one task, and exit
  --resume [RUN]       carry on a run that lb sessions lists; by default the latest
  --runs DIR           where runs are kept (default ~/.lb/runs)
  --skills DIR         a folder of skills besides .lb/skills and ~/.lb/skills; repeatable
  --max-steps N        for one task (default 50)
  --max-tokens N       for one task, in and out
  --context-tokens N   the model's window (default 100000)
  --headless           hide the window of --browser chromium
  --quiet              do not show the steps

${MODEL_HELP}
${TOOL_HELP}`;

const STOPS = {
  steps: 'the limit on steps was reached',
  tokens: 'the limit on tokens was reached',
  interrupted: 'interrupted',
  refusal: 'the model refused',
};

function show(event: TraceEvent): void {
  if (event.type === 'reply' && event.text && event.calls.length > 0) tell(event.text);
  if (event.type === 'tool')
    tell(
      `${event.name} ${withoutCredentials(`${JSON.stringify(event.input)}`)}${event.isError ? ` failed: ${event.text}` : ''}`,
    );
  if (event.type === 'retry')
    tell(`${event.message}; trying again${event.waitMs ? ` in ${event.waitMs / 1000} s` : ''}`);
  if (event.type === 'compaction') tell(`compacted from ${event.before} to ${event.after} tokens`);
  if (event.type === 'end')
    tell(`tokens: ${event.usage.input} in, of which ${event.usage.cached} cached, and ${event.usage.output} out`);
}

function findLog(resume: string, runs: string | undefined): RunLog {
  const isFolder = fs.existsSync(path.join(resume, 'messages.jsonl'));
  const folder = isFolder ? resume : listRuns(runs).find(({ id }) => resume === 'latest' || id === resume)?.folder;
  if (!folder) throw usageError(`there is no run ${resume === 'latest' ? 'to resume' : resume}; see lb sessions`);
  return new RunLog(folder);
}

/** By the line that heads a tool's answer, which a page cannot forge. The file also has what a summary has replaced. */
function pagesReadIn({ folder }: RunLog): string[] {
  const text = fs.readFileSync(path.join(folder, 'messages.jsonl'), 'utf8');
  return Array.from(text.matchAll(/\\nurl: (https?:\/\/[\w.:[\]-]+)/g), ([, url]) => url).filter((url) =>
    URL.canParse(url),
  );
}

runCommand(async () => {
  const args = process.argv
    .slice(3)
    .map((arg, index, all) => (arg === '--resume' && /^-|^$/.test(all[index + 1] ?? '') ? '--resume=latest' : arg));
  const { values, positionals } = tokenize(args, FLAGS);
  if (values.help) return print(HELP);
  if (positionals.length > 0) throw usageError('give the task with -m');
  const hasDisplay = process.platform !== 'linux' || !!(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
  const contextTokens = integer('context-tokens', values['context-tokens'], 6000, 1e8);
  const options = parseTools({ headed: hasDisplay && values.browser !== undefined, ...values });
  const limits = {
    contextTokens,
    maxSteps: integer('max-steps', values['max-steps'], 1, 1e6),
    maxTokens: integer('max-tokens', values['max-tokens'], 1, 1e12),
  };
  const provider = parseProvider(values);
  const resumed = values.resume === undefined ? undefined : findLog(values.resume, values.runs);
  const tools = createTools({
    ...options,
    earlierPages: resumed && pagesReadIn(resumed),
    maxTokens: options.maxTokens ?? (contextTokens && Math.min(4000, contextTokens >> 3)),
  });
  const skills = [...(values.skills ?? []), path.join('.lb', 'skills'), path.join(lbHome(), 'skills')];
  const log = resumed ?? RunLog.start(values.runs);
  const agent = new Agent({ provider, tools, log, skills, ...limits, onEvent: values.quiet ? undefined : show });
  if (!values.quiet) tell(`the run is in ${log.folder}`);

  const lines =
    values.message === undefined
      ? readline.createInterface({ input: process.stdin, output: process.stderr, prompt: '> ' })
      : undefined;
  let task: AbortController | undefined;
  let closing: Promise<void> | undefined;
  /** Closing the browser ends a call in progress, and saves a recording. */
  const quit = () => {
    task?.abort();
    lines?.close();
    closing ??= tools.close();
    // The command's end reports a failure.
    closing.catch(() => undefined);
  };
  const interrupt = () => (task && !task.signal.aborted ? task.abort() : quit());
  endSignal(['SIGTERM', 'SIGHUP']).addEventListener('abort', quit);
  process.on('SIGINT', interrupt);
  lines?.on('SIGINT', interrupt);
  async function work(text: string): Promise<void> {
    task = new AbortController();
    const { text: answer, stop } = await agent.run(text, task.signal).finally(() => (task = undefined));
    if (answer && (stop === 'done' || stop === 'refusal')) print(answer);
    if (stop !== 'done')
      throw new LbError(
        'STOPPED',
        `${STOPS[stop]}; ${lines ? 'the next task' : `lb chat --resume ${path.basename(log.folder)}`} carries on from here`,
      );
  }

  try {
    if (!lines) return await work(values.message ?? '');
    const prompt = () => process.stdin.isTTY && !closing && lines.prompt();
    let failed = 0;
    prompt();
    for await (const line of lines) {
      if (closing || /^\/(exit|quit)\s*$/.test(line)) break;
      try {
        if (line.trim() === '/skills')
          for (const { name, description } of await loadSkills(skills)) print(`/${name}\t${description}`);
        else if (line.trim()) await work(line);
      } catch (error) {
        failed++;
        tell((error as Error).message);
      }
      prompt();
    }
    if (failed > 0 && !process.stdin.isTTY) throw new LbError('TASKS_FAILED', `${failed} of the tasks failed`);
  } finally {
    quit();
    await closing;
  }
});

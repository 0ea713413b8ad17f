import { LbError, type ReplayedStep, replay } from '@lb/core';
import { choice, flag, help, list, text, tokenize, usageError } from '@lb/flags';
import { runCommand } from '../run-command.js';
import { print, tell, textOf } from '../terminal.js';

const HELP = `lb replay makes the calls of a recording again, and prints what its scripts and views give.

Usage: lb replay FILE [options]

  --live               act on the real site, finding each target by its role and name
  --secret NAME=VAR    type the password called NAME from the environment variable VAR; repeatable
  --allow-domain HOST  with --live, refuse every other host; the default is as recorded; repeatable
  --plugin MODULE      load a plugin, as the recorded run did; repeatable
  --flex-solver yoga   if the recorded run had it
  --quiet              do not name each step

It ends with status 1, and names the step, if the run diverges from the recorded one.
`;

const FLAGS = {
  live: flag,
  secret: list,
  'allow-domain': list,
  plugin: list,
  'flex-solver': text,
  quiet: { ...flag, short: 'q' },
  help,
} as const;

/** A password on the command line would show in the list of processes. */
function readSecret(given: string): [string, string] {
  const [, name, variable] = /^(\w+)=(\w+)$/.exec(given) ?? [];
  const value = variable && process.env[variable];
  if (!value) throw usageError('--secret takes NAME=VAR, where VAR is an environment variable that is set');
  return [name, value];
}

function show({ command, value, error }: ReplayedStep): void {
  if (!error && ['evaluate', 'view', 'explain', 'report'].includes(command)) print(textOf(value));
}

runCommand(async () => {
  const { values, positionals } = tokenize(process.argv.slice(3), FLAGS);
  if (values.help) return print(HELP.trimEnd());
  if (positionals.length !== 1) throw usageError('give one recording; see lb replay --help');
  const { divergence } = await replay(positionals[0], {
    live: values.live,
    secrets: Object.fromEntries(values.secret?.map(readSecret) ?? []),
    allowedDomains: values['allow-domain'],
    plugins: values.plugin,
    flexSolver: choice('flex-solver', values['flex-solver'], ['native', 'yoga']),
    onStep(step) {
      if (!values.quiet) tell(`${step.description}${step.error ? `: ${step.error.message}` : ''}`);
      show(step);
    },
  });
  if (divergence) throw new LbError('REPLAY_DIVERGED', divergence);
});

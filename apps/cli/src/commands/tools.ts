import { flag, tokenize } from '@lb/flags';
import { toolDefinitions } from '@lb/tools';
import { runCommand } from '../run-command.js';
import { print } from '../terminal.js';
import { parseTools, TOOL_FLAGS } from '../tool-flags.js';

runCommand(async () => {
  const { values } = tokenize(process.argv.slice(3), { ...TOOL_FLAGS, json: flag });
  if (values.help)
    return print(
      'Usage: lb tools [--json] [--browser NAME]\n\nLists the tools that a model is offered. A ? marks an optional argument.',
    );
  const definitions = toolDefinitions(parseTools(values));
  if (values.json) return print(JSON.stringify(definitions));
  for (const { name, description, inputSchema } of definitions) {
    const names = Object.keys(inputSchema.properties ?? {}).map((each) =>
      inputSchema.required?.includes(each) ? each : `${each}?`,
    );
    print(`${name}(${names.join(', ')})\n  ${description}`);
  }
});

import { once } from 'node:events';
import { integer, text, tokenize, usageError } from '@lb/flags';
import { serveHttp, serveStdio } from '@lb/tools/mcp';
import { endSignal } from '../ending.js';
import { runCommand } from '../run-command.js';
import { print, tell } from '../terminal.js';
import { parseTools, TOOL_FLAGS, TOOL_HELP } from '../tool-flags.js';

/** The bundler sets it. */
declare const LB_VERSION: string;

const HELP = `Usage: lb mcp [options]

Serves lb's browser tools over the Model Context Protocol, on standard input and output.

  --port N             serve streamable HTTP at /mcp instead; 0 takes a free port
  --host HOST          default 127.0.0.1; any other needs a bearer token in LB_MCP_TOKEN

${TOOL_HELP}`;

runCommand(async () => {
  const { values, positionals } = tokenize(process.argv.slice(3), { ...TOOL_FLAGS, host: text, port: text });
  if (values.help) return print(HELP);
  if (positionals.length > 0) throw usageError('lb mcp takes only options; see lb mcp --help');
  const port = integer('port', values.port, 0, 65_535);
  if (port === undefined && values.host !== undefined) throw usageError('--host needs --port');
  const signal = endSignal();
  if (port === undefined) return serveStdio(parseTools(values), LB_VERSION, signal);
  const server = await serveHttp(
    parseTools(values),
    { host: values.host, port, token: process.env.LB_MCP_TOKEN },
    LB_VERSION,
  );
  tell(`serving MCP at ${server.url}`);
  if (!signal.aborted) await once(signal, 'abort');
  await server.close();
});

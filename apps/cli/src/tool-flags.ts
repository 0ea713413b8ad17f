// The options of every command that offers the tools.
import path from 'node:path';
import { flag, help, integer, list, text, usageError, type ValuesOf } from '@lb/flags';
import type { ToolOptions } from '@lb/tools';
import { BROWSER_FLAGS, parseLaunch } from './browser-flags.js';

export const TOOL_FLAGS = {
  ...BROWSER_FLAGS,
  'allow-file': flag,
  'answer-tokens': text,
  help,
  secret: list,
  'upload-dir': list,
} as const;

export const TOOL_HELP = `The tools
  --secret NAME=HOST   let {{NAME}} be typed on that host, from the variable NAME; repeatable
  --upload-dir DIR     allow uploads from this folder; repeatable
  --allow-file         allow file: URLs
  --answer-tokens N    the most that a page may put in one answer (default 4000)

The options of lb --help for the page, the user, the network and a real browser apply too.
`;

function parseSecrets(entries: readonly string[] = []): ToolOptions['secrets'] {
  const secrets = new Map<string, { value: string; domains: string[] }>();
  for (const entry of entries) {
    const [, name, hosts] = /^(\w+)=([\w.*:,[\]-]+)$/.exec(entry) ?? [];
    if (!name) throw usageError('--secret takes NAME=HOST, and finds the value in the environment variable NAME');
    const value = process.env[name];
    if (!value) throw usageError(`the environment variable ${name} is not set`);
    secrets.set(name, { value, domains: [...(secrets.get(name)?.domains ?? []), ...hosts.split(',')] });
  }
  return Object.fromEntries(secrets);
}

export function parseTools(values: ValuesOf<typeof TOOL_FLAGS>): ToolOptions {
  return {
    launch: parseLaunch(values),
    secrets: parseSecrets(values.secret),
    uploadFolders: values['upload-dir']?.map((folder) => path.resolve(folder)),
    allowFile: values['allow-file'],
    maxTokens: integer('answer-tokens', values['answer-tokens'], 100, 1_000_000),
  };
}

import { type ParseArgsConfig, parseArgs } from 'node:util';

export const text = { type: 'string' } as const;
export const list = { type: 'string', multiple: true } as const;
export const flag = { type: 'boolean' } as const;
export const help = { ...flag, short: 'h' } as const;
const DEFAULT_SCREENS = 50;

export type Flags = NonNullable<ParseArgsConfig['options']>;
export type ValuesOf<Options extends Flags> = {
  [Name in keyof Options]?: Options[Name] extends typeof list
    ? string[]
    : Options[Name] extends typeof text
      ? string
      : boolean;
};

export const usageError = (message: string): Error => Object.assign(new Error(message), { code: 'USAGE' });

/** Joins each option to its value, so that a value may start with a dash and `--scroll` may go without one. */
function joinValues(args: readonly string[], options: Flags, command: string): string[] {
  const isOption = (arg: string) => arg.startsWith('--') && Object.hasOwn(options, arg.slice(2));
  const shorts = new Map(
    Object.entries(options).flatMap(([name, { short }]) => (short ? [[`-${short}`, `--${name}`]] : [])),
  );
  const joined: string[] = [];
  const positionals: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const [arg, next] = [shorts.get(args[index]) ?? args[index], args[index + 1] as string | undefined];
    if (arg === '--') return [...joined, arg, ...positionals, ...args.slice(index + 1)];
    if (arg === '--scroll' && isOption(arg))
      joined.push(`${arg}=${/^-?\d+(\.\d+)?$/.test(next ?? '') ? args[++index] : DEFAULT_SCREENS}`);
    else if (isOption(arg) && options[arg.slice(2)].type === 'string') {
      if (next === undefined || isOption(next)) throw usageError(`${arg} needs a value`);
      joined.push(`${arg}=${args[++index]}`);
    } else if (!/^-\S/.test(arg)) positionals.push(arg);
    else if (isOption(arg.split('=')[0])) joined.push(arg);
    else throw usageError(`unknown option ${arg.split('=')[0]}; see ${command} --help`);
  }
  // A line of the outline starts with a dash, and is no option.
  return [...joined, '--', ...positionals];
}

export function integer(name: string, given: string | undefined, least: number, most: number): number | undefined {
  if (given === undefined) return undefined;
  if (/^\d+$/.test(given) && Number(given) >= least && Number(given) <= most) return Number(given);
  throw usageError(`--${name} takes a whole number from ${least} to ${most}, not '${given}'`);
}

export function choice<Name extends string>(
  name: string,
  given: string | undefined,
  names: readonly Name[],
): Name | undefined {
  if (given === undefined || names.includes(given as Name)) return given as Name | undefined;
  throw usageError(`--${name} takes ${names.slice(0, -1).join(', ')} or ${names.at(-1)}, not '${given}'`);
}

/** `command` is where an error sends the user for help. */
export function tokenize<Options extends Flags>(
  args: readonly string[],
  options: Options,
  command = 'lb',
): { values: ValuesOf<Options>; positionals: string[] } {
  try {
    const { values, positionals } = parseArgs({
      args: joinValues(args, options, command),
      options: options as Flags,
      allowPositionals: true,
    });
    return { values: values as ValuesOf<Options>, positionals };
  } catch (error) {
    throw usageError((error as Error).message);
  }
}

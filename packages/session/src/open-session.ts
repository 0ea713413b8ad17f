// A session's tools, and the options that its first command bound it to.
import { isSecretHeader } from '@lb/core';
import { type Flags, integer, type NETWORK_FLAGS, text, usageError, type ValuesOf } from '@lb/flags';
import { createTools, type ToolOptions, type Tools } from '@lb/tools';
import { type Bounds, describeLoss, findRemains, leaveRemains, withWholePaths } from './remains.js';

export const SESSION_FLAGS = { idle: text, session: text } as const;

export type Values = ValuesOf<typeof SESSION_FLAGS & typeof NETWORK_FLAGS>;

/** The flags that set a session up, and what they mean. */
export interface ToolFlags {
  readonly flags: Flags;
  parse(values: Values): ToolOptions;
}

export const idleSeconds = (values: Values | undefined): number => integer('idle', values?.idle, 1, 86_400) ?? 600;

/** The options of a command that are the session's. */
function optionsOf(values: Values, { flags }: ToolFlags): Values {
  idleSeconds(values);
  const own = Object.entries(values).filter(([name]) => name === 'idle' || name in flags);
  return withWholePaths(Object.fromEntries(own));
}

/** Where a command's credentials are to go, if it has any and does not say: to its own URL. */
function impliedOrigin(values: Values, url: unknown): string | undefined {
  const hasSecret =
    (values['http-credentials'] ?? values['client-cert']) !== undefined ||
    values.header?.some((line) => isSecretHeader(line.split(':')[0]));
  const origin = typeof url === 'string' && /^https?:/.test(url) ? URL.parse(url)?.origin : undefined;
  return hasSecret && !values['credential-origin'] ? origin : undefined;
}

export class OpenSession {
  readonly tools: Tools;
  values: Values;
  private readonly bounds: Bounds;
  private fate: string | undefined;

  /** It carries on from the remains in `file` if there are any, and then warns of what it has lost. */
  constructor(
    private readonly file: string,
    private readonly toolFlags: ToolFlags,
    given: Values,
    url: unknown,
    warn: (message: string) => void,
  ) {
    const [remains, values] = [findRemains(file), optionsOf(given, toolFlags)];
    const all: Values = { ...remains?.options, ...values };
    // A certificate is the one credential that comes back, and it stays with the origin that it had.
    const kept = remains?.options['client-cert'] && !values['client-cert'] ? remains.origin : undefined;
    const origin = all['credential-origin'] ? undefined : (kept ?? impliedOrigin(values, url));
    this.values = all;
    this.bounds = { origin, hasReadPublicPage: remains?.hasReadPublicPage };
    this.tools = createTools({
      ...toolFlags.parse(origin ? { ...all, 'credential-origin': [origin] } : all),
      hasReadPublicPage: this.bounds.hasReadPublicPage,
      onPublicPage: () => {
        this.bounds.hasReadPublicPage = true;
        this.note(this.fate);
      },
    });
    this.note();
    if (remains) warn(describeLoss(remains, values));
  }

  /** A command may repeat the session's options, but never has another quietly ignored. */
  admit(given: Values, url: unknown): void {
    const values = optionsOf(given, this.toolFlags);
    const differing = (Object.keys(this.toolFlags.flags) as (keyof Values)[]).find(
      (name) => values[name] !== undefined && `${values[name]}` !== `${this.values[name]}`,
    );
    if (differing) throw usageError(`the session was started with another --${differing}; end it first with lb close`);
    const [own, origin] = [this.bounds.origin, impliedOrigin(values, url)];
    if (origin && own && origin !== own)
      throw usageError(
        `the session's credentials are for ${own}; to send them elsewhere too, start it with --credential-origin`,
      );
    if (values.idle !== undefined) this.values = { ...this.values, idle: values.idle };
  }

  /** Writes down what it would come back with. */
  note(fate?: string): void {
    this.fate = fate;
    leaveRemains(this.file, this.values, this.bounds, fate);
  }
}

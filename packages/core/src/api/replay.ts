import { withoutCredentials } from '@lb/net';
import type { Action, Command, Locator, PageCommands, RoleTarget } from '../engine/commands.js';
import type { LaunchOptions } from '../engine/engine.js';
import { describeLocator, isRef } from '../engine/targets.js';
import type { Capture } from '../history/capture.js';
import { decodeRecording, type Recording, readBytes, type Step } from '../history/file.js';
import { isHar } from '../history/har-transport.js';
import { differenceOf } from '../history/player.js';
import { argumentsOf } from '../history/tape.js';
import { type Fault, faultOf, LbError } from '../model/errors.js';
import { given } from '../model/options.js';
import { launch } from './browser.js';
import type { Context } from './context.js';
import type { Page } from './page.js';

export interface ReplayOptions
  extends Pick<
    LaunchOptions,
    'allowedDomains' | 'allowPrivateNetwork' | 'flexSolver' | 'headers' | 'plugins' | 'proxy' | 'workers'
  > {
  /** Acts on the real site, finding each target by its role and name. */
  live?: boolean;
  /** The passwords that were typed, by name. A live replay needs them. */
  secrets?: Readonly<Record<string, string>>;
  /** Hears each step as it ends. */
  onStep?(step: ReplayedStep): void;
}

export interface ReplayedStep {
  /** The call, or for an action its kind. */
  command: string;
  /** Such as `click button "Buy"`. */
  description: string;
  value?: unknown;
  error?: Fault;
}

export interface ReplayResult {
  steps: ReplayedStep[];
  /** The first way in which the run differed from the recorded one, if it did. */
  divergence: string | null;
}

/** Reads that name elements by ref, which mean nothing on another day. */
const BY_REF = new Set(['query', 'fact', 'style', 'validate']);

function describe({ command, args, targets }: Step): Pick<ReplayedStep, 'command' | 'description'> {
  if (command !== 'act')
    return {
      command,
      description: command === 'goto' || command === 'view' ? withoutCredentials(`${command} ${args[0]}`) : command,
    };
  const [action] = args as Action[];
  const target = targets?.[0] ?? action.target;
  return {
    command: action.kind,
    description: [action.kind, action.kind === 'press' && action.key, target && describeLocator(target)]
      .filter(Boolean)
      .join(' '),
  };
}

function liveAction(action: Action, targets: readonly (RoleTarget | undefined)[] = []): Action {
  const again = (locator: Locator, index: number) => {
    if (!targets[index] && typeof locator === 'string' && isRef(locator))
      throw new LbError('NO_MATCH', `${locator} had no role and name to find it by`);
    return targets[index] ?? locator;
  };
  return {
    ...action,
    ...(action.target && { target: again(action.target, 0) }),
    ...('to' in action && { to: again(action.to, 1) }),
  };
}

/** Makes a recording's calls again, each on the page that stands for the recorded one. */
class Rerun {
  private readonly contexts = new Map<number, Context>();
  /** Each tab with its popups. */
  private readonly windows = new Map<number, Page[]>();
  private readonly captures = new Map<unknown, Capture>();

  constructor(
    private readonly recording: Recording,
    private readonly newContext: (options: LaunchOptions) => Context,
    private readonly options: ReplayOptions,
  ) {}

  async pageOf({ tab, window }: Step): Promise<Page> {
    if (!this.windows.has(tab)) {
      const { context: id, settings } = this.recording.tabs[tab];
      const context = this.contexts.get(id) ?? this.newContext(settings);
      this.contexts.set(id, context);
      this.windows.set(tab, [context.home.adopt(await context.engine.newPage(settings))]);
    }
    const all = new Set(this.windows.get(tab));
    for (const page of all) for (const popup of page.connection.activity.list('popups')) all.add(popup);
    const page = [...all].filter((each) => !each.isClosed())[window];
    if (!page) throw new LbError('CLOSED', 'the popup that it was made on is not open');
    return page;
  }

  async perform(page: Page, step: Step): Promise<unknown> {
    const { connection } = page;
    const { live, secrets } = this.options;
    const args = argumentsOf({ kind: 'call', ...step }, secrets);
    switch (step.command) {
      case 'act':
        return connection.act(live ? liveAction(args[0] as Action, step.targets) : (args[0] as Action));
      case 'closeWindow':
        return page.close();
      case 'fork':
        return void this.windows.set(args[1] as number, [await page.fork({ writes: args[0] ? 'hold' : 'send' })]);
      case 'release':
        return page.heldRequests.find(({ id }) => id === args[0])?.release();
      case 'capture':
        return void this.captures.set(args[0], await connection.copier().capture(args[0] as string));
      case 'restore': {
        const capture = this.captures.get(args[0]);
        if (!capture) throw new LbError('UNSUPPORTED', 'it restored a snapshot that was made outside the recording');
        return connection.copier().restore(capture, {});
      }
    }
    if (step.command === 'goto') page.context().noteGoto(args[0] as string);
    const isShown = step.command === 'view' ? args[0] !== 'html' : step.command === 'tree';
    const value = await connection[isShown ? 'show' : 'call'](
      step.command as Command,
      ...(args as Parameters<PageCommands[Command]>),
    );
    return step.command === 'evaluate' && typeof value === 'string' ? JSON.parse(value) : value;
  }
}

/** Makes the calls of a recording again. It stops at a step that fails or leads elsewhere, unless it did so when recorded. */
export async function replay(file: string, options: ReplayOptions = {}): Promise<ReplayResult> {
  const { live, secrets = {}, onStep, ...launchOptions } = options;
  const bytes = await readBytes(file);
  if (isHar(bytes))
    throw new LbError(
      'BAD_RECORDING',
      `${file} is a HAR file, which holds no actions: open a page with it as the replay`,
    );
  const recording = decodeRecording(bytes, file);
  const missing = recording.steps.find(({ secret }) => secret !== undefined && !Object.hasOwn(secrets, secret));
  if (live && missing) throw new LbError('BAD_OPTION', `a live replay needs the secret '${missing.secret}'`);
  const browser = await launch({
    allowedDomains: recording.allowedDomains,
    ...given(launchOptions),
    network: live ? undefined : { replay: file },
  });
  const rerun = new Rerun(recording, (settings) => browser.newContext(settings), options);
  const result: ReplayResult = { steps: [], divergence: null };
  try {
    for (const [index, step] of recording.steps.entries()) {
      // What failed has left no target to find again.
      if (live && (BY_REF.has(step.command) || (step.command === 'act' && step.fault))) continue;
      const replayed: ReplayedStep = describe(step);
      let page: Page | undefined;
      try {
        page = await rerun.pageOf(step);
        replayed.value = await rerun.perform(page, step);
      } catch (error) {
        replayed.error = faultOf(error);
      }
      result.steps.push(replayed);
      onStep?.(replayed);
      // A query often holds what is new each time, such as a token.
      const place = (url?: string) => (live || step.url === undefined ? step.url && url?.split(/[?#]/)[0] : step.url);
      const difference = differenceOf(
        { fault: step.fault, url: place(step.url) },
        { fault: replayed.error?.code, url: place(page?.url() ?? step.url) },
      );
      const warning = page?.warnings().find(({ code }) => code === 'REPLAY_DIVERGED')?.message;
      const why = difference && `${difference}${replayed.error ? `: ${replayed.error.message}` : ''}`;
      if (why || warning) result.divergence ??= `step ${index + 1} (${replayed.description}): ${warning ?? why}`;
      if (difference) break;
    }
  } finally {
    await browser.close();
  }
  return result;
}

import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Effect, LbError } from '@lb/core';
import { confine } from '../guards.js';
import type { Session } from '../session.js';
import type { Tab } from '../tab.js';
import { brief } from '../text.js';
import { badInput, boolean, list, number, object, oneOf, string, tool } from '../tool.js';

const target = string();
const LONGEST_WAIT_SECONDS = 30;
const SCROLL_PIXELS = 600;
const DIRECTIONS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

const codeOf = (error: unknown) => (error as LbError).code;

/** A secret is typed into the very element whose document was checked. */
async function type(
  { secrets, signal }: Session,
  tab: Tab,
  place: string | undefined,
  text: string,
  submit?: boolean,
): Promise<Effect> {
  if (!secrets.isUsedIn(text))
    return tab.page.type(place === undefined ? null : tab.target(place), text, {
      clear: place !== undefined,
      submit,
      signal,
    });
  if (place === undefined) throw badInput('a secret needs a target');
  const field = await tab.page.element(tab.target(place));
  return tab.page.type(field, secrets.fillIn(text, await field.documentUrl()), { clear: true, submit, signal });
}

async function fill(session: Session, tab: Tab, place: string, value: string): Promise<Effect> {
  const { signal } = session;
  const field = await tab.page.element(tab.target(place));
  const [tag, attributes] = [await field.tagName(), await field.attributes()];
  if (tag === 'select') return tab.page.select(field, value, { signal });
  if (!/^(checkbox|radio)$/i.test(attributes.type ?? '') && !('aria-checked' in attributes))
    return type(session, tab, place, value);
  if (value !== 'true' && value !== 'false') throw badInput(`${place} takes "true" or "false"`);
  return tab.page[value === 'true' ? 'check' : 'uncheck'](field, { signal });
}

export const actingTools = [
  tool(
    'click',
    'Click. Like every action, it waits for the consequences and reports them: + added, - removed, ~ changed, = around them.',
    object(
      { target: string('A ref such as e7, a line of the outline or its start, or CSS') },
      { doubleClick: boolean(), button: oneOf('left', 'right', 'middle') },
    ),
    (session, { target, doubleClick, button }) =>
      session.act((tab, call) =>
        tab.page.click(tab.target(target), { ...call, button, clickCount: doubleClick ? 2 : 1 }),
      ),
  ),

  tool(
    'type',
    'Replace the text of a field, key by key. With no target, type at the caret.',
    object({ text: string() }, { target, submit: boolean('Then press Enter') }),
    (session, { target, text, submit }) => session.act((tab) => type(session, tab, target, text, submit)),
  ),

  tool(
    'fill_form',
    'Set several fields at once.',
    object(
      { fields: list(object({ target, value: string('Text, an option, or true or false') }, {})) },
      { submit: boolean('Then press Enter') },
    ),
    (session, { fields, submit }) =>
      session.act(async (tab, call) => {
        const effects: Effect[] = [];
        for (const { target, value } of fields) {
          try {
            effects.push(await fill(session, tab, target, value));
          } catch (error) {
            throw new LbError(
              codeOf(error),
              `${(error as Error).message}. The ${effects.length} fields before it were set, and none after`,
            );
          }
        }
        return submit ? [...effects, await tab.page.press('Enter', call)] : effects;
      }),
  ),

  tool(
    'select_option',
    'Choose in a <select>, by label or value.',
    object({ target, values: list(string()) }, {}),
    (session, { target, values }) => session.act((tab, call) => tab.page.select(tab.target(target), values, call)),
  ),

  tool(
    'press_key',
    'Press a key such as Enter, ArrowDown or Control+a.',
    object({ key: string() }, { target }),
    (session, { key, target }) =>
      session.act((tab, call) => tab.page.press(key, { ...call, target: target && tab.target(target) })),
  ),

  tool('hover', 'Move the pointer over a target.', object({ target }, {}), (session, { target }) =>
    session.act((tab, call) => tab.page.hover(tab.target(target), call)),
  ),

  tool('drag', 'Drag a target onto another.', object({ target, to: target }, {}), (session, { target, to }) =>
    session.act((tab, call) => tab.page.drag(tab.target(target), tab.target(to), call)),
  ),

  tool(
    'scroll',
    'Scroll the page or a target, to load more. The outline already covers what is off screen.',
    object({}, { direction: oneOf('up', 'down', 'left', 'right'), pixels: number(), target }),
    (session, { target, direction, pixels = SCROLL_PIXELS }) => {
      const [x, y] = DIRECTIONS[direction ?? 'down'].map((sign) => sign * pixels);
      return session.act((tab, call) => tab.page.scroll({ ...call, target: target && tab.target(target), x, y }));
    },
  ),

  tool(
    'wait_for',
    'Wait for one of these. Seldom needed.',
    object(
      {},
      { text: string(), textGone: string(), selector: string(), url: string('A glob'), time: number('Seconds') },
    ),
    async (session, input) => {
      const { text, textGone, selector, url, time } = input;
      if (Object.keys(input).length !== 1) throw badInput('give exactly one of text, textGone, selector, url and time');
      if (time === undefined) {
        return session.act(({ page }, call) => {
          if (selector !== undefined) return page.waitForSelector(selector, { ...call, state: 'visible' });
          return url === undefined
            ? page.waitForText(text ?? textGone ?? '', { ...call, gone: text === undefined })
            : page.waitForURL(url, call);
        });
      }
      if (time < 0 || time >= LONGEST_WAIT_SECONDS)
        throw badInput(`time must be under ${LONGEST_WAIT_SECONDS} seconds`);
      const { signal, options } = session;
      const script = `new Promise((resolve) => setTimeout(resolve, ${time * 1000}))`;
      const waiting =
        options.launch?.clock === 'virtual'
          ? session.tab.page.evaluate({ script, signal })
          : sleep(time * 1000, undefined, { signal });
      // The page may well navigate meanwhile, which is the end of a script's wait.
      await waiting.catch((error) => codeOf(error) === 'SCRIPT_ERROR' || Promise.reject(error));
      return session.tab.report([]);
    },
  ),

  tool(
    'evaluate',
    'Run JavaScript, an expression or a function, and get its value as JSON.',
    object({ function: string() }, {}),
    async ({ tab, secrets, maxTokens, signal }, { function: source }) => {
      if (secrets.belongsTo(tab.page.url()))
        throw new LbError('REFUSED', 'scripts are off on a domain that has a secret, since one could read it');
      const isFunction = /^\s*(async\b\s*)?(function\b|(\([^()]*\)|[\w$]+)\s*=>)/.test(source);
      const script = isFunction ? `(${source.trim().replace(/;$/, '')}\n)()` : source;
      const json = secrets.hide(`${JSON.stringify(await tab.page.evaluate({ script, signal }))}`);
      const cut = json.length > maxTokens ? [`the value has ${json.length} characters; ask for less of it`] : [];
      return tab.report(
        [],
        [`value: ${cut.length > 0 ? brief(json, maxTokens) : json.replace(/[\u0085\u2028\u2029]/g, ' ')}`, ...cut],
      );
    },
  ),

  tool(
    'handle_dialog',
    'Say how to answer the next confirm or prompt. Call it before the action; otherwise they are dismissed.',
    object({ accept: boolean() }, { promptText: string() }),
    async (session, { accept, promptText }) => {
      const { page } = session.tab;
      await page.setDialogPolicy(accept ? (promptText === undefined ? 'accept' : { text: promptText }) : 'dismiss');
      session.accepting = accept ? page : undefined;
      return `The next dialog will be ${accept ? 'accepted' : 'dismissed'}. Now do what opens it.`;
    },
  ),

  tool(
    'file_upload',
    'Give files to a file input, or to what opens a chooser.',
    object({ paths: list(string()) }, { target }),
    (session, { paths, target = 'input[type=file]' }) =>
      session.act(
        (tab, call) =>
          tab.page.upload(
            tab.target(target),
            paths.map((file) => confine(file, session.options.uploadFolders)),
            call,
          ),
        // The input is often hidden, and the page may say nothing.
        paths.map((file) => `chosen: ${JSON.stringify(brief(basename(file)))}`),
      ),
  ),
];

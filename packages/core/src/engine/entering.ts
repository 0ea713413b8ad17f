import {
  canBeReadOnly,
  controlValue,
  flatParent,
  inputType,
  isContentEditable,
  NONE,
  type NodeId,
  State,
  sanitizeValue,
} from '@lb/dom';
import { standInOf } from '@lb/semantic';
import type { Input } from '@lb/web';
import { LbError } from '../model/errors.js';
import { verifying } from './arrival.js';
import { faceOf, fieldsIn, isControl, isRelay, secretOf } from './fields.js';
import { pressing, typing } from './keys.js';
import { GAP_MS, type Hands, type Of, type Plan } from './plan.js';
import type { Targets } from './targets.js';

type Entry = Omit<Of<'type'>, 'kind'>;

const PICKED = /^(date|month|week|time|datetime-local|color|range)$/;
/** With a key's two events, that is over a frame, which some editors need to show a new line. */
const LINES_GAP_MS = 10;

/** The target itself if it takes text, or else the one field in it. */
function fieldOf(targets: Targets, target: Entry['target']): NodeId {
  const { dom } = targets;
  const element = target === undefined ? targets.focused() : targets.findControl(target);
  if (!element) throw new LbError('NOT_EDITABLE', 'nothing has the focus: name a field, or click one first');
  if (isControl(dom, element) || PICKED.test(inputType(dom, element)) || isContentEditable(dom, element))
    return element;
  const fields = fieldsIn(dom, element);
  if (fields.length !== 1) throw targets.refuse('NOT_EDITABLE', element, 'takes no text');
  return fields[0];
}

/** Why a pointer cannot get to the field itself. */
function obstacleTo(targets: Targets, field: NodeId): LbError | undefined {
  try {
    const handle = targets.reachable(field);
    // A slider or a drop-down takes keys wherever its input lies. An editor may have to be clicked first.
    const isDrawn = handle === standInOf(targets.source, field) && targets.dom.tag(field) === 'input';
    return handle === field || isDrawn ? undefined : targets.refuse('NOT_VISIBLE', field, 'is not visible');
  } catch (error) {
    if (error instanceof LbError) return error;
    throw error;
  }
}

/** Clicks an editor, which must then give its field the focus. What has a meaning of its own is never clicked. */
async function clickInto({ surface, look }: Hands, field: NodeId, face: NodeId, refusal: LbError): Promise<void> {
  if (await surface.reveal(face)) await surface.settle();
  const aim = await surface.aim(face);
  const isPlain = await look((targets) => {
    let each = aim?.hit;
    while (each && each !== face && !targets.hasMeaning(each)) each = flatParent(targets.dom, each);
    return each === face;
  });
  if (!aim || !isPlain) throw refusal;
  const at = { kind: 'mouse', x: aim.x, y: aim.y, button: 'left', clickCount: 1 } as const;
  await surface.input(
    [
      { kind: 'mouse', type: 'move', x: aim.x, y: aim.y },
      { ...at, type: 'down' },
      { ...at, type: 'up' },
    ],
    GAP_MS,
  );
  await surface.settle();
  if (await look((targets) => targets.focused() !== field)) throw refusal;
}

function picking(targets: Targets, field: NodeId, text: string): Input {
  const type = inputType(targets.dom, field);
  const kept = sanitizeValue(targets.dom, field, text);
  if (type === 'range' ? +kept !== +text : type === 'color' ? kept !== text.toLowerCase() : kept === '' && text !== '')
    throw targets.refuse('BAD_VALUE', field, `cannot hold that: give a ${type} as its value attribute would`);
  return { kind: 'pick', element: field, value: text };
}

function keysFor(targets: Targets, field: NodeId, { text, clear }: Entry, isEditor: boolean): Input[] {
  const { dom } = targets;
  const type = inputType(dom, field);
  if (type === 'number' && /[^\d.eE+-]/.test(text)) throw targets.refuse('BAD_VALUE', field, 'takes only a number');
  if (clear && text === '')
    return isEditor || type === 'number' || controlValue(dom, field) !== '' ? pressing('Delete') : [];
  // Key by key, an editor would indent each line again, and one for code would close brackets and accept suggestions.
  const isCode = dom.attribute(field, 'spellcheck') === 'false' && dom.attribute(field, 'autocorrect') === 'off';
  const isTerminal = dom.attribute(field, 'aria-multiline') === 'false';
  if (clear && isEditor && (isCode && !isTerminal ? /[\n([{<"'`]/ : /\n[ \t]/).test(text))
    return [{ kind: 'paste', element: field, text }];
  // A line break in a field of one line would submit its form.
  return typing(type ? text.replace(/[\r\n]+/g, ' ') : text);
}

export function entering(targets: Targets, entry: Entry): Plan {
  const { dom } = targets;
  const { target, text, clear, submit } = entry;
  const field = fieldOf(targets, target);
  targets.checkEnabled(field);
  if (canBeReadOnly(dom, field) && dom.hasAttribute(field, 'readonly'))
    throw targets.refuse('NOT_EDITABLE', field, 'is read-only');
  const hasFocus = dom.hasState(field, State.Focus);
  const obstacle = obstacleTo(targets, field);
  const relays = isRelay(targets, field) || (!!obstacle && dom.tag(field) === 'textarea');
  const face = relays ? faceOf(targets, field) : NONE;
  if (obstacle && !face && target !== undefined && !(hasFocus && obstacle.code === 'NOT_VISIBLE')) throw obstacle;
  if (obstacle && face && obstacleTo(targets, face)) throw obstacle;

  // The click only proves that the field is an editor's, and may land on a link in it.
  const saysItEdits = dom.hasAttribute(field, 'aria-multiline');
  const isPicked = PICKED.test(inputType(dom, field));
  const inputs: Input[] = [];
  if (face) {
    inputs.push({ kind: 'focus', element: field });
    // Only the editor's own keys reach all of its text. A terminal, which has one line, would take them for input.
    const isDocument = dom.attribute(field, 'aria-multiline') !== 'false';
    if (isDocument && (clear || target !== undefined)) inputs.push(...pressing(clear ? 'Control+a' : 'Control+End'));
  } else if (clear || target !== undefined)
    inputs.push({ kind: 'focus', element: field, caret: clear ? 'all' : 'end' });
  const isEditor = !!face || !isControl(dom, field);
  inputs.push(...(isPicked ? [picking(targets, field, text)] : keysFor(targets, field, entry, isEditor)));
  if (submit) inputs.push(...pressing('Enter'));
  return {
    elements: [field],
    secret: secretOf(targets, field),
    async run(hands) {
      if (obstacle && face && !hasFocus && !saysItEdits) await clickInto(hands, field, face, obstacle);
      await hands.surface.input(inputs, isEditor && text.includes('\n') ? LINES_GAP_MS : GAP_MS);
    },
    verify: isPicked ? undefined : verifying(dom, field, face, entry),
  };
}

// Each action first checks everything that it can, in one read, so that a refusal has done nothing.
import {
  inputType,
  isChecked,
  isContentEditable,
  isDisabled,
  NONE,
  type NodeId,
  optionLabel,
  optionsOf,
  optionValue,
  selectedOptions,
  selectOf,
} from '@lb/dom';
import { standInOf } from '@lb/semantic';
import type { Input } from '@lb/web';
import { LbError } from '../model/errors.js';
import type { Action, Choice, ClickOptions } from './commands.js';
import { entering } from './entering.js';
import { secretOf } from './fields.js';
import { modifierBits, pressing } from './keys.js';
import { aimAt, GAP_MS, giving, type Hands, type Of, type Plan } from './plan.js';
import type { Targets } from './targets.js';

/** Drag libraries look at the pointer once a frame. */
const DRAG_GAP_MS = 20;
const DRAG_STEPS = 5;
const TINY_PX = 4;
const OPTIONS_SHOWN = 20;

function clicking(
  targets: Targets,
  element: NodeId,
  { button = 'left', clickCount = 1, modifiers: held }: ClickOptions,
): Plan {
  const { dom } = targets;
  const select = dom.tag(element) === 'option' ? selectOf(dom, element) : NONE;
  if (select) return clickingOption(targets, select, element, held);
  targets.checkEnabled(element);
  const handle = targets.reachable(element);
  const modifiers = modifierBits(held);
  return {
    elements: [element],
    async run(hands) {
      const { x, y } = await aimAt(hands, element, handle);
      const inputs: Input[] = [{ kind: 'mouse', type: 'move', x, y, modifiers }];
      for (let count = 1; count <= clickCount; count++) {
        for (const type of ['down', 'up'] as const)
          inputs.push({ kind: 'mouse', type, x, y, button, clickCount: count, modifiers });
      }
      await hands.surface.input(inputs, GAP_MS);
    },
  };
}

/** An option has no place of its own to be clicked at, so it is chosen as a click would choose it. */
function clickingOption(targets: Targets, select: NodeId, option: NodeId, held: ClickOptions['modifiers']): Plan {
  const { dom } = targets;
  for (const each of [select, option]) targets.checkEnabled(each);
  targets.reachable(select);
  const before = held?.includes('Control') && dom.hasAttribute(select, 'multiple') ? selectedOptions(dom, select) : [];
  const options = before.includes(option) ? before.filter((each) => each !== option) : [...before, option];
  return {
    elements: [option],
    ...giving({ kind: 'focus', element: select }, { kind: 'options', element: select, options }),
  };
}

function selecting(targets: Targets, { target, choices }: Of<'select'>): Plan {
  const { dom } = targets;
  const element = targets.findControl(target);
  if (dom.tag(element) !== 'select')
    throw targets.refuse('WRONG_ELEMENT', element, 'is no <select>: click it, then its option');
  targets.checkEnabled(element);
  targets.reachable(element);
  if (choices.length !== 1 && !dom.hasAttribute(element, 'multiple'))
    throw targets.refuse('BAD_VALUE', element, 'takes exactly one option');
  const all = optionsOf(dom, element);
  const optionFor = (choice: Choice) => {
    const { value, label } =
      typeof choice === 'string' ? { value: choice, label: choice } : (choice as Record<string, string>);
    const option =
      all.find((each) => optionValue(dom, each) === value) ?? all.find((each) => optionLabel(dom, each) === label);
    const wanted = JSON.stringify(value ?? label);
    if (option && isDisabled(dom, option))
      throw targets.refuse('DISABLED', element, `has the option ${wanted} disabled`);
    if (option) return option;
    const labels = all.slice(0, OPTIONS_SHOWN).map((each) => JSON.stringify(optionLabel(dom, each)));
    throw targets.refuse(
      'NO_OPTION',
      element,
      `has no option ${wanted}, only ${labels.join(', ')}${all.length > OPTIONS_SHOWN ? ' and more' : ''}`,
    );
  };
  return {
    elements: [element],
    ...giving({ kind: 'focus', element }, { kind: 'options', element, options: choices.map(optionFor) }),
  };
}

function checking(targets: Targets, { target, checked }: Of<'check'>): Plan {
  const { dom } = targets;
  const element = targets.findControl(target);
  const type = inputType(dom, element);
  const isNative = type === 'checkbox' || type === 'radio';
  if (!isNative && !dom.hasAttribute(element, 'aria-checked'))
    throw targets.refuse('WRONG_ELEMENT', element, 'cannot be checked');
  const isAsWanted = () =>
    (isNative ? isChecked(dom, element) : dom.attribute(element, 'aria-checked') === 'true') === checked;
  if (isAsWanted()) return { elements: [element], ...giving() };
  if (type === 'radio' && !checked)
    throw targets.refuse('WRONG_ELEMENT', element, 'is a radio button: check another to clear it');
  return {
    ...clicking(targets, element, {}),
    verify(after) {
      if (after.dom !== dom || !dom.isElement(element) || !dom.isConnected(element) || isAsWanted()) return;
      throw after.refuse(
        'NOT_CHANGED',
        element,
        `was clicked, but the page kept it ${checked ? 'unchecked' : 'checked'}`,
      );
    },
  };
}

function focusing(targets: Targets, element: NodeId): Input {
  targets.checkEnabled(element);
  const { dom } = targets;
  if (targets.reachable(element) !== element && !inputType(dom, element) && !standInOf(targets.source, element))
    throw targets.refuse('NOT_VISIBLE', element, 'is not visible');
  const takesFocus = /^(a|area|button|input|select|textarea|summary|iframe|audio|video|dialog)$/.test(
    dom.localName(element),
  );
  if (
    !takesFocus &&
    !dom.hasAttribute(element, 'tabindex') &&
    !isContentEditable(dom, element) &&
    !dom.shadowRoot(element)
  ) {
    throw targets.refuse('WRONG_ELEMENT', element, 'cannot take the focus');
  }
  return { kind: 'focus', element };
}

function scrolling(targets: Targets, { target, x: deltaX = 0, y: deltaY = 0 }: Of<'scroll'>): Plan {
  const element = target === undefined ? NONE : targets.find(target);
  if (element && !targets.isVisible(element)) throw targets.refuse('NOT_VISIBLE', element, 'is not visible');
  return {
    elements: element ? [element] : [],
    async run({ surface }) {
      if (element) await surface.reveal(element);
      if (deltaX === 0 && deltaY === 0) return;
      const { width, height } = surface.viewport;
      const { x, y } = (element && (await surface.aim(element))) || { x: width / 2, y: height / 2 };
      await surface.input(
        [
          { kind: 'mouse', type: 'move', x, y },
          { kind: 'mouse', type: 'wheel', x, y, deltaX, deltaY },
        ],
        GAP_MS,
      );
    },
  };
}

function dragging(targets: Targets, { target, to }: Of<'drag'>): Plan {
  const [source, goal] = [targets.find(target), targets.find(to)];
  targets.checkEnabled(source);
  const [grip, place] = [source, goal].map((element) => targets.reachable(element));
  return {
    elements: [source, goal],
    async run(hands) {
      const { surface } = hands;
      const mouse = (type: 'move' | 'down' | 'up', x: number, y: number): Input => ({
        kind: 'mouse',
        type,
        x,
        y,
        button: 'left',
        clickCount: 1,
      });
      const start = await aimAt(hands, source, grip);
      await surface.input(
        [{ kind: 'mouse', type: 'move', x: start.x, y: start.y }, mouse('down', start.x, start.y)],
        DRAG_GAP_MS,
      );
      await surface.settle();
      await surface.reveal(place);
      const [middle, box] = [(await surface.aim(place)) ?? start, await surface.box(place)];
      // Lists compare the pointer with an item's middle, and do nothing at a tie, which no hand would hit.
      const past = (axis: 'x' | 'y', size = 0) =>
        middle[axis] + (size > TINY_PX ? Math.sign(Math.round(middle[axis] - start[axis])) : 0);
      const end = { x: past('x', box?.width), y: past('y', box?.height) };
      const moves = Array.from({ length: DRAG_STEPS }, (_, i) => (i + 1) / DRAG_STEPS).map((share) =>
        mouse('move', start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share),
      );
      await surface.input([...moves, mouse('move', end.x, end.y), mouse('up', end.x, end.y)], DRAG_GAP_MS);
    },
  };
}

/** A target that is no file input is clicked, and the files go to the chooser that it opens. */
function uploading(targets: Targets, { target, files }: Of<'upload'>): Plan {
  const { dom } = targets;
  const element = targets.findControl(target);
  const choosing = (page: Targets, input: NodeId): Input => {
    const takesFolder = page.dom.hasAttribute(input, 'webkitdirectory');
    if (files.some(({ path }) => (path !== undefined) !== takesFolder))
      throw page.refuse('BAD_VALUE', input, takesFolder ? 'takes a folder' : 'takes files, not a folder');
    if (files.length > 1 && !takesFolder && !page.dom.hasAttribute(input, 'multiple'))
      throw page.refuse('BAD_VALUE', input, 'takes only one file');
    return { kind: 'files', element: input, files };
  };
  targets.checkEnabled(element);
  if (inputType(dom, element) === 'file') return { elements: [element], ...giving(choosing(targets, element)) };
  const click = clicking(targets, element, {});
  return {
    elements: [element],
    async run(hands) {
      const { surface, look } = hands;
      await surface.takeChooser();
      await click.run(hands);
      await surface.settle();
      const input = await surface.takeChooser();
      if (!input) throw new LbError('NO_CHOOSER', 'the target was clicked, but opened no file chooser');
      await surface.input([await look((page) => choosing(page, input))], GAP_MS);
    },
  };
}

export function plan(targets: Targets, action: Action): Plan {
  switch (action.kind) {
    case 'click':
      return clicking(targets, targets.find(action.target), action);
    case 'hover': {
      const element = targets.find(action.target);
      const handle = targets.reachable(element);
      const run = async (hands: Hands) => {
        const { x, y } = await aimAt(hands, element, handle);
        await hands.surface.input([{ kind: 'mouse', type: 'move', x, y }], GAP_MS);
      };
      return { elements: [element], run };
    }
    case 'focus': {
      const element = targets.findControl(action.target);
      return { elements: [element], ...giving(focusing(targets, element)) };
    }
    case 'press': {
      const element = action.target === undefined ? NONE : targets.findControl(action.target);
      const inputs = [...(element ? [focusing(targets, element)] : []), ...pressing(action.key)];
      const isCharacter = [...action.key.replace(/^Shift\+/, '')].length === 1;
      const secret = isCharacter ? secretOf(targets, element || targets.focused()) : undefined;
      return { elements: element ? [element] : [], secret, ...giving(...inputs) };
    }
    case 'clear':
      return { ...entering(targets, { target: action.target, text: '', clear: true }), secret: undefined };
    case 'type':
      return entering(targets, action);
    case 'select':
      return selecting(targets, action);
    case 'check':
      return checking(targets, action);
    case 'scroll':
      return scrolling(targets, action);
    case 'drag':
      return dragging(targets, action);
    case 'upload':
      return uploading(targets, action);
  }
}

import type { Input } from '@lb/web';
import type { DraggedFiles } from '../../messages.js';
import { invalid } from '../../protocol/types.js';
import type { Handlers } from '../call.js';
import { effectsOf } from '../drag-data.js';
import type { Session } from '../session.js';

type Types<Kind> = Record<string, (Input & { kind: Kind; type: string })['type']>;

const MOUSE: Types<'mouse'> = { mousePressed: 'down', mouseReleased: 'up', mouseMoved: 'move', mouseWheel: 'wheel' };
const KEY: Types<'key'> = { keyDown: 'down', rawKeyDown: 'rawDown', char: 'char', keyUp: 'up' };
const TOUCH: Types<'touch'> = { touchStart: 'start', touchMove: 'move', touchEnd: 'end', touchCancel: 'cancel' };
const DRAG: Types<'drag'> = { dragEnter: 'over', dragOver: 'over', drop: 'drop' };

const typeIn = <Type>(types: Record<string, Type>, type: string): Type =>
  Object.hasOwn(types, type) ? types[type] : invalid(`Unexpected event type '${type}'`);

export function give({ agent, page }: Session, input: Input): void {
  agent.inspector.act(page.top, { kind: 'input', input });
}

/** Input from a device, which a client may have turned off. */
function feed(session: Session, ...inputs: Input[]): void {
  if (![...session.page.sessions].some(({ ignoresInput }) => ignoresInput))
    for (const input of inputs) give(session, input);
}

export const input: Handlers = {
  'Input.dispatchMouseEvent'({ type, x, y, button, clickCount, modifiers, deltaX, deltaY }, session) {
    if (button !== undefined && !/^(none|left|middle|right|back|forward)$/.test(button))
      invalid('Invalid mouse button');
    feed(session, {
      kind: 'mouse',
      type: typeIn(MOUSE, type),
      x,
      y,
      button,
      clickCount,
      modifiers,
      deltaX,
      deltaY,
      holdsDrag: session.page.listeners('drags').length > 0,
    });
  },
  'Input.dispatchKeyEvent'(
    {
      type,
      key,
      code,
      text,
      location,
      isKeypad,
      modifiers,
      autoRepeat: repeat,
      commands,
      windowsVirtualKeyCode: keyCode,
    },
    session,
  ) {
    feed(session, {
      kind: 'key',
      type: typeIn(KEY, type),
      key,
      code,
      keyCode,
      text,
      location: isKeypad ? 3 : location,
      modifiers,
      repeat,
      commands,
    });
  },
  'Input.insertText': ({ text }, session) => feed(session, { kind: 'text', text }),
  'Input.imeSetComposition': ({ text, selectionEnd: caret }, session) =>
    feed(session, { kind: 'composition', text, caret }),
  'Input.dispatchTouchEvent'({ type, touchPoints, modifiers }, session) {
    feed(session, { kind: 'touch', type: typeIn(TOUCH, type), points: touchPoints, modifiers });
  },
  'Input.synthesizeScrollGesture'({ x, y, xDistance = 0, yDistance = 0, repeatCount = 0 }, session) {
    const times = Math.max(repeatCount, 0) + 1;
    feed(session, { kind: 'mouse', type: 'wheel', x, y, deltaX: -xDistance * times, deltaY: -yDistance * times });
  },
  'Input.synthesizeTapGesture': ({ x, y }, session) =>
    feed(session, { kind: 'touch', type: 'start', points: [{ x, y }] }, { kind: 'touch', type: 'end', points: [] }),
  'Input.setInterceptDrags': ({ enabled }, session) => session.toggle('drags', enabled),
  'lb.drag'({ type, x, y, modifiers, data, files }: DraggedFiles, session) {
    const items = data.items.map(({ mimeType, data: text }) => ({ type: mimeType, data: text }));
    const effectAllowed = effectsOf(data.dragOperationsMask);
    if (type === 'dragCancel') feed(session, { kind: 'cancelDrag' });
    else feed(session, { kind: 'drag', type: typeIn(DRAG, type), x, y, modifiers, items, effectAllowed, files });
  },
  'Input.cancelDragging': (_, session) => give(session, { kind: 'cancelDrag' }),
  'Input.setIgnoreInputEvents'({ ignore }, session) {
    session.ignoresInput = ignore;
  },
};

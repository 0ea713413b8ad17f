import type { Input } from '@lb/web';
import { fail, invalid } from '../../protocol/types.js';
import type { Handlers } from '../call.js';
import type { Session } from '../session.js';

type Types<Kind> = Record<string, (Input & { kind: Kind; type: string })['type']>;

const MOUSE: Types<'mouse'> = { mousePressed: 'down', mouseReleased: 'up', mouseMoved: 'move', mouseWheel: 'wheel' };
const KEY: Types<'key'> = { keyDown: 'down', rawKeyDown: 'rawDown', char: 'char', keyUp: 'up' };
const TOUCH: Types<'touch'> = { touchStart: 'start', touchMove: 'move', touchEnd: 'end', touchCancel: 'cancel' };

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
    const points = touchPoints.map(({ id, x, y }) => ({ id, x, y }));
    feed(session, { kind: 'touch', type: typeIn(TOUCH, type), points, modifiers });
  },
  'Input.synthesizeScrollGesture'({ x, y, xDistance = 0, yDistance = 0, repeatCount = 0 }, session) {
    const times = Math.max(repeatCount, 0) + 1;
    feed(session, { kind: 'mouse', type: 'wheel', x, y, deltaX: -xDistance * times, deltaY: -yDistance * times });
  },
  'Input.synthesizeTapGesture': ({ x, y }, session) =>
    feed(session, { kind: 'touch', type: 'start', points: [{ x, y }] }, { kind: 'touch', type: 'end', points: [] }),
  'Input.setInterceptDrags': ({ enabled }, session) => session.toggle('drags', enabled),
  'Input.dispatchDragEvent'({ type, x, y, modifiers, data }, session) {
    if (data.items.length > 0 || data.files?.length) fail('lb can only carry on a drag that began in the page');
    if (type === 'dragCancel') feed(session, { kind: 'cancelDrag' });
    else feed(session, { kind: 'mouse', type: type === 'drop' ? 'up' : 'move', x, y, modifiers });
  },
  'Input.cancelDragging': (_, session) => give(session, { kind: 'cancelDrag' }),
  'Input.setIgnoreInputEvents'({ ignore }, session) {
    session.ignoresInput = ignore;
  },
};

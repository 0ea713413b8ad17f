// Old members that libraries still read without testing for them.
import { Impl } from '../bindings/impl.js';
import { ElementImpl } from '../dom/element.js';
import { FileImpl } from '../file/blob.js';
import { host } from '../host.js';
import { WindowImpl } from '../html/window.js';
import { SelectionImpl } from '../selection/selection.js';
import { MouseEventImpl } from '../uievents/ui-events.js';

/** @idl Selection */
export class SelectionEnds extends SelectionImpl {
  get baseNode(): unknown {
    return this.anchorNode;
  }

  get baseOffset(): number {
    return this.anchorOffset;
  }

  get extentNode(): unknown {
    return this.focusNode;
  }

  get extentOffset(): number {
    return this.focusOffset;
  }
}

const isLeaving = ({ type }: MouseEventImpl) => type === 'mouseout' || type === 'mouseleave';

/** Where on the screen the nearest box that is positioned, or that scrolls, begins. The root's is the page's corner. */
function layerCorner({ target, clientX, clientY, pageX, pageY }: MouseEventImpl): ArrayLike<number> {
  for (
    let each = target instanceof ElementImpl ? target : null;
    each;
    each = each.parentElement as ElementImpl | null
  ) {
    const { nodeId } = each;
    const plain = { position: 'static', 'overflow-x': 'visible', transform: 'none', opacity: '1' };
    if (Object.entries(plain).some(([name, value]) => (host.computedValue(nodeId, name) || value) !== value))
      return new Float64Array(host.boundingRect(nodeId));
  }
  return [clientX - pageX, clientY - pageY];
}

/** @idl MouseEvent */
export class MouseEventRelatives extends MouseEventImpl {
  declare private relatedTarget: unknown;

  get fromElement(): unknown {
    return isLeaving(this) ? this.target : this.relatedTarget;
  }

  get toElement(): unknown {
    return isLeaving(this) ? this.relatedTarget : this.target;
  }

  get layerX(): number {
    return Math.floor(this.clientX - layerCorner(this)[0]);
  }

  get layerY(): number {
    return Math.floor(this.clientY - layerCorner(this)[1]);
  }
}

/** @idl File */
export class FileDate extends FileImpl {
  get lastModifiedDate(): Date {
    return new Date(this.lastModified);
  }
}

/** @idl Screen */
export class ScreenCorner extends Impl {
  get availLeft(): number {
    return 0;
  }

  get availTop(): number {
    return 0;
  }
}

/** @idl Navigator */
export class NavigatorWithoutDevices extends Impl {
  get doNotTrack(): null {
    return null;
  }

  getGamepads(): null[] {
    return [null, null, null, null];
  }

  /** False says that nothing was shaken. */
  vibrate(): boolean {
    return false;
  }
}

export class BarPropImpl extends Impl {
  readonly visible = true;
}

const barOf = (window: WindowImpl, name: string) => window.sameObject(name, () => new BarPropImpl());

/** @idl Window */
export class WindowBars extends WindowImpl {
  get locationbar(): BarPropImpl {
    return barOf(this, 'locationbar');
  }

  get menubar(): BarPropImpl {
    return barOf(this, 'menubar');
  }

  get personalbar(): BarPropImpl {
    return barOf(this, 'personalbar');
  }

  get scrollbars(): BarPropImpl {
    return barOf(this, 'scrollbars');
  }

  get statusbar(): BarPropImpl {
    return barOf(this, 'statusbar');
  }

  get toolbar(): BarPropImpl {
    return barOf(this, 'toolbar');
  }
}

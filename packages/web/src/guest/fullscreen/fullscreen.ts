// https://fullscreen.spec.whatwg.org/, as in a document that is not allowed to use it.
import { Impl } from '../bindings/impl.js';
import { ElementImpl } from '../dom/element.js';
import { host } from '../host.js';

/** @idl Element */
export class ElementFullscreen extends ElementImpl {
  requestFullscreen(): never {
    host.warn('UNSUPPORTED', 'the page asked for the full screen, which lb does not give');
    this.nodeDocument.defaultView?.queueTask(() => this.fire('fullscreenerror', { bubbles: true, composed: true }));
    throw new TypeError('Permissions check failed');
  }
}

/** @idl Document */
export class DocumentFullscreen extends Impl {
  exitFullscreen(): never {
    throw new TypeError('The document is not on the full screen.');
  }
}

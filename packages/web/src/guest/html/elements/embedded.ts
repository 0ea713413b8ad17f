import type { ImageRecord } from '../../../host/loading/images.js';
import { parseInteger } from '../../bindings/reflection.js';
import type { DocumentImpl } from '../../dom/document.js';
import type { ElementImpl } from '../../dom/element.js';
import { host } from '../../host.js';
import { currentWindow, windowById } from '../../script/scopes.js';
import { domException } from '../../webidl/dom-exception.js';
import { HTMLElementImpl } from '../element.js';
import { type FrameReference, frameOrNull } from '../window-proxy.js';

/** @idl HTMLIFrameElement HTMLFrameElement HTMLObjectElement HTMLEmbedElement */
export class FrameContainer extends HTMLElementImpl {
  get contentWindow(): FrameReference | null {
    return frameOrNull(host.frameOfElement(this.nodeId));
  }

  get contentDocument(): DocumentImpl | null {
    const frameId = host.frameOfElement(this.nodeId);
    return host.canAccessFrame(host.windowOfNode(this.nodeId), frameId, false)
      ? windowById(host.windowOfFrame(frameId)).document
      : null;
  }

  getSVGDocument(): DocumentImpl | null {
    return this.contentDocument?.contentType === 'image/svg+xml' ? this.contentDocument : null;
  }
}

type Dimension = 'width' | 'height';

export class HTMLImageElementImpl extends HTMLElementImpl {
  static legacyFactory(width?: number, height?: number): ElementImpl {
    const image = currentWindow().document.createElement('img');
    if (width !== undefined) image.setOrRemove('width', `${width}`);
    if (height !== undefined) image.setOrRemove('height', `${height}`);
    return image;
  }

  get width(): number {
    return this.dimension('width');
  }

  set width(value: number) {
    this.setOrRemove('width', `${value < 2 ** 31 ? value : 0}`);
  }

  get height(): number {
    return this.dimension('height');
  }

  set height(value: number) {
    this.setOrRemove('height', `${value < 2 ** 31 ? value : 0}`);
  }

  get naturalWidth(): number {
    return this.natural('width');
  }

  get naturalHeight(): number {
    return this.natural('height');
  }

  get complete(): boolean {
    const state = this.record?.state;
    return state !== 'loading' && state !== 'lazy';
  }

  get currentSrc(): string {
    return this.record?.url ?? '';
  }

  decode(): Promise<void> {
    return new Promise((resolve, reject) => {
      const settle = () =>
        typeof this.record?.state === 'object'
          ? resolve()
          : reject(domException('EncodingError', 'The image cannot be decoded.'));
      if (this.complete) return settle();
      const listener = { callback: settle, run: settle, capture: false, once: true, scope: currentWindow() };
      for (const type of ['load', 'error']) this.attachListener(type, { ...listener });
    });
  }

  private get record(): ImageRecord | null {
    return JSON.parse(host.imageRecord(this.nodeId));
  }

  private natural(dimension: Dimension): number {
    const state = this.record?.state;
    return typeof state === 'object' ? Math.round(state[dimension]) : 0;
  }

  private dimension(dimension: Dimension): number {
    if (host.hasGeometry(this.nodeId) && host.hasBox(this.nodeId)) {
      return Math.round(Number.parseFloat(host.resolvedValue(this.nodeId, dimension, null))) || 0;
    }
    const given = parseInteger(this.attribute(dimension));
    return given >= 0 ? given : this.natural(dimension);
  }
}

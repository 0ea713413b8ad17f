// A font's file is opened only for pixels. Until then its text takes its fallback's metrics, so there is none to wait for.
import { Impl } from '../bindings/impl.js';
import { DocumentImpl } from '../dom/document.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { host } from '../host.js';
import { type BufferSource, concatenate } from '../webidl/buffers.js';

let lastFace = 0;

export class FontFaceImpl extends Impl {
  readonly faceId = ++lastFace;
  readonly status = 'loaded';
  readonly loaded = Promise.resolve(this);
  style: string;
  weight: string;
  unicodeRange: string;
  private readonly source: string | ArrayBuffer;

  constructor(
    public family: string,
    source: string | BufferSource,
    descriptors: { style: string; weight: string; unicodeRange: string },
  ) {
    super();
    this.source = typeof source === 'string' ? source : concatenate([source]);
    this.style = descriptors.style;
    this.weight = descriptors.weight;
    this.unicodeRange = descriptors.unicodeRange;
  }

  load(): Promise<FontFaceImpl> {
    return this.loaded;
  }

  addTo(window: number): void {
    const { family, style, weight, unicodeRange, source } = this;
    const [src, file] = typeof source === 'string' ? [source, null] : ['', source];
    const lines = [
      'font-family',
      family,
      'font-style',
      style,
      'font-weight',
      weight,
      'unicode-range',
      unicodeRange,
      'src',
      src,
    ];
    host.addFontFace(window, this.faceId, lines.map((line) => line.replaceAll('\n', ' ')).join('\n'), file);
  }
}

export class FontFaceSetImpl extends EventTargetImpl {
  readonly status = 'loaded';
  readonly ready = Promise.resolve(this);
  private readonly faces = new Set<FontFaceImpl>();

  constructor(private readonly window: number) {
    super();
  }

  pairs(): [FontFaceImpl, FontFaceImpl][] {
    return [...this.faces.entries()];
  }

  add(face: FontFaceImpl): FontFaceSetImpl {
    if (!this.faces.has(face)) face.addTo(this.window);
    this.faces.add(face);
    return this;
  }

  delete(face: FontFaceImpl): boolean {
    host.deleteFontFace(this.window, face.faceId);
    return this.faces.delete(face);
  }

  clear(): void {
    for (const face of this.faces) this.delete(face);
  }

  async load(font: string): Promise<FontFaceImpl[]> {
    return [...this.faces].filter(({ family }) => font.includes(family));
  }

  check(): boolean {
    return true;
  }
}

/** @idl Document */
export class DocumentFonts extends DocumentImpl {
  get fonts(): FontFaceSetImpl {
    return this.sameObject('fonts', () => new FontFaceSetImpl(this.defaultView?.id ?? 0));
  }
}

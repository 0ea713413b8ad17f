// No font file is ever opened: text in a web font takes its fallback's metrics, so there is never one to wait for.
import { Impl } from '../bindings/impl.js';
import { DocumentImpl } from '../dom/document.js';
import { EventTargetImpl } from '../dom/event-target.js';

export class FontFaceImpl extends Impl {
  readonly status = 'loaded';
  readonly loaded = Promise.resolve(this);
  style: string;
  weight: string;

  constructor(
    public family: string,
    _source: unknown,
    descriptors: { style: string; weight: string },
  ) {
    super();
    this.style = descriptors.style;
    this.weight = descriptors.weight;
  }

  load(): Promise<FontFaceImpl> {
    return this.loaded;
  }
}

export class FontFaceSetImpl extends EventTargetImpl {
  readonly status = 'loaded';
  readonly ready = Promise.resolve(this);
  private readonly faces = new Set<FontFaceImpl>();

  pairs(): [FontFaceImpl, FontFaceImpl][] {
    return [...this.faces.entries()];
  }

  add(face: FontFaceImpl): FontFaceSetImpl {
    this.faces.add(face);
    return this;
  }

  delete(face: FontFaceImpl): boolean {
    return this.faces.delete(face);
  }

  clear(): void {
    this.faces.clear();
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
    return this.sameObject('fonts', () => new FontFaceSetImpl());
  }
}

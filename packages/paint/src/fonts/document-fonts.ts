import type { ComputedStyle, FontFaceRule, FontMetrics, Styles } from '@lb/css';
import type { NodeId } from '@lb/dom';
import type { Typeface } from '../pixels/typeface.js';
import type { Recording } from '../record/context.js';
import { covers, type FontFace, familiesOf, matchFaces } from './font-faces.js';

export interface Choice {
  readonly typeface: Typeface;
  /** Layout has measured the character with this very font. */
  readonly isMeasured: boolean;
  readonly isBuiltIn?: boolean;
  readonly fakesBold?: boolean;
  readonly fakesSlant?: boolean;
}

interface Loaded extends Choice {
  readonly face: FontFace;
}

/** The web fonts of one family list, weight and slant. */
interface Stack {
  readonly faces: readonly FontFace[];
  /** The faces that no text has needed in this recording. */
  unasked: readonly FontFace[];
  loaded?: readonly Loaded[];
}

const SPACE = 32;

function metricsOf(loaded: readonly Loaded[]): FontMetrics | undefined {
  const owner = (code: number) => loaded.find(({ face, typeface }) => covers(face, code) && typeface.glyphOf(code));
  const primary = loaded.find(({ face }) => covers(face, SPACE)) ?? loaded[0];
  return (
    primary && {
      ...primary.typeface.extents,
      advance: (code) => owner(code)?.typeface.advanceOf(code),
      kerning: (first, second) => primary.typeface.kerning(first, second),
    }
  );
}

/** Chooses the font for each character of a document, and asks for the files that this takes. */
export class DocumentFonts {
  private readonly families: Map<string, FontFaceRule[]>;
  private readonly stacks = new Map<string, Stack>();
  private readonly builtIn = new Map<string, Choice>();

  /** Without a document there are no web fonts. */
  constructor(
    private readonly recording: Recording,
    private readonly styles: Styles,
    private readonly document?: NodeId,
  ) {
    const added = (document && recording.scene.addedFonts?.(document)) || [];
    this.families = familiesOf(document === undefined ? [] : [...styles.fontFaces(), ...added]);
  }

  /** Has layout measure text with the fonts that have come, from now on. */
  apply(): void {
    const { document, recording } = this;
    if (document === undefined || this.families.size === 0) return;
    const urls = [...this.families.values()]
      .flat()
      .flatMap(({ descriptors, baseUrl }) => this.arrivedOf(descriptors, baseUrl));
    const key = urls.join(' ');
    if (key === (this.styles.webFonts?.key ?? '')) return;
    const known = new Map<Stack, FontMetrics | undefined>();
    const metrics = (style: ComputedStyle) => {
      const stack = this.stackOf(style);
      if (!known.has(stack)) known.set(stack, metricsOf(this.loadedOf(stack, style)));
      return known.get(stack);
    };
    recording.scene.layoutOf(document).styles.setWebFonts({ key, metricsOf: metrics });
  }

  /** Asks for the files that a text needs. */
  want(style: ComputedStyle, text: string): void {
    const { document, recording } = this;
    if (document === undefined || this.families.size === 0) return;
    const stack = this.stackOf(style);
    if (stack.unasked.length === 0 || text.trim() === '') return;
    const needed = new Set<FontFace>();
    for (const character of new Set(text)) {
      const code = character.codePointAt(0) as number;
      const face = stack.faces.find((each) => covers(each, code) && this.mayHave(each, code, style));
      if (face) needed.add(face);
    }
    for (const { urls } of stack.unasked.filter((face) => needed.has(face))) {
      const url = urls.find((each) => this.typefaceAt(each, style) !== null);
      if (url) recording.file({ document, url, kind: 'font' });
    }
    stack.unasked = stack.unasked.filter((face) => !needed.has(face));
  }

  chooserFor(style: ComputedStyle): (code: number) => Choice {
    const { pixels, lacks } = this.recording;
    const loaded = this.families.size > 0 ? this.loadedOf(this.stackOf(style), style) : [];
    const [isBold, isItalic] = [style.fontWeight > 500, style.fontStyle !== 'normal'];
    const name = `${style.fontFamily.face}-${Number(isBold) + 2 * Number(isItalic)}`;
    const own = this.builtIn.get(name) ?? { typeface: pixels.builtInTypeface(name), isMeasured: true, isBuiltIn: true };
    this.builtIn.set(name, own);
    return (code) => {
      const web = loaded.find(({ face, typeface }) => covers(face, code) && typeface.glyphOf(code));
      if (web || own.typeface.glyphOf(code)) return web ?? own;
      const typeface = pixels.fallbackTypeface(code);
      if (!typeface && !/\p{Co}/u.test(String.fromCodePoint(code))) lacks.add('characters that no installed font has');
      return typeface ? { typeface, isMeasured: false, fakesBold: isBold, fakesSlant: isItalic } : own;
    };
  }

  private arrivedOf(descriptors: FontFaceRule['descriptors'], baseUrl: string): string[] {
    const faces = matchFaces([{ descriptors, baseUrl }], { fontWeight: 400, fontStyle: 'normal' });
    return faces
      .flatMap(({ urls }) => urls.filter((url) => this.typefaceAt(url, { fontWeight: 400 })))
      .map((url) => url.slice(-200));
  }

  /** Null if it has failed, and undefined if that is not known yet. */
  private typefaceAt(url: string, { fontWeight }: Pick<ComputedStyle, 'fontWeight'>): Typeface | null | undefined {
    const { scene, pixels } = this.recording;
    const file = scene.file ? scene.file({ document: this.document as NodeId, url, kind: 'font' }) : null;
    const typeface = file && pixels.typefaceOf(file);
    return typeface ? typeface.atWeight(fontWeight) : typeface;
  }

  private typefaceOf({ urls, weights: [least, most] }: FontFace, style: ComputedStyle): Typeface | null | undefined {
    const fontWeight = Math.max(least, Math.min(style.fontWeight, most));
    for (const url of urls) {
      const typeface = this.typefaceAt(url, { fontWeight });
      if (typeface !== null) return typeface;
    }
    return null;
  }

  private mayHave(face: FontFace, code: number, style: ComputedStyle): boolean {
    const typeface = this.typefaceOf(face, style);
    return typeface === undefined || !!typeface?.glyphOf(code);
  }

  private stackOf(style: ComputedStyle): Stack {
    const { fontFamily, fontWeight, fontStyle } = style;
    const key = `${fontWeight} ${fontStyle} ${fontFamily.text}`;
    let stack = this.stacks.get(key);
    if (!stack) {
      const faces = fontFamily.names.flatMap((name) => matchFaces(this.families.get(name) ?? [], style));
      stack = { faces, unasked: faces };
      this.stacks.set(key, stack);
    }
    return stack;
  }

  private loadedOf(stack: Stack, style: ComputedStyle): readonly Loaded[] {
    stack.loaded ??= stack.faces.flatMap((face) => {
      const typeface = this.typefaceOf(face, style);
      const fakesBold = style.fontWeight >= 600 && face.weights[1] < 600 && !typeface?.isBold;
      const fakesSlant = style.fontStyle !== 'normal' && !face.isItalic;
      return typeface ? { face, typeface, isMeasured: true, fakesBold, fakesSlant } : [];
    });
    return stack.loaded;
  }
}

// The faces that scripts have added to `document.fonts`. Like those of sheets, they are opened only for pixels.
import { bytes, nullable, number, op, string, window } from '../bridge/op.js';
import { Assets } from '../loading/assets.js';

export const fontOps = {
  /** `descriptors` alternates names and values, with a line for each. A face from bytes has no `src`. */
  addFontFace: op([window, number, string, nullable(bytes)], (page, owner, id, descriptors, file) => {
    if (!owner) return;
    const lines = descriptors.split('\n');
    const rule = new Map(lines.flatMap((name, i) => (i % 2 ? [] : [[name, lines[i + 1] ?? ''] as const])));
    if (file) {
      rule.set('src', `url(about:font-${id})`);
      new Assets(page.tab).provide({ document: owner.document, kind: 'font', url: `about:font-${id}` }, file);
    }
    owner.addedFonts ??= new Map();
    owner.addedFonts.set(id, { descriptors: rule, baseUrl: page.baseUrlOf(owner) });
  }),
  deleteFontFace: op([window, number], (page, owner, id) => {
    if (owner?.addedFonts?.delete(id))
      new Assets(page.tab).provide({ document: owner.document, kind: 'font', url: `about:font-${id}` }, null);
  }),
};

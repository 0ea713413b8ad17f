// What a reader of a PDF can click on, in the coordinates of the strip.
import { collapseWhitespace, descendantText, elementById, findElement, type NodeId, resolveUrl } from '@lb/dom';
import type { Rect } from '@lb/layout';
import { Box, Flag, type Frames, PSEUDO, paintOrder } from '@lb/layout/boxes';
import type { Context } from '../record/context.js';

export type Annotation = Rect &
  (
    | { readonly kind: 'link'; readonly url: string }
    /** A jump leads to the target that has its name. */
    | { readonly kind: 'jump' | 'target'; readonly name: string }
    | { readonly kind: 'heading'; readonly level: number; readonly title: string }
  );

/** A reader would run or open any other kind on the user's own machine. */
const SAFE = /^(https?|mailto|tel|ftp):/;

function targetOf({ dom, document }: Context, fragment: string): NodeId {
  const name = new URLSearchParams(`=${fragment.replace(/[&+]/g, encodeURIComponent)}`).get('') ?? '';
  const isNamed = (element: NodeId) => dom.tag(element) === 'a' && dom.attribute(element, 'name') === name;
  return elementById(dom, document, name) || findElement(dom, document, isNamed);
}

export function annotationsOf(context: Context, root: Box, frames: Frames, hasOutline: boolean): Annotation[] {
  const { dom, document, layout } = context;
  const [address] = dom.document(document).url.split('#');
  const targets = new Map<string, Rect | null | undefined>();
  const annotations: Annotation[] = [];
  for (const box of paintOrder(root)) {
    if (!(box instanceof Box) || box.is(PSEUDO | Flag.Anonymous) || box.style.visibility !== 'visible') continue;
    const tag = dom.tag(box.node);
    const [first] = /^h[1-6]$/.test(tag) && hasOutline ? frames.rects(box) : [];
    if (first) {
      const title = collapseWhitespace(descendantText(dom, box.node)).slice(0, 500);
      annotations.push({ ...first, kind: 'heading', level: Number(tag[1]), title });
    }
    const href = tag === 'a' ? dom.attribute(box.node, 'href') : null;
    const url = href === null ? '' : href.startsWith('#') ? address + href : (resolveUrl(dom, box.node, href) ?? '');
    const fragment = url.startsWith(`${address}#`) ? url.slice(address.length + 1) : '';
    if (fragment && !targets.has(fragment)) {
      const target = targetOf(context, fragment);
      targets.set(fragment, target ? layout?.boundingRect(target) : null);
    }
    if (!(fragment ? targets.get(fragment) : SAFE.test(url))) continue;
    // An inline link is as high as its text, and an image in it may be higher.
    const inside =
      box.kind === 'inline' ? box.children.filter((child) => child instanceof Box && child.kind !== 'inline') : [];
    for (const rect of [box, ...inside].flatMap((each) => frames.rects(each)))
      if (rect.width * rect.height > 0)
        annotations.push(fragment ? { ...rect, kind: 'jump', name: fragment } : { ...rect, kind: 'link', url });
  }
  for (const [name, rect] of targets) if (rect) annotations.push({ ...rect, kind: 'target', name });
  return annotations.sort((a, b) => a.y - b.y);
}

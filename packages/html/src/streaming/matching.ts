import { cssSelect } from '../libraries.js';

/** An element whose start tag has been read. Its children are those read so far, and are forgotten when it ends. */
export interface OpenElement {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly parent: OpenElement | null;
  readonly previous: OpenElement | null;
  children: OpenElement[];
}

const LOOKS_AHEAD = /:(has|contains|icontains|empty|parent|last-|only-|nth-last-)/i;

const adapter = {
  isTag: (node: OpenElement): node is OpenElement => node.tag !== '',
  getName: ({ tag }: OpenElement) => tag,
  getParent: ({ parent }: OpenElement) => parent,
  getChildren: ({ children }: OpenElement) => children,
  getSiblings: (node: OpenElement) => node.parent?.children ?? [node],
  prevElementSibling: ({ previous }: OpenElement) => previous,
  getAttributeValue: ({ attributes }: OpenElement, name: string) =>
    Object.hasOwn(attributes, name) ? attributes[name] : undefined,
  hasAttrib: ({ attributes }: OpenElement, name: string) => Object.hasOwn(attributes, name),
  getText: () => '',
  removeSubsets: (nodes: OpenElement[]) => nodes,
};

export function compileStreamingSelector(selector: string): (element: OpenElement) => boolean {
  try {
    if (LOOKS_AHEAD.test(selector.replace(/\[[^\]]*\]/g, '')))
      throw new Error('it depends on what comes after a start tag');
    if (selector.trim() === '') throw new Error('it is empty');
    return cssSelect().compile<OpenElement, OpenElement>(selector, { adapter });
  } catch (error) {
    const message = `cannot rewrite by the selector '${selector}': ${(error as Error).message}`;
    throw Object.assign(new Error(message), { code: 'BAD_SELECTOR' });
  }
}

import { shorten } from '../plain-text.js';
import type { SemanticChild, SemanticNode } from './node.js';

const LONGEST_URL = 300;

/** Text of several lines is written as a JSON string, so that every line of the tree is lb's own. */
const printText = (text: string) => (text.includes('\n') ? JSON.stringify(text) : text);

/** Writes the lines of an outline. Links into the site of `pageUrl` are written as paths. */
export class Printer {
  readonly lines: string[] = [];
  private readonly page: string;
  private readonly root: string | undefined;

  constructor(pageUrl: string) {
    [this.page] = pageUrl.split('#');
    this.root = /^https?:\/\/[^/]+\//.exec(this.page)?.[0];
  }

  /** A child's own line, without its bullet. */
  describe(child: SemanticChild): string {
    if (typeof child === 'string') return `text: ${printText(child)}`;
    let line = child.name ? `${child.role} ${JSON.stringify(child.name)}` : child.role;
    for (const state in child.states)
      line += child.states[state] === true ? ` [${state}]` : ` [${state}=${child.states[state]}]`;
    if (child.ref) line += ` [ref=${child.ref}]`;
    if (child.coveredBy) line += ` [covered by ${child.coveredBy}]`;
    if (child.box) line += ` [box=${[child.box.x, child.box.y, child.box.width, child.box.height].map(Math.round)}]`;
    if (child.url) line += ` ${shorten(this.relative(child.url), LONGEST_URL).replaceAll(' ', '%20')}`;
    const value = printedValue(child);
    return value ? `${line}: ${printText(value)}` : line;
  }

  print(children: readonly SemanticChild[], indent = '', bullet = '-'): void {
    for (const child of children) {
      this.lines.push(`${indent}${bullet} ${this.describe(child)}`);
      this.print(linesBelow(child), `${indent}  `, bullet);
    }
  }

  private relative(url: string): string {
    const { page, root } = this;
    if (url.startsWith(`${page}#`)) return url.slice(page.length);
    return root && url.startsWith(root) && url[root.length] !== '/' ? url.slice(root.length - 1) : url;
  }
}

function soleText({ value, children }: SemanticNode): string | undefined {
  return !value && children.length === 1 && typeof children[0] === 'string' ? children[0] : undefined;
}

/** What follows the colon on a node's line. */
export const printedValue = (node: SemanticNode): string | undefined => soleText(node) ?? node.value;

/** The children that get lines of their own. */
export function linesBelow(child: SemanticChild): readonly SemanticChild[] {
  return typeof child === 'string' || soleText(child) !== undefined ? [] : child.children;
}

/** The tree as an outline, a node to a line. Links into the site of `pageUrl` are written as paths. */
export function printTree(tree: readonly SemanticChild[], pageUrl = ''): string {
  const printer = new Printer(pageUrl);
  printer.print(tree);
  return printer.lines.join('\n');
}

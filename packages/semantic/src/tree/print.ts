import { shorten } from '../plain-text.js';
import type { SemanticChild, SemanticNode } from './node.js';

const LONGEST_URL = 300;

/** Text of several lines is written as a JSON string, so that every line of the tree is lb's own. */
const printText = (text: string) => (text.includes('\n') ? JSON.stringify(text) : text);

function urlShortener(pageUrl: string): (url: string) => string {
  const [page] = pageUrl.split('#');
  const root = /^https?:\/\/[^/]+\//.exec(page)?.[0];
  return (url) => {
    if (url.startsWith(`${page}#`)) return url.slice(page.length);
    return root && url.startsWith(root) && url[root.length] !== '/' ? url.slice(root.length - 1) : url;
  };
}

function printNode(node: SemanticNode, relative: (url: string) => string): string {
  let line = node.name ? `${node.role} ${JSON.stringify(node.name)}` : node.role;
  for (const state in node.states)
    line += node.states[state] === true ? ` [${state}]` : ` [${state}=${node.states[state]}]`;
  if (node.ref) line += ` [ref=${node.ref}]`;
  if (node.coveredBy) line += ` [covered by ${node.coveredBy}]`;
  if (node.box) line += ` [box=${[node.box.x, node.box.y, node.box.width, node.box.height].map(Math.round)}]`;
  if (node.url) line += ` ${shorten(relative(node.url), LONGEST_URL).replaceAll(' ', '%20')}`;
  return line;
}

/** The tree as an outline, a node to a line. Links into the site of `pageUrl` are written as paths. */
export function printTree(tree: readonly SemanticChild[], pageUrl = ''): string {
  const relative = urlShortener(pageUrl);
  const lines: string[] = [];
  const print = (children: readonly SemanticChild[], indent: string) => {
    for (const child of children) {
      if (typeof child === 'string') {
        lines.push(`${indent}- text: ${printText(child)}`);
        continue;
      }
      const [first] = child.children;
      const holdsOnlyText = !child.value && child.children.length === 1 && typeof first === 'string';
      const value = holdsOnlyText ? first : child.value;
      lines.push(`${indent}- ${printNode(child, relative)}${value ? `: ${printText(value)}` : ''}`);
      if (!holdsOnlyText) print(child.children, `${indent}  `);
    }
  };
  print(tree, '');
  return lines.join('\n');
}

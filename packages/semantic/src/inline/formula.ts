// Mathematics as TeX: the author's own where the page keeps it, and otherwise written from the MathML.
import {
  children,
  type Dom,
  descendantText,
  findElement,
  firstElementChild,
  isText,
  MATHML_NS,
  NONE,
  type NodeId,
} from '@lb/dom';
import { pairs, words } from '../aria/role.js';
import { oneLine } from '../plain-text.js';
import type { Reader } from '../reader.js';

const MOST_DEPTH = 100;
/** Letters and most signs stay as they are, which TeX's readers take. These mean something else to it, or take limits. */
const COMMANDS = pairs('∑:sum ∏:prod ∫:int ∬:iint ∮:oint ⋃:bigcup ⋂:bigcap ∞:infty ×:times ±:pm ⋅:cdot \\:backslash');
const FUNCTIONS = words(
  'arccos arcsin arctan cos cosh cot det exp gcd inf lim ln log max min sec sin sinh sup tan tanh',
);
const ACCENTS = pairs(
  '^:hat ˆ:hat ~:tilde ˜:tilde ¯:overline ‾:overline ―:overline →:vec \u20d7:vec ˙:dot ¨:ddot ⏞:overbrace',
);
const VARIANTS = pairs('bold:mathbf double-struck:mathbb script:mathcal fraktur:mathfrak');
const UNSHOWN = words('annotation annotation-xml mphantom none mprescripts');

const isMath = (dom: Dom, node: NodeId) =>
  dom.isElement(node) && dom.localName(node) === 'math' && dom.name(node).namespace === MATHML_NS;

function token(text: string): string {
  return text
    .replace(/[\u2061-\u2064]/g, '')
    .replaceAll('−', '-')
    .replace(/[^\w\s]|_/gu, (sign) =>
      COMMANDS.has(sign) ? `\\${COMMANDS.get(sign)} ` : /[{}$%#&_]/.test(sign) ? `\\${sign}` : sign,
    );
}

function convert(dom: Dom, element: NodeId, depth: number): string {
  const name = dom.localName(element);
  if (depth > MOST_DEPTH || UNSHOWN.has(name)) return '';
  if (/^(mi|mn|mo|ms|mtext)$/.test(name)) {
    const text = oneLine(descendantText(dom, element));
    const variant = VARIANTS.get(dom.attribute(element, 'mathvariant') ?? '');
    if (FUNCTIONS.has(text)) return `\\${text} `;
    const command =
      variant ?? (name === 'mtext' || name === 'ms' ? 'text' : name === 'mi' && /^\w\w/.test(text) && 'mathrm');
    return command && text ? `\\${command}{${token(text)}}` : token(text);
  }
  const nodes = children(dom, element).filter(
    (node) => dom.isElement(node) || (isText(dom, node) && dom.data(node).trim()),
  );
  const parts = nodes.map((node) =>
    dom.isElement(node) ? convert(dom, node, depth + 1) : token(oneLine(dom.data(node))),
  );
  const [first = '', second = '', third = ''] = parts.map((part) => part.trim());
  const base = /^(.|\\[a-z]+|\d+|\(.*\))$/u.test(first) ? first : `{${first}}`;
  // Two numbers side by side would read as one.
  const row = parts.reduce(
    (all, part) => (/\d/.test(all.slice(-1)) && /^\d/.test(part) ? `${all}\\,${part}` : all + part),
    '',
  );
  const attribute = (which: string, byDefault: string) => token(dom.attribute(element, which) ?? byDefault);
  switch (name) {
    case 'mfrac':
      return /^0(\D|$)(?!\d)/.test(attribute('linethickness', '1'))
        ? `{${first} \\atop ${second}}`
        : `\\frac{${first}}{${second}}`;
    case 'msqrt':
      return `\\sqrt{${row}}`;
    case 'mroot':
      return `\\sqrt[${second}]{${first}}`;
    case 'msup':
      return `${base}^{${second}}`;
    case 'mover':
      return ACCENTS.has(second) ? `\\${ACCENTS.get(second)}{${first}}` : `${base}^{${second}}`;
    case 'msub':
    case 'munder':
      return `${base}_{${second}}`;
    case 'msubsup':
    case 'munderover':
      return `${base}_{${second}}^{${third}}`;
    case 'mmultiscripts': {
      const divide = nodes.findIndex((node) => dom.isElement(node) && dom.localName(node) === 'mprescripts');
      const scripts = (list: string[]) => list.map((part, at) => part && `${at % 2 ? '^' : '_'}{${part}}`).join('');
      return divide < 0
        ? base + scripts(parts.slice(1))
        : `{}${scripts(parts.slice(divide + 1))}${base}${scripts(parts.slice(1, divide))}`;
    }
    case 'mfenced':
      return attribute('open', '(') + parts.join(attribute('separators', ',').slice(0, 1)) + attribute('close', ')');
    case 'mtable':
      return `\\begin{matrix}${parts.join(' \\\\ ')}\\end{matrix}`;
    case 'mtr':
    case 'mlabeledtr':
      return parts.join(' & ');
    case 'mspace':
      return '\\ ';
    case 'semantics':
    case 'maction':
      return first;
    default:
      return row;
  }
}

function texOf(dom: Dom, math: NodeId): string {
  const isSource = (each: NodeId) =>
    dom.localName(each) === 'annotation' && /tex$/i.test(dom.attribute(each, 'encoding') ?? '');
  const annotation = findElement(dom, math, isSource);
  const alternative = dom.attribute(math, 'alttext') ?? '';
  // An alternative text may also be a placeholder, or the formula in words.
  const given = annotation ? descendantText(dom, annotation) : /[\\^_]/.test(alternative) ? alternative : '';
  const source = oneLine(given.replace(/(?<!\\)%.*/g, '')).replace(/^\{\\(?:display|text)style (.*)\}$/, '$1');
  return source || convert(dom, math, 0) || alternative;
}

/** KaTeX, MathJax and MediaWiki draw a formula under `aria-hidden`, and keep its MathML out of sight beside that. */
function mathDrawnIn(dom: Dom, element: NodeId): NodeId {
  const first = dom.firstChild(element);
  const second = first && dom.nextSibling(first);
  if (!dom.isElement(first) || !dom.isElement(second) || dom.nextSibling(second)) return NONE;
  const isDrawing = (each: NodeId) => dom.attribute(each, 'aria-hidden') === 'true';
  const keeper = isDrawing(first) ? second : isDrawing(second) ? first : NONE;
  const math = keeper && (isMath(dom, keeper) ? keeper : firstElementChild(dom, keeper));
  return isMath(dom, math) && (math === keeper || !descendantBeside(dom, keeper, math)) ? math : NONE;
}

const descendantBeside = (dom: Dom, parent: NodeId, child: NodeId) =>
  children(dom, parent).some(
    (other) => other !== child && (dom.isElement(other) || (isText(dom, other) && dom.data(other).trim())),
  );

/** The formula that an element is, between `$` or, on a line of its own, `$$`. Empty if it is hidden; undefined if it is none. */
export function formulaOf(reader: Reader, element: NodeId): string | undefined {
  const { dom } = reader;
  const isMathJax = dom.tag(element) === 'mjx-container';
  if (reader.options.isBare || !(isMathJax || reader.mayHaveMath)) return undefined;
  const math = isMath(dom, element) ? element : mathDrawnIn(dom, element);
  const noted = !math && isMathJax && findElement(dom, element, (each) => dom.hasAttribute(each, 'data-latex'));
  if (!math && !noted) return undefined;
  if (!reader.isShown(element)) return '';
  const tex = oneLine(noted ? (dom.attribute(noted, 'data-latex') ?? '') : texOf(dom, math));
  const fence = /^(block|true)$/.test(dom.attribute(math || element, 'display') ?? '') ? '$$' : '$';
  return (
    tex && fence + tex.replace(/\\.|\$/g, (found) => (found === '$' ? '\\$' : found)).replace(/\\$/, '\\ ') + fence
  );
}

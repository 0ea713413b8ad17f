// What a person would take as a sign that a page has not finished.
import {
  closestTag,
  type Dom,
  descendantText,
  flatParent,
  followingShadowIncluding,
  isText,
  NONE,
  type NodeId,
} from '@lb/dom';
import { oneLine } from '../plain-text.js';
import { Reader } from '../reader.js';
import type { PageSource, ViewOptions } from '../source.js';
import { amountIn, bodyToJudge, hiderOf, isMount } from './content.js';

export interface Sign {
  /** `busy` says that work is going on. `progress` does so once it moves. `hint` is just as likely to be the content. */
  readonly kind: 'busy' | 'progress' | 'hint';
  /** Such as `it shows a spinner`. */
  readonly reason: string;
}

const LONGEST_LABEL = 60;
/** A page may hold any number of hidden spinners, and only so many are looked at. */
const MOST_CANDIDATES = 200;
const MOST_PARTS = 30;

const SPINNER: Sign = { kind: 'busy', reason: 'it shows a spinner' };
const PLACEHOLDER: Sign = { kind: 'hint', reason: 'it has an empty placeholder' };
const SKELETON: Sign = { kind: 'busy', reason: 'it shows a skeleton' };

const LOADING =
  'loading|please wait|one moment|cargando|chargement|caricamento|carregando|wird geladen|lädt|laden|загрузка|読み込み中|加载中|載入中|로딩 중';
const WORKING =
  'fetching|searching|saving|processing|generating|preparing|connecting|uploading|sending|submitting|working|thinking|initiali[sz]ing|starting|signing in|logging in|redirecting|waiting|updating|exporting|importing|calculating|checking|verifying';
const SAYS_BUSY = new RegExp(`^((${LOADING})[.!…\\s]*|(${LOADING}|${WORKING}).{0,30}(\\.{3}|…))$`, 'i');
const SAYS_STATUS = new RegExp(
  `^([\\w ]{1,20}[: ] ?)?(queued|pending|running|in progress)\\W*$|^(${LOADING}|${WORKING})\\b`,
  'i',
);
const COUNTS_DOWN = /(^|\bin \d+ )seconds?\W*$/i;
const SPINNER_NAME = /(^|[^a-z])(spinner|skeleton|shimmer|throbber|(pre)?loader|loading|(fa|animate)-spin)($|[^a-z])/;
const MAY_BE_SPINNER = /spin|skeleton|shimmer|throbber|load(er|ing)/i;
const NOT_A_SPINNER = /lazy|(no|not)[-_]load|loaded|done|complete/;

function signInText(dom: Dom, node: NodeId): Sign | undefined {
  const data = dom.data(node);
  if (data.length > 4 * LONGEST_LABEL || data.length < 3) return undefined;
  const text = data.trim();
  if (text.length > LONGEST_LABEL) return undefined;
  const kind = SAYS_BUSY.test(text) ? 'busy' : SAYS_STATUS.test(text) || COUNTS_DOWN.test(text) ? 'hint' : undefined;
  if (!kind) return undefined;
  const parent = dom.parent(node);
  // In these, such words are the content.
  const holders = [
    'a',
    'code',
    'pre',
    'option',
    'script',
    'style',
    'textarea',
    ...(kind === 'hint' ? ['li', 'td', 'th', 'label'] : []),
  ];
  if (holders.some((tag) => dom.tag(parent) === tag || closestTag(dom, parent, tag))) return undefined;
  return { kind, reason: `it says "${oneLine(text)}"` };
}

function signInElement(dom: Dom, element: NodeId): Sign | undefined {
  const tag = dom.tag(element);
  if (dom.attribute(element, 'aria-busy') === 'true') return { kind: 'busy', reason: 'a part of it is marked as busy' };
  if (tag === 'progress' || dom.attribute(element, 'role') === 'progressbar') {
    const [value, most] = tag === 'progress' ? ['value', 'max'] : ['aria-valuenow', 'aria-valuemax'];
    const now = Number.parseFloat(dom.attribute(element, value) ?? '');
    if (Number.isNaN(now)) return { kind: 'busy', reason: 'it shows a progress bar' };
    const share = now / (Number(dom.attribute(element, most)) || (tag === 'progress' ? 1 : 100));
    return share < 1 ? { kind: 'progress', reason: `a progress bar stands at ${Math.round(share * 100)}%` } : undefined;
  }
  const [classes, id] = [dom.attribute(element, 'class'), dom.attribute(element, 'id')];
  if (!(classes && MAY_BE_SPINNER.test(classes)) && !(id && MAY_BE_SPINNER.test(id))) return undefined;
  const names = `${classes} ${id}`.replace(/(?<=[a-z])[A-Z]/g, '-$&').toLowerCase();
  const word = SPINNER_NAME.exec(names)?.[2];
  if (!word || NOT_A_SPINNER.test(names) || (tag === 'img' && word === 'loading')) return undefined;
  if (descendantText(dom, element).trim().length > LONGEST_LABEL) return undefined;
  return /skeleton|shimmer/.test(word) ? SKELETON : SPINNER;
}

/** A name proves little: a page's frame may be called its skeleton, and an empty holder a loader. */
function looksThePart(reader: Reader, element: NodeId): boolean {
  const { dom, layout } = reader;
  if (amountIn(reader, element) === 'enough') return false;
  const has = (node: NodeId, property: string, plain: RegExp, pseudo?: 'before' | 'after') =>
    !plain.test(layout.resolvedValue?.(node, property, pseudo) ?? '?');
  const isDrawn = (node: NodeId) =>
    /^(img|svg)$/.test(dom.localName(node)) ||
    ([undefined, 'before', 'after'] as const).some((pseudo) => has(node, 'animation-name', /^(none)?$/, pseudo)) ||
    has(node, 'background-image', /^(none)?$/) ||
    (!dom.firstChild(node) && (has(node, 'background-color', /, 0\)$/) || has(node, 'border-top-style', /^none$/)));
  let looked = 0;
  for (let node = element; node && looked++ < MOST_PARTS; node = followingShadowIncluding(dom, node, element))
    if (dom.isElement(node) && isDrawn(node) && !hiderOf(reader, node)) return true;
  return false;
}

function isOnView(reader: Reader, node: NodeId): boolean {
  const { dom } = reader;
  const element = dom.isElement(node) ? node : flatParent(dom, node);
  if (!dom.isElement(element) || hiderOf(reader, element)) return false;
  // A region that is marked as busy is often empty, and then has no size.
  if (dom.attribute(element, 'aria-busy') === 'true') {
    const { viewport } = reader.options;
    return !viewport || (reader.boxOf(element)?.y ?? 0) < viewport.height;
  }
  return reader.isShown(node);
}

/** The signs that lie in the viewport. Layout is asked only about an element whose markup is suspect. */
export function signsOf(source: PageSource, viewport: ViewOptions['viewport']): Sign[] {
  const { dom } = source;
  const body = bodyToJudge(source);
  if (!body) return [];
  const hasGeometry = source.layoutOf?.(source.document).hasGeometry;
  const reader = new Reader(source, hasGeometry ? { viewport } : {});
  const signs = new Map<string, Sign>();
  let [candidates, main] = [0, NONE];
  for (let node = body; node && candidates < MOST_CANDIDATES; node = followingShadowIncluding(dom, node, body)) {
    const isElement = dom.isElement(node);
    const isMain = isElement && (dom.tag(node) === 'main' || dom.attribute(node, 'role') === 'main');
    if (isMain || (isElement && !main && isMount(dom, node))) main = node;
    const sign = isElement ? signInElement(dom, node) : isText(dom, node) ? signInText(dom, node) : undefined;
    if (!sign || signs.has(sign.reason)) continue;
    candidates++;
    if (!isOnView(reader, node)) continue;
    if ((sign !== SPINNER && sign !== SKELETON) || looksThePart(reader, node)) signs.set(sign.reason, sign);
    else if (!dom.firstChild(node)) signs.set(PLACEHOLDER.reason, PLACEHOLDER);
  }
  const isSparse = amountIn(reader, body) !== 'enough' || (main !== NONE && amountIn(reader, main) === 'none');
  return [...signs.values(), ...(isSparse ? [{ kind: 'hint', reason: 'it has next to no content' } as const] : [])];
}

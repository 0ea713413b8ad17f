// Judges from the markup whether a page is the content that was asked for. Only a page that says little is doubted.
import {
  bodyOf,
  type Dom,
  descendantText,
  following,
  followingSubtree,
  inputType,
  isText,
  type NodeId,
  titleOf,
} from '@lb/dom';
import { shorten } from './plain-text.js';
import { isMount } from './progress/content.js';
import type { PageSource } from './source.js';
import { shortTextOf } from './views/text.js';

export interface Diagnosis {
  /** A `waiting` page promises to go on by itself, and an `incomplete` one lacks what a full browser would show. */
  kind: 'captcha' | 'block' | 'waiting' | 'incomplete';
  reason: string;
  /** For a waiting page: it says that it is checking the visitor. */
  isChallenge?: boolean;
}

const MOST_TEXT = 1500;
const MOST_NODES = 1500;
const MOST_LINKS = 12;
/** A page with no more than this has next to nothing on it. */
const SCANT = 300;

const CAPTCHA_WIDGET = /captcha|cf-turnstile|challenges\.cloudflare\.com|arkoselabs/i;
const HUMAN_TEST =
  /(verify|confirm|prove|make sure)( that)? you( are|['’]re) (a )?(human|not a (ro)?bot)|are you a (ro)?bot\b|are you (a )?human|i['’]m not a robot|press (&|and) hold|(enter|type) the characters you see|(complete|solve) the (security check|captcha)/i;
const BOT_BLOCK =
  /you have been blocked|your (request|ip( address)?|access) (was|has been|is) (blocked|denied|banned)|unusual traffic from|pardon our interruption|incapsula incident|access to this page has been denied|the requested url was rejected|automated (access|requests|traffic) (is|are|was|has been) (not|blocked|detected)/i;
const REFUSAL = /access denied|request blocked|\bblocked\b|attention required|too many requests|rate limit/i;
const CHALLENGE =
  /just a moment|checking (your browser|if the site connection)|verifying (your browser|you are human|that you)|ddos protection|making sure you['’]re not a bot/i;
const WAITING = /please wait|one moment|redirecting|being redirected|will be redirected/i;
const LACKS =
  /(needs?|requires?|enable|support(s|ed)?|no)\b.{0,30}\b(WebGL|WebGPU|WebAssembly)|(WebGL|WebGPU|WebAssembly)\b.{0,30}\b(not|required|needed|unavailable|unsupported|disabled)/i;
const PLACEHOLDER = /^\W*(loading.{0,30}|.*enable javascript.*)?$/is;

const UNREAD = new Set(['script', 'style', 'noscript', 'svg']);

/** The elements of a small body; undefined for one that is too large to be in doubt. */
function survey(dom: Dom, body: NodeId): NodeId[] | undefined {
  const elements: NodeId[] = [];
  let length = 0;
  for (let node = body; node; ) {
    if (dom.isElement(node)) elements.push(node);
    else if (isText(dom, node)) length += dom.data(node).trim().length;
    if (length > 3 * MOST_TEXT || elements.length > MOST_NODES) return undefined;
    node = (UNREAD.has(dom.localName(node)) ? followingSubtree : following)(dom, node, body);
  }
  return elements;
}

/** `troubles` are the warnings that the engine gave. Only lb's own engine leaves a page incomplete, so a real browser gives none. */
export function diagnose(
  { dom, document, frameDocument }: PageSource,
  status: number,
  troubles?: readonly { code: string; message: string }[],
): Diagnosis | undefined {
  if (troubles?.some(({ code }) => code === 'WASM_LIMIT'))
    return { kind: 'incomplete', reason: 'it needs WebAssembly' };
  const body = bodyOf(dom, document);
  const elements = body && /html/.test(dom.document(document).contentType) ? survey(dom, body) : undefined;
  if (!elements) return undefined;
  const count = (test: (element: NodeId) => boolean) => elements.filter(test).length;
  const isDrawn = (element: NodeId) => dom.tag(element) === 'canvas' || dom.tag(dom.firstChild(element)) === 'canvas';
  const asksForGl = troubles?.some(({ message }) => /asked for a (experimental-)?web(gl|gpu)/.test(message));
  const draws = asksForGl && count(isDrawn) > 0;
  if (!draws && count((element) => dom.tag(element) === 'a') > MOST_LINKS) return undefined;
  const shown = shortTextOf({ dom, document, frameDocument }, MOST_TEXT);
  if (shown === undefined) return undefined;
  if (draws) return { kind: 'incomplete', reason: 'it draws with WebGL' };
  const text = `${titleOf(dom, document)} ${shown}`;
  const says = (pattern: RegExp) => {
    const [words] = pattern.exec(text) ?? [];
    return words && `it says "${shorten(words, 60)}"`;
  };

  const isWidget = (element: NodeId) =>
    ['id', 'class', 'src', 'name'].some((name) => CAPTCHA_WIDGET.test(dom.attribute(element, name) ?? ''));
  const isField = (element: NodeId) =>
    !isWidget(element) &&
    (dom.tag(element) === 'textarea' || /^(text|email|password|tel)$/.test(inputType(dom, element)));
  const hasWidget = count((element) => dom.tag(element) !== 'script' && isWidget(element)) > 0;
  // A form that has a CAPTCHA among its fields is still the content.
  const isForm = count(isField) > (hasWidget ? 0 : 1);
  const isBare = shown.length <= SCANT;
  const challenge = !isForm && !hasWidget && (isBare || status >= 400) && says(CHALLENGE);
  if (challenge) return { kind: 'waiting', reason: challenge, isChallenge: true };
  const test =
    (hasWidget || isBare || status >= 400) &&
    (says(HUMAN_TEST) || (hasWidget && (isBare || status >= 400) && 'it holds little but a CAPTCHA'));
  if (test && !isForm) return { kind: 'captcha', reason: test };
  const block =
    ((isBare || status >= 400) && says(BOT_BLOCK)) || ([403, 406, 429, 503].includes(status) && says(REFUSAL));
  if (block && !isForm) return { kind: 'block', reason: block };
  const waiting =
    isBare &&
    count((element) => /^(button|select|input)$/.test(dom.tag(element)) && inputType(dom, element) !== 'hidden') ===
      0 &&
    says(WAITING);
  if (waiting) return { kind: 'waiting', reason: waiting };

  if (!troubles || !dom.document(document).scripting || !isBare) return undefined;
  const lack = says(LACKS);
  if (lack) return { kind: 'incomplete', reason: lack };
  const mount = elements.find((element) => isMount(dom, element));
  const isEmpty = (element: NodeId) =>
    !dom.shadowRoot(element) && PLACEHOLDER.test(descendantText(dom, element).trim());
  const hasControls =
    count(
      (element) =>
        /^(input|button|select|textarea|img|iframe|video|canvas)$/.test(dom.tag(element)) || !!dom.shadowRoot(element),
    ) > 0;
  const hasFailed = troubles.some(({ code }) => /^(MISSING_API|SCRIPT_ERROR|HEAP_LIMIT|TIME_LIMIT)$/.test(code));
  const isUnmounted = mount
    ? isEmpty(mount) && !hasControls
    : hasFailed && !hasControls && PLACEHOLDER.test(shown) && shown !== '';
  return isUnmounted ? { kind: 'incomplete', reason: 'its app never mounted' } : undefined;
}

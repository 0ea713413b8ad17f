// How attributes reflect. HTML's IDL marks most; this adds those that it describes only in prose.
import { extended } from './read.mjs';
import { svgReflectionOf } from './svg.mjs';

const keywords = (list, missing = '', invalid = missing, aliases = {}) => ({
  kind: 'enum',
  keywords: { ...Object.fromEntries(list.split(' ').map((keyword) => [keyword, keyword])), ...aliases },
  missing,
  invalid,
});
const ENCODINGS = 'application/x-www-form-urlencoded multipart/form-data text/plain';
const enctype = { ...keywords(ENCODINGS, 'application/x-www-form-urlencoded'), name: 'enctype' };
const url = { kind: 'url' };
const text = { kind: 'string' };

const IN_PROSE = {
  'Element.id': text,
  'Element.className': { ...text, name: 'class' },
  'Element.slot': text,
  'HTMLElement.dir': keywords('ltr rtl auto'),
  'HTMLElement.enterKeyHint': keywords('enter done go next previous search send'),
  'HTMLElement.inputMode': keywords('none text tel url email numeric decimal search'),
  'HTMLElement.popover': keywords('auto manual hint', null, 'manual', { '': 'auto' }),
  'HTMLElement.autocapitalize': keywords('none sentences words characters', '', 'sentences', {
    off: 'none',
    on: 'sentences',
  }),
  'HTMLFormElement.action': { kind: 'action' },
  'HTMLFormElement.autocomplete': keywords('on off', 'on'),
  'HTMLFormElement.enctype': enctype,
  'HTMLFormElement.encoding': enctype,
  'HTMLFormElement.method': keywords('get post dialog', 'get'),
  'HTMLImageElement.decoding': keywords('sync async auto', 'auto'),
  'HTMLInputElement.size': { kind: 'positive', fallback: 20 },
  'HTMLInputElement.webkitdirectory': { kind: 'boolean' },
  'HTMLInputElement.width': { kind: 'unsigned long' },
  'HTMLInputElement.height': { kind: 'unsigned long' },
  'HTMLLinkElement.as': keywords(
    'audio document embed fetch font image manifest object report script sharedworker serviceworker style track video worker xslt',
  ),
  'HTMLMediaElement.preload': keywords('none metadata auto', 'metadata', 'metadata', { '': 'auto' }),
  'HTMLTableCellElement.scope': keywords('row col rowgroup colgroup'),
  'HTMLTemplateElement.shadowRootMode': keywords('open closed'),
  'HTMLTrackElement.kind': keywords('subtitles captions descriptions chapters metadata', 'subtitles', 'metadata'),
  'HTMLCanvasElement.width': { kind: 'unsigned long', fallback: 300 },
  'HTMLCanvasElement.height': { kind: 'unsigned long', fallback: 150 },
  'HTMLScriptElement.src': url,
  'HTMLIFrameElement.srcdoc': text,
  'HTMLAnchorElement.ping': text,
  'HTMLAreaElement.ping': text,
  crossOrigin: keywords('anonymous use-credentials', null, 'anonymous'),
  fetchPriority: keywords('high low auto', 'auto'),
  formAction: { kind: 'action' },
  formEnctype: keywords(ENCODINGS, '', 'application/x-www-form-urlencoded'),
  formMethod: keywords('get post dialog', '', 'get'),
  loading: keywords('lazy eager', 'auto'),
  popoverTargetAction: keywords('toggle show hide', 'toggle'),
  referrerPolicy: keywords(
    'no-referrer no-referrer-when-downgrade same-origin origin strict-origin origin-when-cross-origin strict-origin-when-cross-origin unsafe-url',
  ),
};

const LIMITED = {
  ReflectURL: 'url',
  ReflectNonNegative: 'non-negative',
  ReflectPositive: 'positive',
  ReflectPositiveWithFallback: 'positive-with-fallback',
};
const BY_TYPE = {
  DOMString: 'string',
  USVString: 'string',
  DOMTokenList: 'tokens',
  Element: 'element',
  elements: 'elements',
  boolean: 'boolean',
  long: 'long',
  'unsigned long': 'unsigned long',
  double: 'double',
};

/** A `Reflection` for the guest, or undefined if the attribute does not reflect. */
export function reflectionOf(interfaceName, attribute) {
  const name = attribute.name.toLowerCase();
  const isElement = /^(HTML\w*)?Element$/.test(interfaceName);
  const key = [`${interfaceName}.${attribute.name}`, attribute.name].find((each) => Object.hasOwn(IN_PROSE, each));
  if (isElement && key) return { name, ...IN_PROSE[key] };
  const marker = ['Reflect', ...Object.keys(LIMITED)].find((each) => extended(attribute, each));
  const { generic, nullable } = attribute.idlType;
  const idlType = generic ? 'elements' : attribute.idlType.idlType;
  if (!marker || !BY_TYPE[idlType]) return svgReflectionOf(interfaceName, attribute);
  const given = extended(attribute, marker);
  const kind = idlType === 'double' ? 'double' : (LIMITED[marker] ?? BY_TYPE[idlType]);
  const fallback = extended(attribute, 'ReflectDefault');
  return {
    name: given === true ? name : given,
    kind: kind === 'string' && nullable ? 'nullable' : kind,
    fallback: fallback && Number(fallback),
    range: extended(attribute, 'ReflectRange')?.map(Number),
    isPositive: marker === 'ReflectPositive' || undefined,
  };
}

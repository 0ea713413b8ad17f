import webref from '@webref/idl';
import { parse } from 'webidl2';

/** What Chromium has and the standards have dropped. */
const LEGACY = `
  [Exposed=Window] interface HTMLDocument : Document {};
  partial interface CSSStyleDeclaration { attribute [LegacyNullToEmptyString] DOMString cssFloat; };
  partial interface ShadowRoot {
    Selection? getSelection();
    Element? elementFromPoint(double x, double y);
    sequence<Element> elementsFromPoint(double x, double y);
  };
  partial interface FileSystemHandle { Promise<undefined> remove(optional FileSystemRemoveOptions options = {}); };
  partial interface FileSystemFileHandle {
    Promise<undefined> move(USVString name);
    Promise<undefined> move(FileSystemDirectoryHandle folder, optional USVString name);
  };
  enum FileSystemWritableFileStreamMode { "exclusive", "siloed" };
  partial dictionary FileSystemCreateWritableOptions { FileSystemWritableFileStreamMode mode = "siloed"; };
  partial interface Document { Range? caretRangeFromPoint(optional long x = 0, optional long y = 0); };
  partial interface WheelEvent {
    readonly attribute long wheelDelta;
    readonly attribute long wheelDeltaX;
    readonly attribute long wheelDeltaY;
  };
  partial interface Selection {
    readonly attribute Node? baseNode;
    readonly attribute unsigned long baseOffset;
    readonly attribute Node? extentNode;
    readonly attribute unsigned long extentOffset;
  };
  partial interface MouseEvent { readonly attribute Node? fromElement; readonly attribute Node? toElement; };
  partial interface Navigator { readonly attribute DOMString? doNotTrack; };
  partial interface Screen { readonly attribute long availLeft; readonly attribute long availTop; };
  partial interface File { readonly attribute object lastModifiedDate; };
  partial namespace console { undefined timeStamp(); undefined profile(); undefined profileEnd(); };
  partial interface Element { undefined scrollIntoViewIfNeeded(optional boolean center = true); };`;

/** The value of an extended attribute: true if it has none, an array for a list, undefined if it is absent. */
export function extended(node, name) {
  const attribute = node.extAttrs?.find((each) => each.name === name);
  if (!attribute?.rhs) return attribute && true;
  const { value } = attribute.rhs;
  if (Array.isArray(value)) return value.map((item) => item.value);
  return value?.replace(/^"|"$/g, '') ?? '*';
}

/** `w` for windows; `k`, `h` and `s` for dedicated, shared and service workers. */
function globalsOf(node) {
  const exposed = [extended(node, 'Exposed') ?? []].flat();
  if (extended(node, 'LegacyNoInterfaceObject') || extended(node, 'LegacyNamespace')) return '';
  const has = (...names) => exposed.some((name) => name === '*' || names.includes(name));
  const workers = Object.entries({ k: 'DedicatedWorker', h: 'SharedWorker', s: 'ServiceWorker' });
  return (has('Window') ? 'w' : '') + workers.map(([letter, name]) => (has('Worker', name) ? letter : '')).join('');
}

/** Every spec's IDL, with partials and mixins folded into their interfaces and each member marked with its spec. */
export async function readIdl() {
  const nodes = Object.entries({ ...(await webref.parseAll()), legacy: parse(LEGACY) }).flatMap(([spec, list]) =>
    list.map((node) => ({ spec, node })),
  );
  const members = new Map();
  for (const { spec, node } of nodes.toSorted((a, b) => !!a.node.partial - !!b.node.partial)) {
    const own = node.members?.map((member) => Object.assign(member, { spec })) ?? [];
    members.set(node.name, [...(members.get(node.name) ?? []), ...own]);
  }
  const interfaces = new Map();
  const types = new Map();
  for (const { spec, node } of nodes) {
    const { name, type } = node;
    if (node.partial || type === 'includes' || type === 'interface mixin') continue;
    const common = { name, spec, node, parent: node.inheritance ?? null, members: members.get(name) };
    if (type.endsWith('interface') || type === 'namespace')
      interfaces.set(name, { ...common, globals: globalsOf(node) });
    if (type !== 'interface' && type !== 'namespace') types.set(name, common);
  }
  for (const { node } of nodes) {
    if (node.type === 'includes') interfaces.get(node.target)?.members.push(...members.get(node.includes));
  }
  return { interfaces, types };
}

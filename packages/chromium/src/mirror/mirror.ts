import {
  children,
  Dom,
  HTML_NS,
  MATHML_NS,
  NONE,
  type NodeId,
  type ShadowRootInit,
  State,
  SVG_NS,
  XLINK_NS,
} from '@lb/dom';
import type { PageSource } from '@lb/semantic';
import type { Captured, CapturedDocument } from './capture.js';
import { SnapshotRendering } from './rendering.js';

/** Removed nodes are kept, so that a stale ref can be explained and a node that comes back keeps its ref. */
const MOST_REMOVED = 50_000;
/** The protocol counts these as clickable for what they are, whether or not they have a listener. */
const CLICKABLE_BY_NATURE = /^(label|option|optgroup|details)$/;
const SHADOW: ShadowRootInit = {
  mode: 'open',
  delegatesFocus: false,
  slotAssignment: 'manual',
  clonable: false,
  serializable: false,
  declarative: false,
};

/** A shadow tree that is being rebuilt from the flat tree. */
interface Scope {
  root: NodeId;
  outer: Scope | undefined;
  /** The host's own children, which are found in the slots. */
  light: NodeId[];
}

const attributeOf = ({ attributes }: Captured, name: string) =>
  attributes.find((_, at) => at % 2 === 1 && attributes[at - 1] === name) ?? '';

/** A copy of the browser's page in an arena, so that lb's own code reads it. A node keeps its id, and so its ref, between updates. */
export class Mirror implements PageSource {
  readonly dom = new Dom();
  document = NONE;
  layoutOf: PageSource['layoutOf'];
  viewport: PageSource['viewport'];
  readonly captured = new Map<NodeId, Captured>();
  readonly documents = new Map<NodeId, CapturedDocument & { element: NodeId }>();
  private readonly ids = new Map<string, NodeId>();
  private readonly frames = new Map<NodeId, NodeId>();
  private links = new Map<NodeId, NodeId[]>();
  private slots: [slot: NodeId, nodes: NodeId[], root: NodeId][] = [];

  constructor(
    readonly identity: string,
    lastRef: number,
  ) {
    this.dom.refs.count = lastRef;
  }

  readonly frameDocument = (frame: NodeId): NodeId => this.frames.get(frame) ?? NONE;

  readonly listensForClicks = (element: NodeId): boolean => {
    const { dom } = this;
    const node = this.captured.get(element);
    const isEditable = (each: NodeId): boolean =>
      dom.isElement(each) && (dom.hasAttribute(each, 'contenteditable') || isEditable(dom.parent(each)));
    return !!node?.isClickable && !CLICKABLE_BY_NATURE.test(dom.tag(element)) && !isEditable(element);
  };

  readonly isAwaited = (element: NodeId): boolean => !!this.captured.get(element)?.traits?.isAwaited;

  nodeOf(document: NodeId, backendId: number): NodeId {
    const { session, root } = this.documents.get(document) as CapturedDocument;
    return this.ids.get(`${session.id()} ${root.backendId} ${backendId}`) ?? NONE;
  }

  update(top: CapturedDocument, scripting: boolean): void {
    const { dom } = this;
    for (const map of [this.captured, this.documents, this.frames]) map.clear();
    this.document = this.copyDocument(top, NONE, scripting);
    const changed = [...this.links].filter(([parent, wanted]) => children(dom, parent).join() !== wanted.join());
    for (const [parent] of changed) for (const child of children(dom, parent)) dom.remove(child);
    for (const [parent, wanted] of changed) for (const child of wanted) dom.insert(parent, child);
    for (const slot of this.slots) dom.assignSlot(...slot);
    [this.links, this.slots] = [new Map(), []];
    const renderings = new Map(
      [...this.documents].map(([document, { scroll }]) => [
        document,
        scroll && new SnapshotRendering(this, document, scroll),
      ]),
    );
    this.viewport = top.root.drawn?.rect;
    this.layoutOf = top.scroll && ((document) => renderings.get(document) as SnapshotRendering);
    if (this.ids.size - this.captured.size > MOST_REMOVED) this.forgetRemoved();
  }

  private forgetRemoved(): void {
    const gone = [...this.ids].filter(([, node]) => !this.captured.has(node));
    for (const [key, node] of gone) {
      this.ids.delete(key);
      this.dom.remove(node);
    }
    this.dom.free(gone.map(([, node]) => node));
  }

  private copyDocument(captured: CapturedDocument, element: NodeId, scripting: boolean): NodeId {
    const { dom, ids } = this;
    const prefix = `${captured.session.id()} ${captured.root.backendId} `;
    const document = ids.get(prefix + captured.root.backendId) ?? dom.createDocument();
    const topLayer: NodeId[] = [];
    const aboutBaseUrl = element && captured.url.startsWith('about:') ? dom.document(element).url : null;
    Object.assign(dom.document(document), { url: captured.url, scripting, topLayer, aboutBaseUrl });
    ids.set(prefix + captured.root.backendId, document);
    this.captured.set(document, captured.root);
    this.documents.set(document, { ...captured, element });

    const copyAll = (list: Captured[], namespace: string, scope?: Scope) =>
      list.flatMap((node) => (node.pseudo ? [] : copy(node, namespace, scope) || []));
    const copy = (node: Captured, inherited: string, scope?: Scope): NodeId => {
      const namespace =
        node.name === 'svg'
          ? SVG_NS
          : node.name === 'math'
            ? MATHML_NS
            : /^[^a-z]+$/.test(node.name)
              ? HTML_NS
              : inherited;
      const id = ids.get(prefix + node.backendId) ?? this.create(document, node, namespace);
      if (!id) return NONE;
      ids.set(prefix + node.backendId, id);
      this.captured.set(id, node);
      if (!dom.isElement(id)) {
        if (!node.doctype && node.type !== 10 && dom.data(id) !== node.value) dom.setData(id, node.value);
        return id;
      }
      this.copyState(id, node);
      if (node.state?.modal) topLayer.push(id);
      if (node.content) this.frames.set(id, this.copyDocument(node.content, id, scripting));
      const inside = node.children.filter(({ pseudo }) => !pseudo);
      // The snapshot says which nodes are in some shadow tree, but not in which: below the first, a custom element is taken for a host.
      const isHost = scope ? node.name.includes('-') && inside.length > 0 : inside.some(({ shadow }) => shadow);
      const isAssigned = (child: Captured) =>
        (!child.shadow || !!scope?.outer) && attributeOf(child, 'slot') === attributeOf(node, 'name');
      if (isHost || dom.shadowRoot(id)) {
        const own: Scope = { root: dom.shadowRoot(id) || dom.attachShadow(id, SHADOW), outer: scope, light: [] };
        this.links.set(id, own.light).set(own.root, copyAll(inside, namespace, own));
      } else if (scope && dom.tag(id) === 'slot') {
        const isFilled = inside.length > 0 && inside.every(isAssigned);
        const nodes = copyAll(inside, namespace, isFilled ? scope.outer : scope);
        if (isFilled) scope.light.push(...nodes);
        this.links.set(id, isFilled ? [] : nodes);
        this.slots.push([id, isFilled ? nodes : [], scope.root]);
      } else this.links.set(id, copyAll(inside, namespace, scope));
      return id;
    };
    this.links.set(document, copyAll(captured.root.children, HTML_NS));
    return document;
  }

  private create(document: NodeId, { type, name, value, doctype }: Captured, namespace: string): NodeId {
    const { dom } = this;
    if (type === 1)
      return dom.createElement(document, dom.names.get(namespace === HTML_NS ? name.toLowerCase() : name, namespace));
    if (type === 3 || type === 4) return dom.createText(document, value);
    if (type === 10) return dom.createDoctype(document, { name, publicId: '', systemId: '', ...doctype });
    return type === 8 ? dom.createComment(document, value) : NONE;
  }

  private copyState(element: NodeId, { attributes, control, state = {}, traits }: Captured): void {
    const { dom } = this;
    const present = dom.attributes(element);
    const isSame =
      present.length * 2 === attributes.length &&
      present.every(({ name, value }, at) => name.qualified === attributes[at * 2] && value === attributes[at * 2 + 1]);
    if (!isSame) {
      for (const { name } of [...present]) dom.removeAttribute(element, name.local, name.namespace);
      for (let at = 0; at < attributes.length; at += 2)
        dom.setAttribute(
          element,
          attributes[at] === 'xlink:href' ? dom.names.get('href', XLINK_NS, 'xlink') : attributes[at],
          attributes[at + 1],
        );
    }
    for (const name in { ...dom.ariaDefaults(element), ...traits?.aria })
      dom.setAriaDefault(element, name, traits?.aria?.[name] ?? null);
    dom.setState(element, State.Focus, !!state.focus);
    dom.setState(element, State.Modal, !!state.modal);
    dom.setState(element, State.Indeterminate, !!state.indeterminate);
    dom.setState(element, State.UserEdited, !!state.edited);
    if (control) {
      dom.setState(element, State.CheckedSet, true);
      dom.setState(element, State.Checked, control.isOn);
    }
    if (control || state.fault || dom.control(element))
      dom.updateControl(element, {
        value: control?.value ?? null,
        customValidity: state.fault ?? '',
        fileNames: state.files ?? [],
      });
  }
}

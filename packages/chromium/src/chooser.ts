import { type Dom, HTML_NS, NONE, type NodeId } from '@lb/dom';
import { type CDPSession, type Protocol, unlessGone } from './protocol.js';
import type { Tab } from './tab.js';

/** Takes the place of the browser's file dialog from a page's first upload on. */
export class Chooser {
  /** Pages often click an input that is in no document, and so in no mirror. `element` is a copy of it. */
  taken: { element: NodeId; session: CDPSession; backendNodeId: number } | undefined;
  private opened: { session: CDPSession; backendNodeId: number } | undefined;
  private readonly watched = new WeakSet<CDPSession>();

  constructor(private readonly tab: Tab) {}

  /** The input whose chooser has opened since this was last asked. */
  async take(dom: Dom, document: NodeId): Promise<NodeId> {
    const { opened } = this;
    this.opened = undefined;
    await this.intercept();
    if (!opened) return NONE;
    const { node } = await opened.session.send('DOM.describeNode', { backendNodeId: opened.backendNodeId });
    const { attributes = [] } = node;
    const element = dom.createElement(document, dom.names.get('input', HTML_NS));
    for (let at = 0; at < attributes.length; at += 2) dom.setAttribute(element, attributes[at], attributes[at + 1]);
    this.taken = { ...opened, element };
    return element;
  }

  private intercept(): Promise<unknown> {
    const set = (session: CDPSession) => {
      const note = ({ backendNodeId }: Protocol.Page.FileChooserOpenedEvent) => {
        if (backendNodeId) this.opened = { session, backendNodeId };
      };
      if (!this.watched.has(session)) session.on('Page.fileChooserOpened', note);
      this.watched.add(session);
      return unlessGone(session.send('Page.setInterceptFileChooserDialog', { enabled: true }));
    };
    return Promise.all([this.tab.session, ...this.tab.remoteFrames.values()].map(set));
  }
}

import { type Attribute, type Name, NONE, type NodeId, State } from '@lb/dom';
import type { ParserHooks } from '@lb/html';
import type { Page } from '../page.js';
import type { WindowRecord } from '../scope.js';

/** What the parser of a window's document does beyond building the tree. */
export function parserHooks(page: Page, window: WindowRecord): ParserHooks {
  const { dom } = page;
  const { document } = window;

  /** https://html.spec.whatwg.org/#create-an-element-for-the-token */
  function construct(name: Name, attributes: Attribute[]): NodeId {
    const is = attributes.find((attribute) => attribute.name.plain === 'is')?.value ?? null;
    if (!window.load.isParsing || !page.customElements.lookUp(window, name.html, is)) return NONE;
    page.flush();
    page.guest.call('checkpoint');
    page.customElements.constructionsForParser++;
    const element = page.guest.call('constructElement', document, name.local, is) ?? NONE;
    if (element) for (const attribute of attributes) dom.setAttribute(element, attribute.name, attribute.value);
    page.flush();
    page.customElements.constructionsForParser--;
    return element;
  }

  return {
    createElement(owner, name, attributes) {
      const custom = owner === document && window.definitions.size > 0 ? construct(name, attributes) : NONE;
      const element = custom || dom.createElement(owner, name, attributes.length > 0 ? attributes : undefined);
      const { local } = name;
      if (local === 'script' || local === 'link' || local === 'style') {
        dom.setState(element, State.ParserInserted | State.NotForceAsync, true);
      }
      return element;
    },
    inserted(element) {
      if (window.load.isParsing && dom.hasState(element, State.Custom)) page.flush();
    },
    finished(element) {
      if (dom.localName(element) === 'style') page.steps.defer(element);
    },
  };
}

// https://html.spec.whatwg.org/#event-handler-attributes
import type { Callback } from '../bindings/impl.js';
import { typeOfHandler } from '../bindings/members.js';
import { type Definition, hasInterface, specOf } from '../bindings/registry.js';
import type { ElementImpl } from '../dom/element.js';
import type { EventImpl } from '../dom/event.js';
import type { EventTargetImpl } from '../dom/event-target.js';
import { nodeOrNull } from '../dom/node-table.js';
import { engine, host } from '../host.js';
import { reportException } from '../script/errors.js';
import { currentScope, windowOfNode } from '../script/scopes.js';
import type { GlobalScope } from './global-scope.js';

const WINDOW_REFLECTING = ['blur', 'error', 'focus', 'load', 'resize', 'scroll'];
/** Chromium honours these attributes, though they have no property. */
const ATTRIBUTE_ONLY = ['onfocusin', 'onfocusout'];

function hasHandler(definition: Definition | undefined, name: string, ownOnly = false): boolean {
  if (!definition) return false;
  const has = specOf(definition).attributes.some((attribute) => attribute.handler && attribute.name === name);
  return has || (!ownOnly && hasHandler(definition.parent, name));
}

/** Whether a handler on `<body>` or `<frameset>` is really the window's. */
export function belongsToWindow(element: ElementImpl, type: string): boolean {
  if (element.elementName.html !== 'body' && element.elementName.html !== 'frameset') return false;
  return WINDOW_REFLECTING.includes(type) || hasHandler(element.definition, `on${type}`, true);
}

export function handlerAttributeChanged(element: ElementImpl, name: string, source: string | null): void {
  if (!hasHandler(element.definition, name) && !ATTRIBUTE_ONLY.includes(name)) return;
  const type = typeOfHandler(name);
  const window = windowOfNode(element.nodeId);
  const target = belongsToWindow(element, type) ? window : element;
  target?.storeHandler(type, source, window ?? currentScope());
}

/** https://html.spec.whatwg.org/#getting-the-current-value-of-the-event-handler; `element` is null for a window's. */
export function compileHandler(
  document: ElementImpl['nodeDocument'],
  element: ElementImpl | null,
  type: string,
  source: string,
) {
  const window = document.defaultView;
  if (!window || !host.documentFlag(document.nodeId, 'scripting') || !host.allowsHandler(window.id, source))
    return null;
  const form = element && 'form' in element ? nodeOrNull(host.formOwner(element.nodeId)) : null;
  const holders = element ? [document, form, element].filter((holder) => holder !== null) : [];
  const parameters = !element && type === 'error' ? 'event, source, lineno, colno, error' : 'event';
  const scopes = holders.map((_, index) => `with (this[${index}]) `).join('');
  try {
    const text = `(function () { ${scopes}return function on${type}(${parameters}) {\n${source}\n} })`;
    const create = engine.evaluate(window.world.context, text, document.URL) as () => object;
    return Reflect.apply(create, window.world.expose(holders), []);
  } catch (error) {
    reportException(window, error);
    return null;
  }
}

export function compileHandlerAttribute(element: ElementImpl, type: string, source: string): object | null {
  return compileHandler(element.nodeDocument, element, type, source);
}

/** https://html.spec.whatwg.org/#the-event-handler-processing-algorithm */
export function runEventHandler(
  scope: GlobalScope,
  target: EventTargetImpl,
  handler: Callback | null,
  event: EventImpl,
): void {
  if (typeof handler !== 'function') return;
  if (event.type === 'error' && 'world' in target && hasInterface(event, 'ErrorEvent')) {
    const fields = ['message', 'filename', 'lineno', 'colno', 'error'].map((name) => Reflect.get(event, name));
    if (scope.invoke(handler, target, ...fields) === true) event.preventDefault();
  } else if (event.definition.name === 'BeforeUnloadEvent') {
    if ((scope.invoke(handler, target, event) ?? null) !== null) event.preventDefault();
  } else if (scope.invoke(handler, target, event) === false) event.preventDefault();
}

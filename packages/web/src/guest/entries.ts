import type { GuestEntries, Notice } from '../bridge/entries.js';
import { current } from './bindings/impl.js';
import { lateModule } from './bindings/late.js';
import { watchForClamping } from './cssom-view/scroll-clamping.js';
import type { ElementImpl } from './dom/element.js';
import { createEvent } from './dom/event.js';
import { queueMutationDelivery, signalSlotChange } from './dom/mutation-observer.js';
import { existingNode, nodeOf, sweep } from './dom/node-table.js';
import { NO_NODE, type Received } from './host.js';
import { constructForParser, processReactions } from './html/custom-elements/reactions.js';
import type { HTMLDetailsElementImpl } from './html/elements/details.js';
import { emulationChanged } from './html/emulation.js';
import type { GlobalScope } from './html/global-scope.js';
import { historyMoved, objectsToUnload, runLifecycleStep } from './html/lifecycle.js';
import { setNamedProperty } from './html/named-properties.js';
import { noteScrolled, updateRendering } from './html/rendering.js';
import { hearOtherTab } from './html/storage.js';
import { handleInput } from './input/dispatch.js';
import { currentStack } from './inspector/reports.js';
import { inspect } from './inspector/requests.js';
import { navigationOf } from './navigation-api/navigation.js';
import { restrictEval } from './script/built-ins.js';
import { runCallback } from './script/callbacks.js';
import { evaluateForUser, runModule, runScript } from './script/run.js';
import { scopeById, windowById, windowOfNode } from './script/scopes.js';
import { checkpoint } from './script/stack.js';
import { seedRandom } from './script/worlds.js';

type Arrived<Args> = { [I in keyof Args]: Received<Args[I]> };
type Entries = {
  [Name in keyof GuestEntries]: (
    ...args: Arrived<Parameters<GuestEntries[Name]>>
  ) => Received<ReturnType<GuestEntries[Name]>>;
};

function enter<T extends GlobalScope | null>(scope: T): T {
  if (scope) current.world = scope.world;
  return scope;
}

function hear(notice: Notice): void {
  switch (notice[0]) {
    case 'mutations':
      queueMutationDelivery();
      break;
    case 'slotchange':
      signalSlotChange(nodeOf(notice[1]));
      break;
    case 'attribute': {
      const [, id, ...change] = notice;
      // An element without an object reads its handlers when it gets one.
      existingNode<ElementImpl>(id)?.attributeChanged(...change);
      break;
    }
    case 'name':
      setNamedProperty(windowById(notice[1]), notice[2], notice[3], notice[4]);
      break;
    case 'scrolled':
      noteScrolled(nodeOf(notice[1]));
      watchForClamping(nodeOf(notice[1]));
      break;
    case 'toggled':
      nodeOf<HTMLDetailsElementImpl>(notice[1]).toggled();
      break;
    case 'restrictEval':
      restrictEval(scopeById(notice[1]).world);
      break;
    case 'violation':
      scopeById(notice[1]).reportViolation(notice[2], notice[3]);
  }
}

export const entries: Entries = {
  runScript: (scope, ...script) => void runScript(enter(scopeById(scope)), ...script),
  runModule: (scope, name) => runModule(enter(scopeById(scope)), name),
  runCallback,
  evaluate: (scope, id, source) => evaluateForUser(enter(scopeById(scope)), id, source),
  fireEvent(target, type, bubbles) {
    enter(windowOfNode(target));
    nodeOf(target).dispatch(createEvent('Event', type, { bubbles }));
  },
  input: (scope, json) => handleInput(enter(windowById(scope)), JSON.parse(json)),
  lifecycle: (scope, step) => runLifecycleStep(enter(scopeById(scope)), step),
  historyMoved: (scope, oldUrl, newUrl) => historyMoved(enter(windowById(scope)), oldUrl, newUrl),
  announceNavigation: (scope, json) =>
    JSON.stringify(navigationOf(enter(windowById(scope))).announce(JSON.parse(json))),
  navigationCommitted: (scope) => navigationOf(enter(windowById(scope))).commit(),
  runUrlScript(scope, source, url) {
    const value = runScript(enter(scopeById(scope)), NO_NODE, source, url, false);
    return typeof value === 'string' ? value : null;
  },
  render: (scope) => updateRendering(enter(windowById(scope))),
  emulationChanged: (scope) => emulationChanged(enter(scopeById(scope))),
  reseed: (scope) => seedRandom(scopeById(scope)),
  storageChanged: (scope, init) => hearOtherTab(enter(windowById(scope)), init),
  registryNews: (registry, json) =>
    lateModule('service-workers/registry').registryById(registry).hear(JSON.parse(json)),
  notice(json) {
    for (const notice of JSON.parse(json) as Notice[]) hear(notice);
  },
  react: (json) => processReactions(JSON.parse(json)),
  constructElement(document, localName, is) {
    enter(windowOfNode(document));
    return constructForParser(nodeOf(document), localName, is).nodeId;
  },
  inspect,
  currentStack,
  prepareScope: (scope) => void scopeById(scope),
  objectsToUnload: (scope) => objectsToUnload(enter(windowById(scope))),
  sweep,
  checkpoint,
};

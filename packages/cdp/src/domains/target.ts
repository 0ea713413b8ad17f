import { attach, autoAttach, passes } from '../browser/attachment.js';
import type { Session } from '../browser/session.js';
import type { Target } from '../browser/target.js';
import { fail, invalid } from '../protocol/types.js';
import { dispatch } from '../server/dispatch.js';
import type { Handlers } from './handlers.js';

function childOf(parent: Session, { sessionId, targetId }: { sessionId?: string; targetId?: string }): Session {
  const child = [...parent.children].find(({ id, target }) => (sessionId ? id === sessionId : target.id === targetId));
  return child ?? invalid('No session with given id');
}

/** What auto-attach reaches from a session: tabs and pages from the browser, a page from its tab, workers from a page. */
function targetsBelow({ browser, target }: Session): Target[] {
  const all = [...browser.targets.values()];
  return all.filter((other) => (target.type === 'browser' ? other.type !== 'worker' : other.parent === target));
}

export const target: Handlers = {
  'Target.getTargets': ({ filter }, { browser }) => ({
    targetInfos: [browser.target, ...browser.targets.values()]
      .filter((each) => passes(each, filter))
      .map((each) => each.info()),
  }),
  'Target.getTargetInfo': ({ targetId }, session) => ({
    targetInfo: (targetId ? session.browser.targetById(targetId) : session.target).info(),
  }),
  'Target.setDiscoverTargets'({ discover, filter }, session) {
    const { browser, discovery: before } = session;
    session.discovery = discover ? { filter } : undefined;
    for (const each of discover ? [browser.target, ...browser.targets.values()] : []) {
      const isKnown = before && passes(each, before.filter);
      if (!isKnown && passes(each, filter)) session.emit('Target.targetCreated', { targetInfo: each.info() });
    }
  },
  'Target.setAutoAttach'({ autoAttach: isOn, waitForDebuggerOnStart: waits, flatten = false, filter }, session) {
    session.autoAttach = isOn ? { filter, waits, isFlat: flatten } : undefined;
    if (isOn) for (const each of targetsBelow(session)) autoAttach(session, each);
    else for (const child of session.children) if (child.wasAutoAttached) child.detach();
  },
  'Target.attachToTarget': ({ targetId, flatten = false }, session) => ({
    sessionId: attach(session, session.browser.targetById(targetId), flatten).id,
  }),
  'Target.attachToBrowserTarget': (_, session) => ({ sessionId: attach(session, session.browser.target, true).id }),
  'Target.detachFromTarget': (params, session) => childOf(session, params).detach(),
  'Target.sendMessageToTarget': (params, session) => dispatch(childOf(session, params), params.message),
  'Runtime.runIfWaitingForDebugger'(_, session) {
    const { target: own, client } = session;
    (own.page ?? own).stopWaitingFor((waiter) => (own.type === 'tab' ? waiter === session : waiter.client === client));
  },

  'Target.createTarget'({ url, browserContextId, width, height, forTab }, { browser, client }) {
    const address = URL.parse(url || 'about:blank')?.href ?? fail('Cannot navigate to invalid URL');
    const page = browser.openPage(browser.contextById(browserContextId), address, client);
    if (width && height && width > 0 && height > 0) page.group?.post({ kind: 'resize', width, height });
    return { targetId: forTab ? (page.parent as Target).id : page.id };
  },
  'Target.activateTarget': ({ targetId }, { browser }) => void browser.targetById(targetId),
  async 'Target.closeTarget'({ targetId }, { browser }) {
    const found = browser.targetById(targetId);
    if (found.type === 'browser' || found.type === 'worker') fail("Specified target doesn't support closing");
    found.isStopped = found.host !== undefined;
    if (found.isStopped) found.group?.post({ kind: 'close', target: found.id });
    else await found.close();
    return { success: true };
  },

  'Target.createBrowserContext'({ disposeOnDetach, proxyServer, proxyBypassList: bypass }, { browser, client }) {
    const proxy = proxyServer ? { server: proxyServer, bypass } : undefined;
    return { browserContextId: browser.newContext(client, disposeOnDetach, proxy).id };
  },
  'Target.getBrowserContexts': (_, { browser: { contexts, defaultContext } }) => ({
    browserContextIds: [...contexts.keys()].filter((id) => id !== defaultContext.id),
    defaultBrowserContextId: defaultContext.id,
  }),
  'Target.disposeBrowserContext'({ browserContextId }, { browser }) {
    const context = browser.contextById(browserContextId);
    if (context === browser.defaultContext) fail('The default browser context cannot be disposed of');
    return browser.closeContext(context);
  },
};

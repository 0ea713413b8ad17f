import { NONE } from '@lb/dom';
import { headerValue } from '@lb/net';
import {
  activeScope,
  boolean,
  document,
  element,
  nullable,
  number,
  oneOf,
  op,
  packNodes,
  scope,
  string,
  window,
} from '../bridge/op.js';
import { networkUrlOf } from '../network/request-init.js';
import { sandboxAllows, serializeOrigin } from '../scope.js';
import { allowsEval, allowsInline, allowsTrustedPolicy, requiresTrustedTypes, restrictsEval } from './csp.js';
import { warnOfScriptError } from './script-errors.js';
import { isSecureContext } from './secure-context.js';

const READY_STATES = { parsing: 'loading', deferred: 'interactive', subresources: 'interactive', complete: 'complete' };

export const windowOps = {
  /** Tells the host which script context a scope has been given. */
  bindContext: op([activeScope, number], (page, owner, context) => {
    owner.context = context;
    if (restrictsEval(owner)) page.notify(['restrictEval', owner.id]);
    if (owner.kind === 'window') page.names.start(owner);
  }),
  requiresTrustedTypes: op([scope], (_page, owner) => !!owner && requiresTrustedTypes(owner)),
  allowsTrustedPolicy: op(
    [scope, string, boolean],
    (_page, owner, ...policy) => !owner || allowsTrustedPolicy(owner, ...policy),
  ),
  randomSeed: op([], ({ tab }) => tab.random.fraction()),
  isActive: op([scope], (_page, owner) => owner !== undefined),
  origin: op([scope], (_page, owner) => serializeOrigin(owner?.origin ?? 'null')),
  isSecureContext: op([scope], (page, owner) => !!owner && isSecureContext(page, owner)),
  isSameOrigin: op([scope, scope], (_page, a, b) => !!a && a.origin === b?.origin),
  scopeBaseUrl: op([scope], (page, owner) => (owner ? page.baseUrlOf(owner) : 'about:blank')),
  scopeUrl: op([scope], (page, owner) => (owner ? networkUrlOf(page, owner) : 'about:blank')),
  documentOfWindow: op([window], (_page, owner) => owner?.document ?? NONE),
  onlyNamedElement: op([window, oneOf('window', 'document'), string], (page, owner, holder, name) =>
    owner ? page.names.onlyElement(owner, holder, name) : NONE,
  ),
  namedElements: op([window, oneOf('window', 'document'), string], (page, owner, holder, name) =>
    packNodes(owner ? page.names.elements(owner, holder, name) : []),
  ),
  sandboxAllows: op([window, string], (_page, owner, feature) => !!owner && sandboxAllows(owner.frame, feature)),
  allowsHandler: op([scope, string], (page, owner, text) => !!owner && allowsInline(page, owner, text, null)),
  setNonce: op([element, string], (page, id, nonce) => void page.nonces.set(id, nonce)),
  allowsEval: op([scope], (page, owner) => !!owner && allowsEval(page, owner)),

  readyState: op([document], (page, id) => READY_STATES[page.windowOf(id)?.load.phase ?? 'complete']),
  referrer: op([document], (page, id) => page.windowOf(id)?.referrer ?? ''),
  responseHeader: op([document, oneOf('last-modified', 'content-language')], (page, id, name) => {
    const response = page.windowOf(id)?.response;
    return response ? headerValue(response.headers, name) : null;
  }),
  /** An `ImageRecord` as JSON. */
  imageRecord: op([element], (page, id) => JSON.stringify(page.images.records.get(id) ?? null)),

  reportError: op([scope, string, string], (page, owner, message, stack) => {
    warnOfScriptError(page, owner?.kind === 'worker', message, stack);
    page.tab.tell({
      kind: 'scriptError',
      frame: (owner ? page.frameOfScope(owner) : page.topFrame).id,
      message,
      stack,
    });
  }),
  warn: op([oneOf('UNSUPPORTED', 'SCRIPT_ERROR', 'DIALOG', 'INTERNAL_ERROR'), string], (page, code, message) =>
    page.tab.warn(code, message),
  ),
  hasConsole: op([], (page) => page.tab.embedder.console !== undefined),
  console: op([scope, string, string], (page, owner, level, text) =>
    page.tab.embedder.console?.({ level, text }, owner && page.frameOfScope(owner).id),
  ),
  endEvaluation: op([number, boolean, nullable(string)], (page, id, ok, text) =>
    page.tab.endEvaluation(id, ok ? { ok, json: text ?? undefined } : { ok, message: text ?? '' }),
  ),
};

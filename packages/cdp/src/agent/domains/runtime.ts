import type { NodeId } from '@lb/dom';
import type { InspectionAnswer } from '@lb/web';
import { fail, invalid, type Protocol } from '../../protocol/types.js';
import type { Handlers } from '../call.js';
import { attributesOf, hasData } from '../describe-node.js';
import { PageTarget } from '../page-target.js';
import type { ExecutionContext } from '../scripts.js';
import type { Session } from '../session.js';
import { noteScript } from './debugger.js';

type Wishes = Pick<
  Protocol.Runtime.EvaluateRequest,
  'objectGroup' | 'returnByValue' | 'generatePreview' | 'serializationOptions' | 'awaitPromise'
>;
type Deep = Protocol.Runtime.DeepSerializedValue;

function presentation({
  objectGroup,
  returnByValue,
  generatePreview,
  serializationOptions: options,
  awaitPromise,
}: Wishes) {
  const byValue = options ? options.serialization === 'json' : returnByValue;
  return {
    group: objectGroup,
    byValue,
    preview: generatePreview,
    deep: options?.serialization === 'deep' ? options : undefined,
    awaits: awaitPromise,
  };
}

/** Puts the nodes and windows of a deeply serialized value, which the guest gives by their numbers, in the protocol's terms. */
function completeDeep(session: Session, serialized: Deep): void {
  const { agent } = session;
  const { dom } = agent.nodes;
  const { type, value } = serialized;
  if (Array.isArray(value)) for (const item of value.flat()) typeof item === 'object' && completeDeep(session, item);
  else if (type === 'window' && value) serialized.value = { context: agent.idOf(value) };
  else if (type === 'node' && value) {
    const node = value as NodeId;
    const frame = agent.inspector.frameOfNode(node);
    const pairs = dom.isElement(node) ? attributesOf(dom, node) : [];
    serialized.value = {
      nodeType: dom.type(node),
      nodeValue: hasData(dom, node) ? dom.data(node) : undefined,
      backendNodeId: agent.nodes.idOf(node),
      loaderId: agent.pageOf(frame)?.frames.get(frame)?.loader,
      ...(dom.isElement(node) && {
        localName: dom.localName(node),
        namespaceURI: dom.name(node).namespace,
        attributes: Object.fromEntries(pairs.flatMap((name, index) => (index % 2 ? [] : [[name, pairs[index + 1]]]))),
      }),
    };
  }
}

const outcomeFor =
  (session: Session) =>
  ({ result, exceptionDetails }: InspectionAnswer) => {
    if (result?.deepSerializedValue) completeDeep(session, result.deepSerializedValue);
    return { result: result as Protocol.Runtime.RemoteObject, exceptionDetails };
  };

function activate({ agent }: Session, { frame }: ExecutionContext): void {
  const top = agent.inspector.frame(frame)?.top;
  if (top) agent.inspector.act(top, { kind: 'input', input: { kind: 'activation' } });
}

export const urlOfScript = (source: string): string => /\/\/[#@] sourceURL=(\S+)\s*$/m.exec(source)?.[1] ?? '';

/** A console lets `await` stand at the top. Its value is that of the text as an expression, if it is one. */
function withTopLevelAwait(session: Session, context: ExecutionContext, source: string): string | undefined {
  const compiles = (text: string) =>
    !session.agent.scripts.ask(session, context, { kind: 'compile', source: text }).exceptionDetails;
  if (!/\bawait\b/.test(source) || compiles(source)) return undefined;
  return [`(async () => (${source.replace(/;\s*$/, '')}\n))()`, `(async () => {${source}\n})()`].find(compiles);
}

export const runtime: Handlers = {
  'Runtime.enable'(_, session) {
    if (session.enabled.has('Runtime')) return;
    session.enabled.add('Runtime');
    for (const { description } of session.target.contexts)
      session.emit('Runtime.executionContextCreated', { context: description });
    if (!(session.target instanceof PageTarget) && session.target.contexts.size > 0)
      session.emit('Inspector.workerScriptLoaded');
    for (const replay of session.target.backlog) replay(session);
  },
  'Runtime.disable': (_, session) => session.toggle('Runtime', false),
  'Runtime.discardConsoleEntries'(_, session) {
    session.target.backlog = [];
    session.agent.scripts.releaseGroup(session, 'console');
  },

  'Runtime.evaluate'(params, session, call) {
    const { scripts } = session.agent;
    if (params.throwOnSideEffect) fail('lb cannot tell whether an expression has side effects');
    const context = scripts.byId(session.target, params.contextId, params.uniqueContextId);
    const wrapped = params.replMode ? withTopLevelAwait(session, context, params.expression) : undefined;
    const [source, url] = [wrapped ?? params.expression, urlOfScript(params.expression)];
    if (params.userGesture) activate(session, context);
    noteScript(context, params.expression, url);
    const request = {
      kind: 'evaluate',
      source,
      url,
      ...presentation(params),
      ...(wrapped && { awaits: true }),
    } as const;
    return scripts.answer(session, context, request, call, outcomeFor(session));
  },
  'Runtime.callFunctionOn'(params, session, call) {
    const { scripts } = session.agent;
    const { objectId: receiver, executionContextId, uniqueContextId, functionDeclaration: source } = params;
    if ((receiver === undefined) === (executionContextId === undefined && uniqueContextId === undefined)) {
      invalid('Exactly one of objectId, executionContextId and uniqueContextId must be specified');
    }
    const context =
      receiver === undefined
        ? scripts.byId(session.target, executionContextId, uniqueContextId)
        : scripts.ofHandle(session.target, receiver);
    if (params.userGesture) activate(session, context);
    const request = { kind: 'call', source, receiver, args: params.arguments ?? [], ...presentation(params) } as const;
    return scripts.answer(session, context, request, call, outcomeFor(session));
  },
  'Runtime.awaitPromise'(params, session, call) {
    const { scripts } = session.agent;
    const handle = params.promiseObjectId;
    return scripts.answer(
      session,
      scripts.ofHandle(session.target, handle),
      { kind: 'await', handle, ...presentation(params) },
      call,
      outcomeFor(session),
    );
  },
  'Runtime.compileScript'({ expression: source, sourceURL: url, persistScript, executionContextId }, session) {
    const { scripts } = session.agent;
    const { exceptionDetails } = scripts.ask(session, scripts.byId(session.target, executionContextId), {
      kind: 'compile',
      source,
    });
    if (exceptionDetails || !persistScript) return { exceptionDetails };
    const scriptId = `compiled.${session.sources.size}`;
    session.sources.set(scriptId, { source, url });
    return { scriptId };
  },
  'Runtime.runScript'(params, session, call) {
    const { scripts } = session.agent;
    const script = session.sources.get(params.scriptId) ?? fail('No script with given id');
    const context = scripts.byId(session.target, params.executionContextId);
    return scripts.answer(
      session,
      context,
      { kind: 'evaluate', ...script, ...presentation(params) },
      call,
      outcomeFor(session),
    );
  },

  'Runtime.getProperties'({ objectId: handle, ...wishes }, session) {
    const { scripts } = session.agent;
    const {
      ownProperties: own,
      accessorPropertiesOnly: accessors,
      nonIndexedPropertiesOnly: skipsIndices,
      generatePreview: preview,
    } = wishes;
    const request = { kind: 'properties', handle, own, accessors, skipsIndices, preview } as const;
    const { properties = [], internalProperties } = scripts.ask(
      session,
      scripts.ofHandle(session.target, handle),
      request,
    );
    return { result: properties, internalProperties };
  },
  'Runtime.releaseObject'({ objectId: handle }, session) {
    const { scripts } = session.agent;
    scripts.ask(session, scripts.ofHandle(session.target, handle), { kind: 'release', handle });
  },
  'Runtime.releaseObjectGroup': ({ objectGroup }, session) => session.agent.scripts.releaseGroup(session, objectGroup),
  'lb.readBlob'({ objectId: handle }: { objectId: string }, session) {
    const { scripts } = session.agent;
    return scripts.ask(session, scripts.ofHandle(session.target, handle), { kind: 'blob', handle });
  },

  'Runtime.addBinding'({ name, ...where }, session) {
    session.bindings.set(name, where);
    for (const context of session.target.contexts) session.agent.scripts.bind(session, name, context);
  },
  'Runtime.removeBinding': ({ name }, session) => void session.bindings.delete(name),

  'HeapProfiler.collectGarbage': (_, { agent }) => agent.inspector.collectGarbage(),
  'Runtime.getIsolateId': (_, { target }) => ({ id: target.id.slice(0, 16).toLowerCase() }),
  'Runtime.getHeapUsage'(_, { agent }) {
    const { used, total } = agent.inspector.heap();
    return { usedSize: used, totalSize: total, embedderHeapUsedSize: 0, backingStorageSize: 0 };
  },
};

import type { Protocol } from 'devtools-protocol';
import type { InspectionAnswer, InspectionRequest } from '../../bridge/inspection.js';
import { current, isObject } from '../bindings/impl.js';
import { hasInterface } from '../bindings/registry.js';
import { unwrap } from '../bindings/slot.js';
import type { World } from '../bindings/world.js';
import type { NodeImpl } from '../dom/node.js';
import { nodeOf } from '../dom/node-table.js';
import type { BlobImpl } from '../file/blob.js';
import { engine } from '../host.js';
import { sourceUrlOf } from '../language/stacks.js';
import { addRegExpStaticsFor, evalPolicy } from '../script/built-ins.js';
import { describeThrown } from '../script/errors.js';
import { whenSettled } from '../script/promises.js';
import { runPageCode } from '../script/stack.js';
import { heldUnder, Refusal, release, releaseAll } from './handles.js';
import { worldOf } from './isolated-world.js';
import { present, presentThrown } from './present.js';
import { listenersOf, propertiesOf } from './properties.js';
import { tell } from './reports.js';

/** Gives the answer, which is worked out as page code since it may meet the page's getters. */
type Answer = (make: () => InspectionAnswer) => void;

/** Thrown by a script's first statement, so that it is compiled and no more. */
const COMPILED = 'compiled';

function evaluate(world: World, source: string, url: string): unknown {
  addRegExpStaticsFor(world, source);
  return engine.evaluate(world.context, source, sourceUrlOf(source) ?? (url || '<anonymous>'), 'script');
}

function argumentOf({ objectId, unserializableValue: text, value }: Protocol.Runtime.CallArgument, world: World) {
  if (text !== undefined) return text.endsWith('n') ? BigInt(text.slice(0, -1)) : Number(text);
  if (objectId === undefined) return world.expose(value);
  const held = heldUnder(objectId);
  if (held.world !== world) throw new Refusal('Argument should belong to the same JavaScript world as target object');
  return held.value;
}

function call(request: InspectionRequest & { kind: 'call' }, world: World): unknown {
  const receiver = request.receiver === undefined ? undefined : heldUnder(request.receiver).value;
  const args = request.args.map((argument) => argumentOf(argument, world));
  const callee = evaluate(world, `(${request.source}\n)`, sourceUrlOf(request.source) ?? '');
  if (typeof callee !== 'function') throw new Refusal('Given expression does not evaluate to a function');
  return world.apply(callee, receiver, args);
}

/** Runs a script for the inspector, which a page's policy against `eval` does not bind, and answers with its outcome. */
function run(
  script: () => unknown,
  awaits: boolean | undefined,
  world: World,
  request: InspectionRequest,
  answer: Answer,
) {
  const succeed = (value: unknown) => answer(() => ({ result: present(value, world, request) }));
  const fail = (text: string, thrown: unknown) =>
    answer(() => {
      if (thrown instanceof Refusal) throw thrown;
      const exceptionDetails = presentThrown(world.expose(thrown), text, world, request);
      return { result: exceptionDetails.exception, exceptionDetails };
    });
  const rejected = (reason: unknown) =>
    fail(`Uncaught (in promise)${isObject(reason) ? ` ${describeThrown(reason).message}` : ''}`, reason);
  let finish: (() => void) | undefined;
  runPageCode(world.scope, () => {
    evalPolicy.exemptions++;
    try {
      const value = script();
      if (awaits && isObject(value)) whenSettled(world, value, succeed, rejected);
      else finish = () => succeed(value);
    } catch (error) {
      finish = () => fail('Uncaught', error);
    } finally {
      evalPolicy.exemptions--;
    }
  });
  finish?.();
}

function compile(request: InspectionRequest & { kind: 'compile' }, world: World): InspectionAnswer {
  try {
    evaluate(world, `throw '${COMPILED}';{${request.source}\n}`, '');
  } catch (error) {
    if (error !== COMPILED) return { exceptionDetails: presentThrown(error, 'Uncaught', world, request) };
  }
  return {};
}

function bind(name: string, world: World): void {
  const context = { scope: world.scope.id, world: world.name };
  const binding = world.method(name, 0, (_self, ...args) => {
    const [payload] = args;
    if (args.length !== 1 || typeof payload !== 'string')
      throw new Error('Invalid arguments: should be exactly one string.');
    tell({ kind: 'binding', context, name, payload });
  });
  world.define(world.global, name, binding, true);
}

function implUnder<T>(handle: string, name: string): T {
  const impl = unwrap(heldUnder(handle).value);
  if (!hasInterface(impl, name)) throw new Refusal(`Object id doesn't reference a ${name}`);
  return impl as T;
}

function look(request: InspectionRequest, world: World): InspectionAnswer {
  switch (request.kind) {
    case 'compile':
      return compile(request, world);
    case 'properties':
      return propertiesOf(request);
    case 'listeners':
      return listenersOf(request);
    case 'resolveNode':
      return { result: present(world.expose(nodeOf(request.node)), world, request) };
    case 'nodeOf':
      return { node: implUnder<NodeImpl>(request.handle, 'Node').nodeId };
    case 'blob': {
      const bytes = new Uint8Array(implUnder<BlobImpl>(request.handle, 'Blob').buffer);
      return { bytes: Array.from(bytes, (byte) => String.fromCharCode(byte)).join('') };
    }
    case 'bind':
      bind(request.name, world);
      break;
    case 'release':
      release(request.handle);
      break;
    case 'releaseGroup':
      releaseAll(({ owner, group }) =>
        request.group === undefined
          ? owner === request.owner
          : group === request.group && [request.owner, 'console'].includes(owner),
      );
  }
  return {};
}

/**
 * Carries out an inspector's request. The answer goes back under `token`, at once unless it awaits a promise. Its source
 * comes apart from the JSON, since a driver's may be hundreds of kilobytes.
 */
export function inspect(token: number, json: string, source: string | undefined): void {
  const request = { ...JSON.parse(json), source } as InspectionRequest;
  const world = worldOf(request.context);
  current.world = world;
  const answer: Answer = (make) => {
    try {
      tell({ kind: 'answer', token, answer: runPageCode(world.scope, make) });
    } catch (error) {
      const message = error instanceof Refusal ? error.message : describeThrown(error).message;
      tell({ kind: 'answer', token, answer: { error: message } });
    }
  };
  if (request.kind === 'evaluate')
    run(() => evaluate(world, request.source, request.url), request.awaits, world, request, answer);
  else if (request.kind === 'call') run(() => call(request, world), request.awaits, world, request, answer);
  else if (request.kind === 'await') run(() => heldUnder(request.handle).value, true, world, request, answer);
  else answer(() => look(request, world));
}

import type { CDPSession, Protocol } from 'puppeteer-core';

export type { CDPSession, Protocol } from 'puppeteer-core';

const messageOf = (error: unknown) => (error as Error).message ?? '';

/** What was asked of went away meanwhile: a target, a frame, a document or a request. */
export const isGone = (error: unknown): boolean =>
  /closed|detached|destroyed|navigated|not attached|cannot find|no (node|frame|target|session|resource|dialog)|invalid interceptionid|given id|does not belong|collected/i.test(
    messageOf(error),
  );

/** Browsers other than Chromium have only a part of the protocol. */
export const isUnsupported = (error: unknown): boolean =>
  /wasn't found|unknown ?(method|domain)|method not found|not ?(implemented|supported)|unsupported/i.test(
    messageOf(error),
  );

/** For a command that does not matter once its subject has gone. */
export function unlessGone<T>(command: Promise<T>): Promise<T | undefined> {
  return command.catch((error) => (isGone(error) ? undefined : Promise.reject(error)));
}

/** For one that can be done without, too. */
export function ifPossible<T>(command: Promise<T>): Promise<T | undefined> {
  return unlessGone(command).catch((error) => (isUnsupported(error) ? undefined : Promise.reject(error)));
}

/** Runs a function of `in-page/` in a context, or on an object, and gives the remote result. */
export async function callIn(
  session: CDPSession,
  place: { executionContextId: number } | { objectId: string },
  run: (...args: never[]) => unknown,
  args: readonly unknown[] = [],
  options: object = { returnByValue: true },
) {
  const { result, exceptionDetails } = await session.send('Runtime.callFunctionOn', {
    ...place,
    ...options,
    functionDeclaration: `${run}`,
    arguments: args.map((value) => ({ value })),
    awaitPromise: true,
  });
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
  return result;
}

/** A world that the page's scripts cannot reach. Asking again for the same name gives the same one. */
export async function ownWorld(session: CDPSession, frameId: string): Promise<{ executionContextId: number }> {
  return session.send('Page.createIsolatedWorld', { frameId, worldName: 'lb' });
}

/** Runs a function that gives elements, each followed by some JSON, and gives that by the element's backend id. */
export async function askOfElements<T>(
  session: CDPSession,
  world: { executionContextId: number },
  run: () => (Element | string)[],
): Promise<[backendId: number, T][]> {
  const options = { serializationOptions: { serialization: 'deep', maxDepth: 2 }, objectGroup: 'lb' };
  const { deepSerializedValue } = await callIn(session, world, run, [], options);
  const list: Protocol.Runtime.DeepSerializedValue[] = deepSerializedValue?.value ?? [];
  return list.flatMap((each, at) => (at % 2 ? [] : [[each.value?.backendNodeId, JSON.parse(list[at + 1].value)]]));
}

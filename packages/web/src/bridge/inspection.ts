// What an inspector and the guest say to each other, as JSON. Values are described as the DevTools Protocol has it.
import type { NodeId } from '@lb/dom';
import type { Protocol } from 'devtools-protocol';

type RemoteObject = Protocol.Runtime.RemoteObject;

/** A global object: that of a window or worker, or with a `world`, an isolated one beside a window's own. */
export interface ContextName {
  readonly scope: number;
  readonly world: string | null;
}

/** How a value is to be given back. Handles are kept under `owner` and `group` until released. */
export interface Presentation {
  readonly owner: string;
  readonly group?: string;
  readonly byValue?: boolean;
  readonly preview?: boolean;
  readonly deep?: Protocol.Runtime.SerializationOptions;
}

export type InspectionRequest = Presentation & { readonly context: ContextName } & (
    | { readonly kind: 'evaluate'; readonly source: string; readonly url: string; readonly awaits?: boolean }
    | { readonly kind: 'compile'; readonly source: string }
    | {
        readonly kind: 'call';
        readonly source: string;
        readonly receiver?: string;
        readonly args: readonly Protocol.Runtime.CallArgument[];
        readonly awaits?: boolean;
      }
    | { readonly kind: 'await' | 'nodeOf' | 'blob' | 'release'; readonly handle: string }
    | {
        readonly kind: 'properties';
        readonly handle: string;
        readonly own?: boolean;
        readonly accessors?: boolean;
        readonly skipsIndices?: boolean;
      }
    | { readonly kind: 'listeners'; readonly handle: string; readonly below: readonly NodeId[] }
    | { readonly kind: 'resolveNode'; readonly node: NodeId }
    /** Without a `group`, all that the owner holds. */
    | { readonly kind: 'releaseGroup' }
    | { readonly kind: 'bind'; readonly name: string }
  );

export interface InspectionAnswer {
  /** Why the request could not be carried out. */
  error?: string;
  result?: RemoteObject;
  exceptionDetails?: Protocol.Runtime.ExceptionDetails;
  properties?: Protocol.Runtime.PropertyDescriptor[];
  internalProperties?: Protocol.Runtime.InternalPropertyDescriptor[];
  listeners?: (Protocol.DOMDebugger.EventListener & { node?: NodeId })[];
  node?: NodeId;
  /** A blob's bytes, one to a character. */
  bytes?: string;
}

export type InspectionNote =
  | { readonly kind: 'answer'; readonly token: number; readonly answer: InspectionAnswer }
  | {
      readonly kind: 'console';
      readonly context: ContextName;
      readonly type: Protocol.Runtime.ConsoleAPICalledEvent['type'];
      readonly args: RemoteObject[];
      readonly stackTrace: Protocol.Runtime.StackTrace;
    }
  | { readonly kind: 'exception'; readonly context: ContextName; readonly details: Protocol.Runtime.ExceptionDetails }
  | { readonly kind: 'binding'; readonly context: ContextName; readonly name: string; readonly payload: string };

/** A handle is its context, then a number: this gives the context back. */
export function contextOfHandle(handle: string): ContextName | undefined {
  const match = /^(\d+)(?::(.*))?\.\d+$/s.exec(handle);
  return match ? { scope: Number(match[1]), world: match[2] ?? null } : undefined;
}

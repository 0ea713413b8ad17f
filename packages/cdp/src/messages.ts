// What the main thread and a group's agent say to each other.

import type { GroupOptions, PageEvent } from '@lb/web';
import type { TraceEvent } from './browser/trace.js';
import type { Protocol } from './protocol/types.js';

export interface AgentInit {
  /** The id of the first page. Those of all else in the group are made from it. */
  readonly target: string;
  readonly url: string;
}

export type WorkerType = 'worker' | 'shared_worker' | 'service_worker';

export type ToAgent =
  | { readonly kind: 'attach'; readonly session: string; readonly target: string }
  | { readonly kind: 'detach'; readonly session: string }
  | {
      readonly kind: 'command';
      readonly call: number;
      readonly session: string;
      readonly method: string;
      readonly params: object;
    }
  /** No client holds the target back any longer; and the target is to be closed. */
  | { readonly kind: 'resume' | 'close'; readonly target: string }
  | { readonly kind: 'configure'; readonly options: Partial<GroupOptions> }
  /** The size of the window, which an emulated viewport overrides. */
  | { readonly kind: 'resize'; readonly width: number; readonly height: number }
  | { readonly kind: 'trace'; readonly isOn: boolean };

export interface ChosenFiles extends Omit<Protocol.DOM.SetFileInputFilesRequest, 'files'> {
  readonly files: { name: string; type: string; bytes: Uint8Array; lastModified: number; path?: string }[];
}

export type DraggedFiles = Protocol.Input.DispatchDragEventRequest & Pick<ChosenFiles, 'files'>;

export type DownloadEvent = Extract<PageEvent, { kind: `download${string}` }>;

export type FromAgent =
  /** Both are JSON. */
  | { readonly kind: 'reply'; readonly call: number; readonly result?: string; readonly error?: string }
  | { readonly kind: 'event'; readonly session: string; readonly method: string; readonly params: string }
  | {
      readonly kind: 'opened';
      readonly target: string;
      readonly type: 'page' | WorkerType;
      readonly url: string;
      /** The page that opened a popup or started a worker, and the frame in it. */
      readonly from: { readonly target: string; readonly frame: string };
      readonly canAccessOpener: boolean;
    }
  | { readonly kind: 'changed'; readonly target: string; readonly url: string; readonly title: string }
  | { readonly kind: 'closed'; readonly target: string }
  /** A navigation's request has given its frame a document, or will not. */
  | {
      readonly kind: 'navigationEnded';
      readonly target: string;
      readonly loader: string;
      readonly outcome: 'aborted' | 'newFrame' | 'newPage';
    }
  | { readonly kind: 'download'; readonly target: string; readonly frame: string; readonly event: DownloadEvent }
  | { readonly kind: 'log'; readonly target: string; readonly entry: Protocol.Log.LogEntry }
  | { readonly kind: 'traced'; readonly events: readonly TraceEvent[]; readonly isLast: boolean };

/** Who makes a request, in the protocol's terms. */
export interface RequestFacts {
  readonly target: string;
  readonly requestId: string;
  /** A service worker's request has none. */
  readonly frameId: string | undefined;
  readonly loaderId: string;
  readonly type: Protocol.Network.ResourceType;
  readonly initiator: Protocol.Network.Initiator;
  readonly isServed?: boolean;
  /** It is for a service worker that is no target yet, as a check for an update is. No client hears of it. */
  readonly isUnseen?: boolean;
}

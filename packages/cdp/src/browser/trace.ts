import type { RequestFacts } from '../messages.js';
import { type EventName, type Protocol, timestamp } from '../protocol/types.js';
import type { Session } from './session.js';

const MOST_EVENTS = 500_000;
export const SCREENSHOTS = 'disabled-by-default-devtools.screenshot';

export interface TraceEvent {
  readonly name: string;
  readonly cat: string;
  readonly [field: string]: unknown;
}

/** Events in the Trace Event Format, under Chrome's names, gathered from every page for one session. */
export class Trace {
  readonly events: TraceEvent[] = [];
  hasLostEvents = false;
  private readonly included: readonly string[];
  private readonly excluded: readonly string[];

  constructor(
    readonly session: Session,
    readonly asStream: boolean,
    { categories = '', traceConfig }: Protocol.Tracing.StartRequest,
  ) {
    const listed = categories.split(',').filter(Boolean);
    this.included = traceConfig?.includedCategories ?? listed.filter((name) => !name.startsWith('-'));
    this.excluded =
      traceConfig?.excludedCategories ?? listed.flatMap((name) => (name.startsWith('-') ? name.slice(1) : []));
  }

  wants(category: string): boolean {
    const { included, excluded } = this;
    if (category === '__metadata' || included.includes(category)) return true;
    const isDefault =
      !category.startsWith('disabled-by-default-') && !excluded.includes(category) && !excluded.includes('*');
    return isDefault && (included.length === 0 || included.includes('*'));
  }

  add(events: readonly TraceEvent[]): void {
    const wanted = events.filter(({ cat }) => cat.split(',').some((category) => this.wants(category)));
    if (this.events.length < MOST_EVENTS) for (const event of wanted) this.events.push(event);
    else this.hasLostEvents = true;
  }

  /** Notes something of the main thread's that happens now. */
  mark(name: string, cat: string, args: object, fields?: object): void {
    this.add([
      { name, cat, ph: 'I', s: 't', ts: Math.round(timestamp() * 1e6), pid: process.pid, tid: 0, args, ...fields },
    ]);
  }

  /** Takes an event of the Network domain. */
  noteRequest(
    method: EventName,
    params: object,
    { requestId, frameId: frame, type: resourceType }: RequestFacts,
  ): void {
    const mark = (name: string, data: object) =>
      this.mark(name, 'devtools.timeline', { data: { requestId, frame, ...data } });
    if (method === 'Network.requestWillBeSent') {
      const {
        url,
        method: requestMethod,
        initialPriority: priority,
      } = (params as Protocol.Network.RequestWillBeSentEvent).request;
      mark('ResourceSendRequest', { url, requestMethod, priority, resourceType });
    } else if (method === 'Network.responseReceived') {
      const { response } = params as Protocol.Network.ResponseReceivedEvent;
      const { status: statusCode, fromDiskCache: fromCache, mimeType, timing, protocol, encodedDataLength } = response;
      const headers = Object.entries(response.headers).map(([name, value]) => ({ name, value }));
      mark('ResourceReceiveResponse', {
        statusCode,
        fromCache,
        mimeType,
        timing,
        protocol,
        encodedDataLength,
        headers,
      });
    } else if (method === 'Network.loadingFinished' || method === 'Network.loadingFailed') {
      const { timestamp: finishTime, encodedDataLength = 0 } = params as Protocol.Network.LoadingFinishedEvent;
      mark('ResourceFinish', { didFail: method === 'Network.loadingFailed', finishTime, encodedDataLength });
    }
  }
}

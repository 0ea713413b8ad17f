import type { Log, Reading, Service } from '@lb/monitor';
import type { Browser } from '../browser/browser.js';

const LEVELS = {
  client_connected: 'info',
  client_left: 'info',
  page_opened: 'info',
  page_closed: 'info',
  page_refused: 'warn',
  request_refused: 'warn',
  page_crashed: 'error',
} as const;

/** Counts and logs what happens to the server, for its operator. */
export class Status implements Service {
  private readonly counts = new Map(Object.keys(LEVELS).map((event) => [event, 0]));

  constructor(
    private readonly browser: Browser,
    private readonly log: Log | undefined,
  ) {}

  note(event: keyof typeof LEVELS, fields?: Record<string, unknown>): void {
    this.counts.set(event, (this.counts.get(event) as number) + 1);
    this.log?.(LEVELS[event], event, fields);
  }

  trouble(): string | undefined {
    const { pages, maxPages } = this.browser;
    if (pages.length < maxPages) return undefined;
    return `The limit of ${maxPages} open pages has been reached; close some, or raise --max-pages`;
  }

  readings(): Reading[] {
    const { pages, maxPages, contexts, clients } = this.browser;
    return [
      { name: 'lb_pages', help: 'Open pages', type: 'gauge', value: pages.length },
      { name: 'lb_pages_limit', help: 'Pages that may be open', type: 'gauge', value: maxPages },
      { name: 'lb_contexts', help: 'Open browser contexts', type: 'gauge', value: contexts.size },
      { name: 'lb_clients', help: 'Connected clients', type: 'gauge', value: clients.size },
      {
        name: 'lb_events_total',
        help: 'Logged events',
        type: 'counter',
        value: { label: 'event', values: this.counts },
      },
    ];
  }
}

// The page worker's side of pages that run all the time.
import { serveThread } from '../worker/serve.js';
import { type CreateAgent, LiveHost } from './host.js';

export type { Agent, AgentHost, CreateAgent } from './host.js';

/** Makes this thread a page worker whose groups each get an agent. */
export function serveLiveThread(createAgent: CreateAgent): void {
  serveThread((opening) => new LiveHost(opening, createAgent));
}

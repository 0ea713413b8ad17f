import type { Browser } from '../browser/browser.js';
import { Trace } from '../browser/trace.js';
import { fail } from '../protocol/types.js';
import type { Handlers } from './handlers.js';
import { openStream } from './io.js';

const EVENTS_PER_MESSAGE = 1000;

function setTrace(browser: Browser, trace: Trace | undefined): void {
  browser.trace = trace;
  for (const context of browser.contexts.values())
    for (const group of context.groups) group.post({ kind: 'trace', isOn: !!trace });
}

export const tracing: Handlers = {
  'Tracing.getCategories': () => ({ categories: ['lb'] }),
  'Tracing.start'({ transferMode, streamFormat, streamCompression }, session) {
    const { browser } = session;
    const owner = browser.trace?.session;
    if (owner?.client.sessions.has(owner.id)) fail('Tracing has already been started (possibly in another tab).');
    if (streamFormat === 'proto' || streamCompression === 'gzip') fail('lb writes traces only as plain JSON');
    setTrace(browser, new Trace(session, transferMode === 'ReturnAsStream'));
  },
  'Tracing.end'(_, session) {
    const { events, asStream, hasLostEvents } =
      session.browser.trace?.session === session ? session.browser.trace : fail('Tracing is not started');
    setTrace(session.browser, undefined);
    const stream = asStream ? openStream(session, Buffer.from(JSON.stringify({ traceEvents: events }))) : undefined;
    setImmediate(() => {
      for (let at = 0; !asStream && at < events.length; at += EVENTS_PER_MESSAGE) {
        session.emit('Tracing.dataCollected', { value: events.slice(at, at + EVENTS_PER_MESSAGE) });
      }
      session.emit('Tracing.tracingComplete', {
        dataLossOccurred: hasLostEvents,
        stream,
        traceFormat: stream && 'json',
      } as never);
    });
  },
};

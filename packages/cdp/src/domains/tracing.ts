import type { Browser } from '../browser/browser.js';
import { SCREENSHOTS, Trace } from '../browser/trace.js';
import { fail } from '../protocol/types.js';
import type { Handlers } from './handlers.js';
import { openStream } from './io.js';

const EVENTS_PER_MESSAGE = 1000;

const CATEGORIES = [
  'toplevel',
  'devtools.timeline',
  'disabled-by-default-devtools.timeline',
  'blink.user_timing',
  'loading',
  SCREENSHOTS,
];

const groupsOf = (browser: Browser) => [...browser.contexts.values()].flatMap(({ groups }) => [...groups]);

/** lb draws no frames of its own accord, so a trace's only picture is that of its end. */
async function addScreenshot(trace: Trace): Promise<void> {
  if (!trace.wants(SCREENSHOTS) || trace.session.target.type !== 'page') return;
  try {
    const { data: snapshot } = await trace.session.ask('Page.captureScreenshot', { format: 'jpeg', quality: 50 });
    trace.mark('Screenshot', SCREENSHOTS, { snapshot }, { ph: 'O', id: '0x1' });
  } catch {
    trace.hasLostEvents = true;
  }
}

export const tracing: Handlers = {
  'Tracing.getCategories': () => ({ categories: CATEGORIES }),
  'Tracing.start'(wishes, session) {
    const { browser } = session;
    const owner = browser.trace?.session;
    if (owner?.client.sessions.has(owner.id)) fail('Tracing has already been started (possibly in another tab).');
    if (wishes.streamFormat === 'proto' || wishes.streamCompression === 'gzip')
      fail('lb writes traces only as plain JSON');
    const trace = new Trace(session, wishes.transferMode === 'ReturnAsStream', wishes);
    // Tools that ask for this would report the lack of layout shifts as a perfect score.
    if (trace.wants('disabled-by-default-lighthouse'))
      fail('lb does not time paints or layout shifts, so its traces give no Web Vitals: use Chromium for this');
    const pages = session.target.type === 'page' ? [session.target] : browser.pages;
    const about = { processId: process.pid, name: '', isOutermostMainFrame: true, isInPrimaryMainFrame: true };
    const frames = pages.map(({ id: frame, url }) => ({ frame, url, ...about }));
    trace.mark('thread_name', '__metadata', { name: 'CrBrowserMain' }, { ph: 'M', ts: 0 });
    trace.mark('TracingStartedInBrowser', 'disabled-by-default-devtools.timeline', {
      data: { frames, persistentIds: true },
    });
    browser.trace = trace;
    for (const group of groupsOf(browser)) group.post({ kind: 'trace', isOn: true });
  },
  async 'Tracing.end'(_, session) {
    const { browser } = session;
    const trace = browser.trace?.session === session ? browser.trace : fail('Tracing is not started');
    await Promise.all(groupsOf(browser).map((group) => group.endTrace()));
    browser.trace = undefined;
    await addScreenshot(trace);
    const { events, asStream, hasLostEvents } = trace;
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

import { timestamp } from '../../protocol/types.js';
import type { Handlers } from '../call.js';

export const performance: Handlers = {
  'Performance.enable': (_, session) => session.toggle('Performance', true),
  'Performance.disable': (_, session) => session.toggle('Performance', false),
  'Performance.getMetrics'(_, { agent, page, enabled }) {
    const { group } = agent.host;
    const heap = agent.inspector.heap();
    const reached = page.frames.get(page.top)?.reached;
    const values = {
      Timestamp: timestamp(),
      Documents: page.frames.size,
      Frames: page.frames.size,
      Nodes: group.dom.count,
      ScriptDuration: group.timings.script / 1000,
      JSHeapUsedSize: heap.used,
      JSHeapTotalSize: heap.total,
      DomContentLoaded: reached?.get('DOMContentLoaded') ?? 0,
      NavigationStart: reached?.get('commit') ?? 0,
    };
    return {
      metrics: enabled.has('Performance') ? Object.entries(values).map(([name, value]) => ({ name, value })) : [],
    };
  },
};

import type { Handlers } from './handlers.js';

export const log: Handlers = {
  'Log.enable'(_, session) {
    if (session.enabled.has('Log')) return;
    session.enabled.add('Log');
    for (const entry of session.target.logEntries) session.emit('Log.entryAdded', { entry });
  },
  'Log.disable': (_, { enabled }) => void enabled.delete('Log'),
  'Log.clear'(_, { target }) {
    target.logEntries = [];
  },
};

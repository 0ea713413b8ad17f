import type { Handlers } from '../call.js';

export const audits: Handlers = {
  'Audits.enable'(_, session) {
    if (!session.enabled.has('Audits'))
      for (const issue of session.page.issues) session.emit('Audits.issueAdded', { issue });
    session.enabled.add('Audits');
  },
  'Audits.disable': (_, session) => session.toggle('Audits', false),
};

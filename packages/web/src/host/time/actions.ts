import { scrollTo } from '../cssom/geometry-ops.js';
import { dispatchInput } from '../input/dispatch.js';
import { replaceContent } from '../loading/document-write.js';
import { rewriteImports } from '../loading/modules.js';
import { closeTop } from '../navigation/frames.js';
import { traverse } from '../navigation/history.js';
import { navigate } from '../navigation/navigate.js';
import type { Page } from '../page.js';
import { ERROR_PAGE, type Frame } from '../scope.js';
import type { Action } from './task.js';

/** Does what the user asked of a tab or popup. */
export function act(page: Page, frame: Frame, action: Action): void {
  const { window } = frame;
  switch (action.kind) {
    case 'navigate':
      navigate(page, frame, { url: action.url, source: null });
      break;
    case 'reload':
      navigate(page, frame, {
        url: page.urlOf(window) === ERROR_PAGE ? frame.entry.url : page.urlOf(window),
        source: null,
        history: 'reload',
      });
      break;
    case 'traverse':
      traverse(page, frame, action.delta, true);
      break;
    case 'setContent':
      replaceContent(page, window, action.html);
      break;
    case 'scroll':
      scrollTo(page, window.document, 0, action.top);
      break;
    case 'input':
      page.tab.loop.extendHorizon();
      dispatchInput(page, frame, action.input);
      break;
    case 'close':
      closeTop(page, frame);
      break;
    case 'evaluate':
      if (page.guest.stopped) page.tab.failEvaluations(`scripts were stopped: ${page.guest.stopped}`);
      page.guest.call('evaluate', window.id, action.id, rewriteImports(action.source, page.baseUrlOf(window)));
  }
}

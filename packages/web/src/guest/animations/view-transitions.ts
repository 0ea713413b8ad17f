// https://drafts.csswg.org/css-view-transitions/. Nothing is painted, so a transition ends a frame after it is ready.
import { type Callback, Impl } from '../bindings/impl.js';
import { DocumentImpl } from '../dom/document.js';
import type { GlobalScope } from '../html/global-scope.js';
import { currentScope } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';

const FRAME_MS = 16;

export class ViewTransitionImpl extends Impl {
  readonly updateCallbackDone: Promise<unknown>;
  readonly ready: Promise<unknown>;
  readonly finished: Promise<unknown>;
  private skip: ((reason: unknown) => void) | undefined;

  constructor(scope: GlobalScope, update: Callback | null | undefined) {
    super();
    const nextFrame = () => new Promise<void>((resolve) => scope.runAfter(FRAME_MS, resolve));
    this.updateCallbackDone = nextFrame()
      .then(() => update && scope.call(update, undefined))
      .then(() => undefined);
    this.ready = new Promise((resolve, reject) => {
      this.skip = reject;
      this.updateCallbackDone.then(resolve, reject);
    });
    this.finished = this.updateCallbackDone.then(nextFrame);
  }

  skipTransition(): void {
    this.skip?.(domException('AbortError', 'Transition was skipped'));
  }
}

/** @idl Document */
export class DocumentViewTransitions extends DocumentImpl {
  startViewTransition(given?: Callback | { update?: Callback | null }): ViewTransitionImpl {
    const scope = currentScope();
    const running = scope.sameObject('viewTransition', (): { last?: ViewTransitionImpl } => ({}));
    running.last?.skipTransition();
    running.last = new ViewTransitionImpl(scope, typeof given === 'function' ? given : given?.update);
    return running.last;
  }
}

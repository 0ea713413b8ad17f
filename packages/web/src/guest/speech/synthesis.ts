// https://webaudio.github.io/web-speech-api/#tts-section, as in a Chromium with no voices.
import { EventImpl } from '../dom/event.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { WindowImpl } from '../html/window.js';
import { activationOf } from '../input/activation.js';

export class SpeechSynthesisEventImpl extends EventImpl {}

export class SpeechSynthesisErrorEventImpl extends SpeechSynthesisEventImpl {}

export class SpeechSynthesisUtteranceImpl extends EventTargetImpl {
  lang = '';
  voice = null;
  volume = 1;
  rate = 1;
  pitch = 1;

  constructor(public text = '') {
    super();
  }
}

export class SpeechSynthesisImpl extends EventTargetImpl {
  readonly pending = false;
  readonly speaking = false;
  readonly paused = false;
  /** Nothing is ever being spoken. */
  readonly cancel = (): void => undefined;
  readonly pause = this.cancel;
  readonly resume = this.cancel;

  constructor(private readonly window: WindowImpl) {
    super();
  }

  getVoices(): never[] {
    return [];
  }

  speak(utterance: SpeechSynthesisUtteranceImpl): void {
    const error = activationOf(this.window).hasBeenActive ? 'synthesis-failed' : 'not-allowed';
    this.window.queueTask(() => utterance.fire('error', { utterance, error }, 'SpeechSynthesisErrorEvent'));
  }
}

/** @idl Window */
export class WindowSpeech extends WindowImpl {
  get speechSynthesis(): SpeechSynthesisImpl {
    return this.sameObject('speechSynthesis', () => new SpeechSynthesisImpl(this));
  }
}

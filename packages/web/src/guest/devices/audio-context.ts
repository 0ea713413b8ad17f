import type { Callback, Impl } from '../bindings/impl.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { host } from '../host.js';
import { activationOf } from '../input/activation.js';
import { currentWindow } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';
import {
  AudioBufferImpl,
  AudioBufferSourceNodeImpl,
  AudioDestinationNodeImpl,
  BiquadFilterNodeImpl,
  DynamicsCompressorNodeImpl,
  GainNodeImpl,
  MediaElementAudioSourceNodeImpl,
  OscillatorNodeImpl,
  StereoPannerNodeImpl,
} from './audio-nodes.js';

export class BaseAudioContextImpl extends EventTargetImpl {
  state = 'suspended';
  sampleRate = 44_100;
  readonly destination = new AudioDestinationNodeImpl(this);
  protected readonly window = currentWindow();
  /** The seconds that it had run for when it last started or stopped, and when that was. */
  private played = { seconds: 0, since: 0 };

  get currentTime(): number {
    return this.played.seconds + (this.state === 'running' ? (this.window.now() - this.played.since) / 1000 : 0);
  }

  createBuffer(numberOfChannels: number, length: number, sampleRate: number): AudioBufferImpl {
    return new AudioBufferImpl({ numberOfChannels, length, sampleRate });
  }

  createBufferSource(): AudioBufferSourceNodeImpl {
    return new AudioBufferSourceNodeImpl(this);
  }

  createOscillator(): OscillatorNodeImpl {
    return new OscillatorNodeImpl(this);
  }

  createGain(): GainNodeImpl {
    return new GainNodeImpl(this);
  }

  createStereoPanner(): StereoPannerNodeImpl {
    return new StereoPannerNodeImpl(this);
  }

  createBiquadFilter(): BiquadFilterNodeImpl {
    return new BiquadFilterNodeImpl(this);
  }

  createDynamicsCompressor(): DynamicsCompressorNodeImpl {
    return new DynamicsCompressorNodeImpl(this);
  }

  async decodeAudioData(_data: ArrayBuffer, _onSuccess?: Callback | null, onError?: Callback | null): Promise<never> {
    const error = domException('EncodingError', 'Unable to decode audio data');
    host.warn('UNSUPPORTED', 'the page tried to decode audio, which lb cannot do');
    if (onError) this.window.queueTask(() => this.window.invoke(onError, undefined, error));
    throw error;
  }

  /** Runs a step at a time of this context, if it is running. Gives what cancels that. */
  at(time: number, step: () => void): () => void {
    return this.window.runAfter(Math.max(0, time - this.currentTime) * 1000, () => this.state === 'running' && step());
  }

  protected async enter(state: string): Promise<void> {
    if (this.state === 'closed') throw domException('InvalidStateError', 'The context has been closed.');
    await new Promise<void>((resolve) => this.window.queueTask(resolve));
    if (this.state === state || this.state === 'closed') return;
    this.played = { seconds: this.currentTime, since: this.window.now() };
    this.state = state;
    this.fire('statechange');
  }
}

export class AudioContextImpl extends BaseAudioContextImpl {
  readonly baseLatency = 0.01;

  constructor({ sampleRate }: { sampleRate?: number }) {
    super();
    this.sampleRate = sampleRate ?? this.sampleRate;
    // Chromium lets one start by itself once the user has touched the page.
    if (activationOf(this.window).hasBeenActive) void this.resume();
  }

  resume(): Promise<void> {
    return this.enter('running');
  }

  suspend(): Promise<void> {
    return this.enter('suspended');
  }

  close(): Promise<void> {
    return this.enter('closed');
  }

  createMediaElementSource(mediaElement: Impl): MediaElementAudioSourceNodeImpl {
    return new MediaElementAudioSourceNodeImpl(this, { mediaElement });
  }
}

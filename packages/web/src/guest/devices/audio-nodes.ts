// https://webaudio.github.io/web-audio-api/. A graph can be built and started, but no sound is worked out.
import { Impl } from '../bindings/impl.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { domException } from '../webidl/dom-exception.js';
import type { BaseAudioContextImpl } from './audio-context.js';

const LARGEST = 3.4028234663852886e38;

export class AudioParamImpl extends Impl {
  automationRate = 'a-rate';
  readonly minValue = -LARGEST;
  readonly maxValue = LARGEST;
  /** The values that have been scheduled, each with the time at which it is reached. */
  private steps: [time: number, value: number][] = [];

  constructor(
    private readonly context: BaseAudioContextImpl,
    readonly defaultValue: number,
  ) {
    super();
  }

  get value(): number {
    const now = this.context.currentTime;
    return Math.fround(this.steps.findLast(([time]) => time <= now)?.[1] ?? this.defaultValue);
  }

  set value(value: number) {
    this.setValueAtTime(value, this.context.currentTime);
  }

  setValueAtTime(value: number, time: number): this {
    if (time < 0) throw new RangeError('A time must not be negative.');
    const past = this.steps.findLastIndex(([each]) => each <= this.context.currentTime);
    this.steps = [...this.steps.slice(Math.max(0, past)), [time, value] as [number, number]].sort(([a], [b]) => a - b);
    return this;
  }

  linearRampToValueAtTime(value: number, time: number): this {
    return this.setValueAtTime(value, time);
  }

  exponentialRampToValueAtTime(value: number, time: number): this {
    if (value === 0) throw new RangeError('An exponential ramp cannot reach 0.');
    return this.setValueAtTime(value, time);
  }

  setTargetAtTime(value: number, time: number): this {
    return this.setValueAtTime(value, time);
  }

  setValueCurveAtTime(values: readonly number[], time: number, duration: number): this {
    return this.setValueAtTime(values[values.length - 1], time + duration);
  }

  cancelScheduledValues(time: number): this {
    this.steps = this.steps.filter(([each]) => each < time);
    return this;
  }
}

export class AudioNodeImpl extends EventTargetImpl {
  numberOfInputs = 1;
  numberOfOutputs = 1;
  channelCount = 2;
  channelCountMode = 'max';
  channelInterpretation = 'speakers';
  private outputs: Impl[] = [];

  constructor(readonly context: BaseAudioContextImpl) {
    super();
  }

  connect(destination: AudioNodeImpl | AudioParamImpl): AudioNodeImpl | undefined {
    const node = destination instanceof AudioNodeImpl ? destination : undefined;
    if (node && node.context !== this.context)
      throw domException('InvalidAccessError', 'The node belongs to another context.');
    this.outputs.push(destination);
    return node;
  }

  disconnect(destination?: Impl | number): void {
    const isOne = destination instanceof Impl;
    if (isOne && !this.outputs.includes(destination))
      throw domException('InvalidAccessError', 'It is not connected to that.');
    this.outputs = isOne ? this.outputs.filter((each) => each !== destination) : [];
  }

  protected param(options: object | undefined, name: string, fallback: number): AudioParamImpl {
    const given = options && Reflect.get(options, name);
    const param = new AudioParamImpl(this.context, fallback);
    return given === undefined ? param : param.setValueAtTime(given, 0);
  }
}

export class AudioDestinationNodeImpl extends AudioNodeImpl {
  readonly maxChannelCount = 2;
  override numberOfOutputs = 0;
}

export class GainNodeImpl extends AudioNodeImpl {
  readonly gain: AudioParamImpl;

  constructor(context: BaseAudioContextImpl, options?: object) {
    super(context);
    this.gain = this.param(options, 'gain', 1);
  }
}

export class StereoPannerNodeImpl extends AudioNodeImpl {
  readonly pan: AudioParamImpl;

  constructor(context: BaseAudioContextImpl, options?: object) {
    super(context);
    this.pan = this.param(options, 'pan', 0);
  }
}

export class BiquadFilterNodeImpl extends AudioNodeImpl {
  type = 'lowpass';
  readonly frequency = this.param(undefined, 'frequency', 350);
  readonly detune = this.param(undefined, 'detune', 0);
  readonly Q = this.param(undefined, 'Q', 1);
  readonly gain = this.param(undefined, 'gain', 0);
}

export class DynamicsCompressorNodeImpl extends AudioNodeImpl {
  readonly threshold = this.param(undefined, 'threshold', -24);
  readonly knee = this.param(undefined, 'knee', 30);
  readonly ratio = this.param(undefined, 'ratio', 12);
  readonly attack = this.param(undefined, 'attack', 0.003);
  readonly release = this.param(undefined, 'release', 0.25);
}

export class MediaElementAudioSourceNodeImpl extends AudioNodeImpl {
  readonly mediaElement: Impl;
  override numberOfInputs = 0;

  constructor(context: BaseAudioContextImpl, { mediaElement }: { mediaElement: Impl }) {
    super(context);
    this.mediaElement = mediaElement;
  }
}

export class AudioScheduledSourceNodeImpl extends AudioNodeImpl {
  override numberOfInputs = 0;
  private hasStarted = false;
  private cancelEnd: (() => void) | undefined;

  start(_time?: number): void {
    if (this.hasStarted) throw domException('InvalidStateError', 'The source has been started before.');
    this.hasStarted = true;
  }

  stop(time: number): void {
    if (!this.hasStarted) throw domException('InvalidStateError', 'The source has not been started.');
    this.cancelEnd?.();
    this.cancelEnd = this.context.at(time, () => this.fire('ended'));
  }
}

export class OscillatorNodeImpl extends AudioScheduledSourceNodeImpl {
  type: string;
  readonly frequency: AudioParamImpl;
  readonly detune: AudioParamImpl;

  constructor(context: BaseAudioContextImpl, options?: { type?: string }) {
    super(context);
    this.type = options?.type ?? 'sine';
    this.frequency = this.param(options, 'frequency', 440);
    this.detune = this.param(options, 'detune', 0);
  }
}

export class AudioBufferImpl extends Impl {
  readonly numberOfChannels: number;
  readonly length: number;
  readonly sampleRate: number;
  private readonly channels: Float32Array[] = [];

  constructor({
    numberOfChannels,
    length,
    sampleRate,
  }: { numberOfChannels: number; length: number; sampleRate: number }) {
    super();
    if (numberOfChannels < 1 || numberOfChannels > 32 || length < 1 || sampleRate < 3000 || sampleRate > 768_000)
      throw domException('NotSupportedError', 'A buffer cannot have that size.');
    [this.numberOfChannels, this.length, this.sampleRate] = [numberOfChannels, length, sampleRate];
  }

  get duration(): number {
    return this.length / this.sampleRate;
  }

  getChannelData(channel: number): Float32Array {
    if (channel >= this.numberOfChannels) throw domException('IndexSizeError', `There is no channel ${channel}.`);
    this.channels[channel] ??= new Float32Array(this.length);
    return this.channels[channel];
  }
}

export class AudioBufferSourceNodeImpl extends AudioScheduledSourceNodeImpl {
  buffer: AudioBufferImpl | null;
  loop: boolean;
  loopStart = 0;
  loopEnd = 0;
  readonly playbackRate: AudioParamImpl;

  constructor(context: BaseAudioContextImpl, options?: { buffer?: AudioBufferImpl | null; loop?: boolean }) {
    super(context);
    this.buffer = options?.buffer ?? null;
    this.loop = !!options?.loop;
    this.playbackRate = this.param(options, 'playbackRate', 1);
  }

  override start(time = 0, offset = 0, duration?: number): void {
    super.start();
    const length = duration ?? (this.loop ? undefined : (this.buffer?.duration ?? 0) - offset);
    if (length !== undefined) this.stop(Math.max(time, this.context.currentTime) + length);
  }
}

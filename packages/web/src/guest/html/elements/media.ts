// lb has no codecs. A media element behaves as it does in a browser that supports none of the formats on offer.
import { Impl } from '../../bindings/impl.js';
import type { ElementImpl } from '../../dom/element.js';
import { host } from '../../host.js';
import { currentWindow } from '../../script/scopes.js';
import { domException } from '../../webidl/dom-exception.js';
import { HTMLElementImpl } from '../element.js';

export class TimeRangesImpl extends Impl {
  readonly length = 0;

  start(): never {
    throw domException('IndexSizeError', 'There are no ranges.');
  }

  end(): never {
    return this.start();
  }
}

export class HTMLMediaElementImpl extends HTMLElementImpl {
  private get settings() {
    return this.sameObject('settings', () => ({
      volume: 1,
      muted: this.attribute('muted') !== null,
      currentTime: 0,
      playbackRate: 1,
    }));
  }

  get volume(): number {
    return this.settings.volume;
  }

  set volume(value: number) {
    this.settings.volume = value;
  }

  get muted(): boolean {
    return this.settings.muted;
  }

  set muted(value: boolean) {
    this.settings.muted = value;
  }

  get currentTime(): number {
    return this.settings.currentTime;
  }

  set currentTime(value: number) {
    this.settings.currentTime = value;
  }

  get playbackRate(): number {
    return this.settings.playbackRate;
  }

  set playbackRate(value: number) {
    this.settings.playbackRate = value;
  }

  get paused(): boolean {
    return true;
  }

  get ended(): boolean {
    return false;
  }

  get seeking(): boolean {
    return false;
  }

  get duration(): number {
    return Number.NaN;
  }

  get readyState(): number {
    return 0;
  }

  get networkState(): number {
    return this.attribute('src') === null ? 0 : 3;
  }

  get currentSrc(): string {
    return '';
  }

  get error(): null {
    return null;
  }

  get buffered(): TimeRangesImpl {
    return new TimeRangesImpl();
  }

  get played(): TimeRangesImpl {
    return new TimeRangesImpl();
  }

  get seekable(): TimeRangesImpl {
    return new TimeRangesImpl();
  }

  canPlayType(): string {
    return '';
  }

  load(): void {
    this.settings.currentTime = 0;
  }

  play(): Promise<void> {
    host.warn('UNSUPPORTED', 'the page tried to play audio or video, which lb cannot do');
    throw domException('NotSupportedError', 'The element has no supported sources.');
  }

  pause(): void {
    // It is always paused.
  }
}

export class HTMLVideoElementImpl extends HTMLMediaElementImpl {
  get videoWidth(): number {
    return 0;
  }

  get videoHeight(): number {
    return 0;
  }
}

export class HTMLAudioElementImpl extends HTMLMediaElementImpl {
  static legacyFactory(src?: string): ElementImpl {
    const audio = currentWindow().document.createElement('audio');
    audio.setOrRemove('preload', 'auto');
    if (src !== undefined) audio.setOrRemove('src', src);
    return audio;
  }
}

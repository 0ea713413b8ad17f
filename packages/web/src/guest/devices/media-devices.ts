// As in a Chromium with no camera, microphone or screen to share.
import { Impl } from '../bindings/impl.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { currentScope } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';

const CONSTRAINTS =
  `aspectRatio autoGainControl channelCount deviceId displaySurface echoCancellation facingMode frameRate
  groupId height latency noiseSuppression resizeMode sampleRate sampleSize width`.split(/\s+/);

export class MediaDevicesImpl extends EventTargetImpl {
  async enumerateDevices(): Promise<never[]> {
    return [];
  }

  getSupportedConstraints(): object {
    return Object.fromEntries(CONSTRAINTS.map((name) => [name, true]));
  }

  async getUserMedia({ audio, video }: { audio: unknown; video: unknown }): Promise<never> {
    if (!audio && !video) throw new TypeError('At least one of audio and video must be requested.');
    throw domException('NotFoundError', 'Requested device not found');
  }

  async getDisplayMedia(): Promise<never> {
    throw domException('NotAllowedError', 'Permission denied');
  }
}

/** @idl Navigator */
export class NavigatorMediaDevices extends Impl {
  get mediaDevices(): MediaDevicesImpl {
    return currentScope().sameObject('mediaDevices', () => new MediaDevicesImpl());
  }
}

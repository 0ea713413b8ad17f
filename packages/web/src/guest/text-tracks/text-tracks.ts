// https://html.spec.whatwg.org/#timed-text-tracks. Players set these up before they learn that nothing can be played.
import { Impl } from '../bindings/impl.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { host } from '../host.js';
import { HTMLElementImpl } from '../html/element.js';
import { domException } from '../webidl/dom-exception.js';

/** It is here for its constants. */
export class MediaErrorImpl extends Impl {}

export class TextTrackCueImpl extends EventTargetImpl {
  track: TextTrackImpl | null = null;
  id = '';
  pauseOnExit = false;

  constructor(
    public startTime: number,
    public endTime: number,
  ) {
    super();
  }
}

export class VTTCueImpl extends TextTrackCueImpl {
  vertical = '';
  snapToLines = true;
  line: number | string = 'auto';
  position: number | string = 'auto';
  size = 100;
  align = 'center';

  constructor(
    startTime: number,
    endTime: number,
    public text: string,
  ) {
    super(startTime, endTime);
  }
}

export class TextTrackCueListImpl extends Impl {
  all: TextTrackCueImpl[] = [];

  get length(): number {
    return this.all.length;
  }

  item(index: number): TextTrackCueImpl | undefined {
    return this.all[index];
  }

  getCueById(id: string): TextTrackCueImpl | null {
    return this.all.find((cue) => id !== '' && cue.id === id) ?? null;
  }
}

interface Description {
  readonly kind: string;
  readonly label: string;
  readonly language: string;
  readonly id: string;
  readonly src?: string | null;
}

export class TextTrackImpl extends EventTargetImpl {
  private readonly list = new TextTrackCueListImpl();
  private readonly none = new TextTrackCueListImpl();

  constructor(
    private readonly describe: () => Description,
    public mode: string,
  ) {
    super();
  }

  get kind(): string {
    return this.describe().kind;
  }

  get label(): string {
    return this.describe().label;
  }

  get language(): string {
    return this.describe().language;
  }

  get id(): string {
    return this.describe().id;
  }

  get cues(): TextTrackCueListImpl | null {
    if (this.mode === 'disabled') return null;
    const { src } = this.describe();
    if (src) host.warn('UNSUPPORTED', `the page read the cues of the track ${src}, which lb does not load`);
    return this.list;
  }

  get activeCues(): TextTrackCueListImpl | null {
    return this.mode === 'disabled' ? null : this.none;
  }

  addCue(cue: TextTrackCueImpl): void {
    cue.track?.removeCue(cue);
    cue.track = this;
    const { all } = this.list;
    const isBefore = (other: TextTrackCueImpl) => (other.startTime - cue.startTime || cue.endTime - other.endTime) <= 0;
    all.splice(all.findLastIndex(isBefore) + 1, 0, cue);
  }

  removeCue(cue: TextTrackCueImpl): void {
    if (cue.track !== this) throw domException('NotFoundError', 'The cue is not in this track.');
    cue.track = null;
    this.list.all = this.list.all.filter((other) => other !== cue);
  }
}

export class TextTrackListImpl extends EventTargetImpl {
  readonly added: TextTrackImpl[] = [];

  constructor(private readonly media: HTMLElementImpl) {
    super();
  }

  get length(): number {
    return this.tracks().length;
  }

  item(index: number): TextTrackImpl | undefined {
    return this.tracks()[index];
  }

  getTrackById(id: string): TextTrackImpl | null {
    return this.tracks().find((track) => track.id === id) ?? null;
  }

  private tracks(): TextTrackImpl[] {
    const tracks: TextTrackImpl[] = [];
    for (let child = this.media.firstChild; child; child = child.nextSibling)
      if (child.definition.name === 'HTMLTrackElement') tracks.push((child as unknown as ElementTrack).track);
    return [...tracks, ...this.added];
  }
}

/** @idl HTMLTrackElement */
export class ElementTrack extends HTMLElementImpl {
  get readyState(): number {
    return 0;
  }

  get track(): TextTrackImpl {
    const read = (name: string) => this.attribute(name) ?? '';
    const describe = () => ({
      kind:
        (this.attribute('kind') ?? 'subtitles')
          .toLowerCase()
          .match(/^(subtitles|captions|descriptions|chapters)$/)?.[0] ?? 'metadata',
      label: read('label'),
      language: read('srclang'),
      id: read('id'),
      src: read('src'),
    });
    return this.sameObject('track', () => new TextTrackImpl(describe, 'disabled'));
  }
}

/** @idl HTMLMediaElement */
export class MediaTracks extends HTMLElementImpl {
  get textTracks(): TextTrackListImpl {
    return this.sameObject('textTracks', () => new TextTrackListImpl(this));
  }

  addTextTrack(kind: string, label: string, language: string): TextTrackImpl {
    const track = new TextTrackImpl(() => ({ kind, label, language, id: '' }), 'hidden');
    this.textTracks.added.push(track);
    this.nodeDocument.defaultView?.queueTask(() => this.textTracks.fire('addtrack', { track }, 'TrackEvent'));
    return track;
  }
}

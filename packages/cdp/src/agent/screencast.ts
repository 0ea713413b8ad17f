import type { Protocol } from '../protocol/types.js';
import { pictureOf } from './domains/pictures.js';
import type { Session } from './session.js';

const LEAST_GAP_MS = 100;
/** The gap after a frame, over the time that the frame took. It keeps most of the thread for the page. */
const REST_RATIO = 4;
/** A frame waits half of this for its images and fonts. */
const FRAME_MS = 2000;

/** Sends a frame when the page has done something and looks different for it, once the last frame has been taken. */
export class Screencast {
  private timer: NodeJS.Timeout | undefined;
  private isAwaited = false;
  private seen = '';
  private notBefore = 0;
  private last = '';
  private frames = 0;

  constructor(
    private readonly session: Session,
    private readonly wishes: Protocol.Page.StartScreencastRequest,
  ) {}

  check(): void {
    if (this.timer || this.isAwaited || this.progress === this.seen) return;
    this.timer = setTimeout(() => this.shoot(), Math.max(0, this.notBefore - performance.now()));
  }

  acknowledge(): void {
    this.isAwaited = false;
    this.check();
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private get progress(): string {
    const { agenda, dom } = this.session.agent.host.group;
    return `${agenda.tasksRun} ${dom.version}`;
  }

  private async shoot(): Promise<void> {
    const { session } = this;
    const started = performance.now();
    this.seen = this.progress;
    try {
      const frame = await this.take();
      if (session.screencast === this && frame.data !== this.last) {
        [this.last, this.isAwaited] = [frame.data, true];
        session.emit('Page.screencastFrame', frame);
      }
    } catch (error) {
      session.page.warnOfPicture(`A frame of the screencast is missing: ${(error as Error).message}`);
    }
    this.notBefore = performance.now() + Math.max(LEAST_GAP_MS, REST_RATIO * (performance.now() - started));
    this.timer = undefined;
    if (session.screencast === this) this.check();
  }

  private async take(): Promise<Protocol.Page.ScreencastFrameEvent> {
    const { agent, page } = this.session;
    const { format = 'png', quality, maxWidth, maxHeight } = this.wishes;
    const { viewport, deviceScaleFactor = 1 } = agent.host.group.options;
    const { id, document } = page.frame();
    const { width, height } = agent.inspector.viewportOf(id);
    const zoom = viewport.width / width;
    const scale = Math.min(deviceScaleFactor * zoom, (maxWidth || Infinity) / width, (maxHeight || Infinity) / height);
    const { left = 0, top = 0 } = agent.nodes.layoutOf(document)?.scrollMetrics(document) ?? {};
    const area = { x: 0, y: 0, width: Math.round(width * scale) / scale, height: Math.round(height * scale) / scale };
    const data = await pictureOf(page, { area, scale, format, quality }, FRAME_MS);
    const metadata = {
      offsetTop: 0,
      pageScaleFactor: zoom,
      deviceWidth: viewport.width,
      deviceHeight: viewport.height,
      scrollOffsetX: left,
      scrollOffsetY: top,
      timestamp: Date.now() / 1000,
    };
    return { data, metadata, sessionId: ++this.frames };
  }
}

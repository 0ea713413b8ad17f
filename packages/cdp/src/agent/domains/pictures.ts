import type { Picture, PictureOptions } from '@lb/paint';
import { CdpError, fail } from '../../protocol/types.js';
import { type Call, type Handlers, LATER } from '../call.js';
import type { PageTarget } from '../page-target.js';
import { Screencast } from '../screencast.js';

/** In base 64. */
export function encoded(page: PageTarget, { bytes, lacks }: Picture): string {
  for (const what of lacks) page.warnOfPicture(`The picture lacks ${what}.`);
  return Buffer.from(bytes).toString('base64');
}

export async function pictureOf(page: PageTarget, options: PictureOptions, timeout?: number): Promise<string> {
  return encoded(page, await page.agent.host.picture(page.top, { ...options, backdrop: page.backdrop }, timeout));
}

/** As in Chrome, no picture is finished while a dialog is open, so a promise will do here. */
export function answerWith<T>(call: Call<T>, result: Promise<T>): typeof LATER {
  result.then(call.reply, (error) => call.fail(new CdpError(error.message)));
  return LATER;
}

export const pictures: Handlers = {
  'Page.captureScreenshot'({ format, quality, clip, captureBeyondViewport }, { agent, page }, call) {
    if (clip?.width === 0) fail('Cannot take screenshot with 0 width.');
    if (clip?.height === 0) fail('Cannot take screenshot with 0 height.');
    const { viewport, deviceScaleFactor = 1 } = agent.host.group.options;
    // A phone shows a wide page zoomed out.
    const zoom = captureBeyondViewport ? 1 : viewport.width / agent.inspector.viewportOf(page.top).width;
    const scale = deviceScaleFactor * (clip?.scale ?? zoom);
    const whole = (length: number) => Math.round(length * scale) / scale;
    const clipped = () => {
      const { document } = page.frame();
      const { left = 0, top = 0 } = agent.nodes.layoutOf(document)?.scrollMetrics(document) ?? {};
      const { x, y, width, height } = clip ?? { ...agent.inspector.viewportOf(page.top), x: left, y: top };
      return { x: whole(x - left), y: whole(y - top), width: whole(width), height: whole(height) };
    };
    const area = captureBeyondViewport && !clip ? 'page' : clipped;
    const taken = pictureOf(page, { area, scale, format, quality });
    return answerWith(
      call,
      taken.then((data) => ({ data })),
    );
  },
  'Emulation.setDefaultBackgroundColorOverride'({ color }, { page }) {
    page.backdrop = color && [color.r, color.g, color.b, color.a ?? 1];
  },
  'Page.startScreencast'(wishes, session) {
    session.screencast?.stop();
    session.screencast = new Screencast(session, wishes);
    session.screencast.check();
  },
  'Page.screencastFrameAck': (_, session) => session.screencast?.acknowledge(),
  'Page.stopScreencast': (_, session) => session.stopScreencast(),
};

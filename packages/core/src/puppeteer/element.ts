import type { Effect } from '../api/activity.js';
import type { ElementHandle } from '../api/element-handle.js';
import type { Page } from '../api/page.js';
import { LbError } from '../model/errors.js';

export type Script = string | ((...args: never[]) => unknown);
export type Click = { button?: 'left' | 'middle' | 'right'; count?: number };

/** The `index`th match of a selector, as Puppeteer's `ElementHandle`. `acted` hears of each action. */
export function adaptElement(
  page: Page,
  handle: ElementHandle,
  selector: string,
  index: number,
  acted: (effect: Promise<Effect>) => Promise<void>,
) {
  const evaluate = async <T>(script: Script, ...args: unknown[]): Promise<T> => {
    // A script can reach the element only by its selector, so its place among the matches is looked up afresh.
    const place =
      index === 0 && (await page.querySelector(selector))?.ref === handle.ref
        ? 0
        : (await page.querySelectorAll(selector)).findIndex(({ ref }) => ref === handle.ref);
    if (place < 0) throw new LbError('STALE_REF', `the element no longer matches '${selector}'`);
    return page.evaluate(
      `(${script})(document.querySelectorAll(${JSON.stringify(selector)})[${place}], ...${JSON.stringify(args)})`,
    );
  };
  return {
    evaluate,
    click: ({ button, count }: Click = {}) => acted(page.click(handle, { button, clickCount: count })),
    type: (text: string) => acted(page.type(handle, text)),
    press: (key: string) => acted(page.press(key, { target: handle })),
    hover: () => acted(page.hover(handle)),
    focus: () => acted(page.focus(handle)),
    select: (...values: string[]) =>
      acted(
        page.select(
          handle,
          values.map((value) => ({ value })),
        ),
      ).then(() => values),
    uploadFile: (...paths: string[]) => acted(page.upload(handle, paths)),
    boundingBox: () => handle.box(),
    isVisible: () => handle.isVisible(),
  };
}

import type { Handlers } from '../call.js';
import { accessibility } from './accessibility.js';
import { audits } from './audits.js';
import { css } from './css.js';
import { debuggerDomain } from './debugger.js';
import { dom } from './dom.js';
import { domEditing } from './dom-editing.js';
import { domGeometry } from './dom-geometry.js';
import { domSnapshot } from './dom-snapshot.js';
import { domStorage } from './dom-storage.js';
import { emulation } from './emulation.js';
import { input } from './input.js';
import { page } from './page.js';
import { performance } from './performance.js';
import { pictures } from './pictures.js';
import { print } from './print.js';
import { runtime } from './runtime.js';

/** For pages and workers. */
export const scriptHandlers: Handlers = { ...debuggerDomain, ...runtime };

export const pageHandlers: Handlers = {
  ...accessibility,
  ...audits,
  ...css,
  ...dom,
  ...domEditing,
  ...domGeometry,
  ...domSnapshot,
  ...domStorage,
  ...emulation,
  ...input,
  ...page,
  ...performance,
  ...pictures,
  ...print,
};

// The commands that the main thread carries out. All others go to the page's agent.
import type { Session } from '../browser/session.js';
import type { Method, Params, Result } from '../protocol/types.js';
import { browser } from './browser.js';
import { cookies } from './cookies.js';
import { dom } from './dom.js';
import { fetch } from './fetch.js';
import { io } from './io.js';
import { log } from './log.js';
import { network } from './network.js';
import { page } from './page.js';
import { target } from './target.js';
import { tracing } from './tracing.js';

export type Handlers = {
  readonly [M in Method]?: (params: Params<M>, session: Session) => Result<M> | Promise<Result<M>>;
};

/** For any session. */
export const browserHandlers: Handlers = { ...browser, ...cookies, ...io, ...target, ...tracing };

/** For a session of a page or worker. */
export const pageHandlers: Handlers = { ...dom, ...fetch, ...log, ...network, ...page };

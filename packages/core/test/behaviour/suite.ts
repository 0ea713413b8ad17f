// What a program may expect of `Page`, on every engine. @lb/chromium runs it too.
import { type Browser, launch } from '@lb/core';
import { afterAll, beforeAll, describe, onTestFinished } from 'vitest';
import { serve } from '../server.js';
import { actions } from './actions.js';
import { animations } from './animations.js';
import { cancelling } from './cancelling.js';
import { credentials } from './credentials.js';
import { documents } from './documents.js';
import { drawing } from './drawing.js';
import { editing } from './editing.js';
import { environment } from './environment.js';
import { events } from './events.js';
import { network } from './network.js';
import { platform } from './platform.js';
import { reading } from './reading.js';
import { state } from './state.js';
import { waiting } from './waiting.js';
import { warnings } from './warnings.js';
import { widgets } from './widgets.js';

export function describeBehaviour(launchOptions) {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launch({ allowedDomains: ['127.0.0.1'], timeout: 20_000, ...launchOptions });
  });
  afterAll(() => browser.close());

  function newContext(options) {
    const context = browser.newContext(options);
    onTestFinished(() => context.close());
    return context;
  }

  /** Serves a body at the root of a new site, and opens it in a new context. */
  async function open(body, routes = {}, options = {}) {
    const { origin } = await serve({ '/': `<!doctype html><meta charset=utf-8><body>${body}`, ...routes });
    const context = newContext(options);
    const page = await context.newPage();
    await page.goto(origin);
    return { page, context, origin };
  }

  for (const part of [
    actions,
    editing,
    widgets,
    events,
    platform,
    drawing,
    animations,
    reading,
    documents,
    state,
    network,
    credentials,
    environment,
    waiting,
    warnings,
    cancelling,
  ])
    describe(part.name, () => part({ open, newContext, engine: launchOptions.engine }));
}

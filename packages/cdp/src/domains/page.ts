// The part of the Page domain that needs the network or the disk. The rest is the agent's.
import { headerValue } from '@lb/net';
import type { BrowserContext } from '../browser/context.js';
import type { Session } from '../browser/session.js';
import { describeBody, essenceOf } from '../network/describe.js';
import { searchIn } from '../protocol/search.js';
import { fail, type Protocol } from '../protocol/types.js';
import { setDownloadBehavior } from './browser.js';
import type { Handlers } from './handlers.js';
import { openStream } from './io.js';
import { load } from './network.js';

function withResources(
  { frame, childFrames }: Protocol.Page.FrameTree,
  session: Session,
): Protocol.Page.FrameResourceTree {
  const resources = session.target.resources
    .all()
    .filter(({ facts }) => facts.frameId === frame.id && /^(Image|Script|Stylesheet)$/.test(facts.type))
    .map(({ url, facts, contentType, body }) => ({
      url,
      type: facts.type,
      mimeType: essenceOf(contentType),
      contentSize: body?.length,
    }));
  return { frame, childFrames: childFrames?.map((child) => withResources(child, session)), resources };
}

/** A body that was not kept is taken from the cache, or else fetched again. */
async function contentOf(session: Session, { frameId, url }: { frameId: string; url: string }) {
  const isWanted = (each: { url: string; facts: { frameId?: string } }) =>
    each.facts.frameId === frameId && each.url === url.split('#')[0];
  const resource = session.target.resources.all().findLast(isWanted) ?? fail('No resource with given URL found');
  if (resource.body) return describeBody(resource.body, resource.contentType);
  const { head, body } = await load(session, url, { cache: 'force-cache' });
  return describeBody(body, headerValue(head.headers, 'content-type') ?? '');
}

/** https://w3c.github.io/manifest/#scope-member */
function scopeOfManifest(data: string, manifestUrl: string, documentUrl: string): string | undefined {
  const { scope, start_url: start } = JSON.parse(data) ?? {};
  const startUrl = (typeof start === 'string' && URL.parse(start, manifestUrl)?.href) || documentUrl;
  return URL.parse(typeof scope === 'string' ? scope : '.', typeof scope === 'string' ? manifestUrl : startUrl)?.href;
}

export const page: Handlers = {
  'Page.setDownloadBehavior': (params, session) =>
    setDownloadBehavior(session.target.context as BrowserContext, session, params),
  // Drivers wait for the reply before they answer the dialog that the page may show.
  'Page.close'(_, session) {
    const { target } = session;
    target.group?.call(session, 'lb.mayClose', {}, (result) => {
      if (result === undefined ? target.sessions.has(session) : JSON.parse(result).mayClose) void target.close();
    });
  },
  'Page.crash': (_, { target }) => target.group?.crash('a client asked for that'),
  'Runtime.terminateExecution': (_, { target }) => target.group?.live.stopScript(),

  async 'Page.printToPDF'(params, session) {
    const { data } = await session.ask<{ data: string }>('lb.print', params);
    if (params.transferMode !== 'ReturnAsStream') return { data };
    return { data: '', stream: openStream(session, Buffer.from(data, 'base64')) };
  },
  'Page.getResourceTree': async (_, session) => ({
    frameTree: withResources((await session.ask('Page.getFrameTree')).frameTree, session),
  }),
  async 'Page.getResourceContent'(params, session) {
    const { body: content, base64Encoded } = await contentOf(session, params);
    return { content, base64Encoded };
  },
  async 'Page.searchInResource'(params, session) {
    const { body, base64Encoded } = await contentOf(session, params);
    return { result: base64Encoded ? [] : searchIn(body, params) };
  },
  async 'Page.getAppManifest'(_, session) {
    const { url, documentUrl } = await session.ask<{ url: string; documentUrl: string }>('lb.findManifest');
    const init = {
      mode: 'cors',
      credentials: 'omit',
      destination: '',
      initiator: documentUrl,
      origin: URL.parse(documentUrl)?.origin,
    } as const;
    const data = url ? (await load(session, url, init)).body.toString() : undefined;
    try {
      const scope = scopeOfManifest(data ?? '{}', url || documentUrl, documentUrl);
      return { url, errors: [], data, parsed: scope === undefined ? undefined : { scope }, manifest: { scope } };
    } catch (error) {
      return {
        url,
        errors: [{ message: (error as Error).message, critical: 1, line: 0, column: 0 }],
        data,
        manifest: {},
      };
    }
  },
};

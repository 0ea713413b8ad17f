import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import type { Session } from '../browser/session.js';
import { fail, invalid } from '../protocol/types.js';
import type { Handlers } from './handlers.js';

const MOST_STREAMS = 1000;
const DEFAULT_READ = 10 * 2 ** 20;

export function openStream({ client: { streams } }: Session, bytes: Buffer, handle: string = randomUUID()): string {
  if (streams.size >= MOST_STREAMS) fail(`More than ${MOST_STREAMS} streams are open; close some with IO.close`);
  streams.set(handle, { bytes, at: 0 });
  return handle;
}

export const io: Handlers = {
  'IO.read'({ handle, offset, size = DEFAULT_READ }, { client }) {
    const stream = client.streams.get(handle) ?? invalid('Invalid stream handle');
    const start = Math.max(0, offset ?? stream.at);
    const chunk = stream.bytes.subarray(start, start + Math.max(size, 0));
    stream.at = start + chunk.length;
    const base64Encoded = !isUtf8(chunk);
    return {
      base64Encoded,
      data: chunk.toString(base64Encoded ? 'base64' : 'utf8'),
      eof: stream.at >= stream.bytes.length,
    };
  },
  'IO.close'({ handle }, { client }) {
    if (!client.streams.delete(handle)) invalid('Invalid stream handle');
  },
  async 'IO.resolveBlob'(params, session) {
    if (!session.target.group) invalid('Only a page or a worker has blobs');
    const { bytes } = await session.ask<{ bytes: string }>('lb.readBlob', params);
    const uuid = randomUUID();
    openStream(session, Buffer.from(bytes, 'latin1'), `blob:${uuid}`);
    return { uuid };
  },
};

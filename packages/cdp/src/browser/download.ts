import { randomUUID } from 'node:crypto';
import { closeSync, mkdirSync, openSync, renameSync, rmSync, writeSync } from 'node:fs';
import path from 'node:path';
import type { DownloadEvent } from '../messages.js';
import type { Protocol } from '../protocol/types.js';
import type { Browser } from './browser.js';
import type { Target } from './target.js';

/** A file on its way to the folder that a client named. It gets its name only once it is whole. */
export class Download {
  readonly guid = randomUUID();
  private file: { readonly descriptor: number; readonly partial: string; readonly final: string } | undefined;
  private received = 0;
  private isOver = false;

  constructor(
    private readonly browser: Browser,
    private readonly target: Target,
    frameId: string,
    private readonly start: DownloadEvent & { kind: 'downloadStarted' },
  ) {
    const { guid } = this;
    const { behavior, downloadPath } = target.context?.downloads ?? {};
    const about = { frameId, guid, url: start.url, suggestedFilename: start.name };
    browser.downloads.set(guid, this);
    for (const session of target.listeners('Page')) session.emit('Page.downloadWillBegin', about);
    for (const session of this.watchers) session.emit('Browser.downloadWillBegin', about);
    if (!downloadPath || !behavior?.startsWith('allow')) {
      this.cancel();
      return;
    }
    this.attempt(() => {
      mkdirSync(downloadPath, { recursive: true });
      const partial = path.join(downloadPath, `${guid}.crdownload`);
      const final = path.join(downloadPath, behavior === 'allowAndName' ? guid : start.name);
      this.file = { descriptor: openSync(partial, 'wx'), partial, final };
      this.report('inProgress');
    });
  }

  receive(event: DownloadEvent): void {
    const { file } = this;
    if (!file || this.isOver) return;
    this.attempt(() => {
      if (event.kind === 'downloadData') {
        for (let at = 0; at < event.bytes.length; ) at += writeSync(file.descriptor, event.bytes, at);
        this.received += event.bytes.length;
        this.report('inProgress');
      } else if (event.kind === 'downloadEnded' && !event.fault) {
        renameSync(file.partial, file.final);
        this.finish('completed');
      } else this.cancel();
    });
  }

  cancel(): void {
    if (this.isOver) return;
    if (this.file) rmSync(this.file.partial, { force: true });
    this.finish('canceled');
  }

  private get watchers() {
    return [...this.browser.clients]
      .flatMap((client) => [...client.sessions.values()])
      .filter(({ enabled }) => enabled.has('downloads'));
  }

  private attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      const text = `The download of ${this.start.url} failed: ${(error as Error).message}`;
      this.target.log({ source: 'other', level: 'error', text, timestamp: Date.now() });
      this.cancel();
    }
  }

  private finish(state: 'completed' | 'canceled'): void {
    this.isOver = true;
    if (this.file) closeSync(this.file.descriptor);
    this.browser.downloads.set(this.guid, undefined);
    this.report(state);
  }

  private report(state: Protocol.Browser.DownloadProgressEvent['state']): void {
    const { guid, received: receivedBytes } = this;
    const totalBytes = state === 'completed' ? receivedBytes : (this.start.size ?? 0);
    const progress = { guid, totalBytes, receivedBytes, state };
    const filePath = state === 'completed' ? this.file?.final : undefined;
    for (const session of this.target.listeners('Page')) session.emit('Page.downloadProgress', progress);
    for (const session of this.watchers) session.emit('Browser.downloadProgress', { ...progress, filePath });
  }
}

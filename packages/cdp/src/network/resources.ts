import type { RequestFacts } from '../messages.js';

const MOST_RECORDS = 2000;
const MOST_BYTES = 100 * 2 ** 20;

/** What is remembered of one request. */
export interface Resource {
  readonly facts: RequestFacts;
  url: string;
  postData: Uint8Array | null;
  contentType: string;
  /** Kept only while a session has the Network domain enabled. */
  body: Buffer | undefined;
}

const sizeOf = ({ body, postData }: Resource) => (body?.length ?? 0) + (postData?.length ?? 0);

/** The requests of a page's current document, the oldest of which make room for the newest. */
export class Resources {
  private readonly records = new Map<string, Resource>();
  /** Navigations that the page has not acted on yet, each with what to report if it aborts, and if it commits. */
  private readonly navigations = new Map<string, { readonly aborted: () => void; committed?: () => void }>();
  private bytes = 0;

  get(requestId: string): Resource | undefined {
    return this.records.get(requestId);
  }

  all(): Resource[] {
    return [...this.records.values()];
  }

  put(resource: Resource): void {
    this.drop(resource.facts.requestId);
    this.records.set(resource.facts.requestId, resource);
    this.bytes += sizeOf(resource);
    for (const id of this.records.keys()) {
      if (this.bytes <= MOST_BYTES && this.records.size <= MOST_RECORDS) break;
      this.drop(id);
    }
  }

  beginNavigation(loader: string, aborted: () => void): void {
    this.navigations.set(loader, { aborted });
  }

  /** Chrome reports the end of a document's request after the document, so that waits until the page has committed. */
  afterNavigation(loader: string, report: () => void): void {
    const navigation = this.navigations.get(loader);
    if (navigation) navigation.committed = report;
    else report();
  }

  endNavigation(loader: string, outcome: 'aborted' | 'newFrame' | 'newPage'): void {
    this.navigations.get(loader)?.[outcome === 'aborted' ? outcome : 'committed']?.();
    this.navigations.delete(loader);
    if (outcome === 'newPage') for (const [id, { facts }] of this.records) if (facts.loaderId !== loader) this.drop(id);
  }

  drop(requestId: string): void {
    const old = this.records.get(requestId);
    if (old) this.bytes -= sizeOf(old);
    this.records.delete(requestId);
  }
}

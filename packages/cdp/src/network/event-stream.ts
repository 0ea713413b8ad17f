/** Reads the events of https://html.spec.whatwg.org/#event-stream-interpretation as their bytes pass. */
export class EventStreamReader {
  private readonly decoder = new TextDecoder();
  private rest = '';
  private eventId = '';

  *read(bytes: Uint8Array): Iterable<{ eventName: string; eventId: string; data: string }> {
    const blocks = (this.rest + this.decoder.decode(bytes, { stream: true })).split(/\r\n\r\n|\n\n|\r\r/);
    this.rest = blocks.pop() as string;
    for (const block of blocks) {
      const values = (field: string) =>
        [...block.matchAll(new RegExp(`^${field}(?:: ?(.*))?$`, 'gm'))].map(([, value = '']) => value);
      this.eventId = values('id').at(-1) ?? this.eventId;
      const data = values('data');
      if (data.length > 0)
        yield { eventName: values('event').at(-1) || 'message', eventId: this.eventId, data: data.join('\n') };
    }
  }
}

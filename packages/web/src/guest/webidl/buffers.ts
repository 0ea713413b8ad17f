export type BufferSource = ArrayBuffer | ArrayBufferView;

/** A view of a buffer's or view's bytes, not a copy. */
export function viewOf(source: BufferSource): Uint8Array {
  // A detached buffer reads as empty, but no view of it can be made.
  if (source.byteLength === 0) return new Uint8Array();
  return ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
}

/** Joins sources into a new buffer. With one source, it is a copy. */
export function concatenate(sources: readonly BufferSource[]): ArrayBuffer {
  const views = sources.map(viewOf);
  const joined = new Uint8Array(views.reduce((length, view) => length + view.length, 0));
  let offset = 0;
  for (const view of views) {
    joined.set(view, offset);
    offset += view.length;
  }
  return joined.buffer;
}

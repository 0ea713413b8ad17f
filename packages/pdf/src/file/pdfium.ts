import { init, type WrappedPdfiumModule } from '@embedpdf/pdfium';

const PAGE_BYTES = 65_536;
const SCRATCH_BYTES = 8192;

/** The wrappers of these two take longer than they do, and they are called for each character. */
type Direct = Pick<WrappedPdfiumModule, 'FPDFText_GetLooseCharBox' | 'FPDFText_GetCharOrigin'>;

/** PDFium's C API, with a cap on its memory and a place for what its functions write. */
export class Pdfium {
  /** It has been refused memory. */
  isFull = false;
  readonly scratch: number;
  private view: DataView | undefined;

  private constructor(
    readonly api: WrappedPdfiumModule,
    readonly direct: Direct,
    private readonly memory: WebAssembly.Memory,
    memoryMb: number,
  ) {
    const grow = memory.grow.bind(memory);
    memory.grow = (pages) => {
      // It asks again for less, so one refusal is not yet the end.
      this.isFull = memory.buffer.byteLength + pages * PAGE_BYTES > memoryMb * 2 ** 20;
      if (this.isFull) throw new RangeError('the limit on memory has been reached');
      this.view = undefined;
      return grow(pages);
    };
    api.PDFiumExt_Init();
    this.scratch = api.pdfium.wasmExports.malloc(SCRATCH_BYTES);
  }

  static async start(module: WebAssembly.Module, memoryMb: number): Promise<Pdfium> {
    let instance: WebAssembly.Instance | undefined;
    // What it would print also comes back as an error.
    const quiet = () => undefined;
    const api = await init({
      print: quiet,
      printErr: quiet,
      instantiateWasm(imports, done) {
        instance = new WebAssembly.Instance(module, imports);
        done(instance);
        return instance.exports;
      },
    });
    const exports = instance?.exports as unknown as Direct & { memory: WebAssembly.Memory };
    return new Pdfium(api, exports, exports.memory, memoryMb);
  }

  /** The scratch space, as a function has left it. */
  private get written(): DataView {
    this.view ??= new DataView(this.memory.buffer);
    return this.view;
  }

  float(index: number): number {
    return this.written.getFloat32(this.scratch + 4 * index, true);
  }

  double(index: number): number {
    return this.written.getFloat64(this.scratch + 8 * index, true);
  }

  integer(index: number): number {
    return this.written.getInt32(this.scratch + 4 * index, true);
  }

  /** `write` fills a buffer and gives the length with the terminator. */
  text(write: (buffer: number, size: number) => number, encoding: 'utf16le' | 'utf8' = 'utf16le'): string {
    const { malloc, free } = this.api.pdfium.wasmExports;
    const length = write(this.scratch, SCRATCH_BYTES);
    const buffer = length > SCRATCH_BYTES ? malloc(length) : this.scratch;
    if (length <= 0 || !buffer) return '';
    if (buffer !== this.scratch) write(buffer, length);
    const text = Buffer.from(this.memory.buffer, buffer, length).toString(encoding);
    if (buffer !== this.scratch) free(buffer);
    return text.replaceAll('\0', '');
  }

  /** Copies bytes in, for good. */
  store(bytes: Uint8Array): number {
    const address = this.api.pdfium.wasmExports.malloc(bytes.length + 1);
    if (!address) throw new RangeError('the file does not fit');
    new Uint8Array(this.memory.buffer).set(bytes, address);
    return address;
  }
}

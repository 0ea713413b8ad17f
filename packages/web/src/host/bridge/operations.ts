import { animationOps } from '../animations/animation-ops.js';
import { cacheOps } from '../cache-storage/cache-ops.js';
import { canvasOps } from '../canvas/canvas-ops.js';
import { contextOps } from '../canvas/context-ops.js';
import { textOps } from '../canvas/text-ops.js';
import { clipboardOps } from '../clipboard/clipboard-ops.js';
import { compressionOps } from '../compression/compression-ops.js';
import { questionOps } from '../context/questions.js';
import { signalOps } from '../context/signals.js';
import { cookieOps } from '../cookies/cookie-ops.js';
import { randomOps } from '../crypto/random-ops.js';
import { subtleOps } from '../crypto/subtle-ops.js';
import { geometryOps } from '../cssom/geometry-ops.js';
import { sheetOps } from '../cssom/sheet-ops.js';
import { styleOps } from '../cssom/style-ops.js';
import { collectionOps } from '../dom/collection-ops.js';
import { documentOps } from '../dom/document-ops.js';
import { elementOps } from '../dom/element-ops.js';
import { markupOps } from '../dom/markup-ops.js';
import { mutationObserverOps } from '../dom/mutation-observers.js';
import { nodeOps } from '../dom/node-ops.js';
import { rangeOps } from '../dom/range-ops.js';
import { tokenOps } from '../dom/token-ops.js';
import { editingOps } from '../editing/editing-ops.js';
import { shownSelectionOps } from '../editing/shown-selection.js';
import { emulationOps } from '../emulation/emulation-ops.js';
import { decoderOps } from '../encoding/decoder-ops.js';
import { encodingOps } from '../encoding/encoding-ops.js';
import { blobOps } from '../file/blob-ops.js';
import { fileSystemOps } from '../file-system/file-system-ops.js';
import { fontOps } from '../fonts/font-ops.js';
import { controlOps } from '../forms/control-ops.js';
import { customElementOps } from '../html/custom-elements.js';
import { dialogOps } from '../html/dialogs.js';
import { focusOps } from '../html/focus.js';
import { storageOps } from '../html/storage.js';
import { windowOps } from '../html/window-ops.js';
import { indexedDbOps } from '../indexeddb/indexeddb-ops.js';
import { inputOps } from '../input/input-ops.js';
import { inspectorOps } from '../inspector/inspector-ops.js';
import { intlOps } from '../intl/intl-ops.js';
import { documentWriteOps } from '../loading/document-write.js';
import { moduleOps } from '../loading/modules.js';
import { navigationApiOps } from '../navigation/navigation-api.js';
import { navigationOps } from '../navigation/navigation-ops.js';
import { fetchOps } from '../network/fetch-ops.js';
import { socketOps } from '../network/socket-ops.js';
import { resourceTimingOps } from '../performance/resource-timing.js';
import { libraryOps } from '../script/library-ops.js';
import { regExpOps } from '../script/regexp-ops.js';
import { serviceWorkerOps } from '../service-workers/service-worker-ops.js';
import { bucketOps } from '../storage/buckets.js';
import { svgOps } from '../svg/svg-ops.js';
import { timeOps } from '../time/time-ops.js';
import { urlOps } from '../url/url-ops.js';
import { wasmOps } from '../wasm/wasm-ops.js';
import { workerOps } from '../workers/workers.js';
import { xpathOps } from '../xpath/xpath-ops.js';
import { idlOps } from './idl-ops.js';

/** Everything that the guest can ask of the host. It is a function because the modules above import this one. */
export function operations() {
  return {
    ...nodeOps,
    ...elementOps,
    ...tokenOps,
    ...documentOps,
    ...collectionOps,
    ...markupOps,
    ...rangeOps,
    ...mutationObserverOps,
    ...customElementOps,
    ...controlOps,
    ...focusOps,
    ...inputOps,
    ...editingOps,
    ...geometryOps,
    ...styleOps,
    ...sheetOps,
    ...animationOps,
    ...canvasOps,
    ...contextOps,
    ...textOps,
    ...xpathOps,
    ...fontOps,
    ...shownSelectionOps,
    ...svgOps,
    ...windowOps,
    ...emulationOps,
    ...dialogOps,
    ...navigationOps,
    ...navigationApiOps,
    ...documentWriteOps,
    ...moduleOps,
    ...storageOps,
    ...timeOps,
    ...urlOps,
    ...encodingOps,
    ...blobOps,
    ...fetchOps,
    ...resourceTimingOps,
    ...idlOps,
    ...subtleOps,
    ...clipboardOps,
    ...bucketOps,
    ...cacheOps,
    ...indexedDbOps,
    ...socketOps,
    ...workerOps,
    ...serviceWorkerOps,
    ...questionOps,
    ...signalOps,
    ...cookieOps,
    ...fileSystemOps,
    ...compressionOps,
    ...intlOps,
    ...inspectorOps,
    ...libraryOps,
    ...regExpOps,
    ...wasmOps,
    ...randomOps,
    ...decoderOps,
  };
}

export type Operations = ReturnType<typeof operations>;

export type { DragData, Input, InputFile, KeyInput, MouseButton } from './bridge/input.js';
export {
  type ContextName,
  contextOfHandle,
  type InspectionAnswer,
  type InspectionNote,
  type InspectionRequest,
  type Presentation,
} from './bridge/inspection.js';
export type { LockInfo, Question } from './host/context/questions.js';
export { defaultScriptEngine, v8ScriptEngine } from './host/default-engine.js';
export type { ConsoleMessage, Embedder, GroupOptions, NetworkEvent, RequestSource, Warning } from './host/embedder.js';
export type { Emulation } from './host/emulation/emulation.js';
export { withHardStop } from './host/hard-stop.js';
export type { Inheritance } from './host/image/inheritance.js';
export type { TabImage } from './host/image/tab-image.js';
export type { FrameInfo, Inspector } from './host/inspector/inspector.js';
export type { Dialog, PageEvent } from './host/page-event.js';
export type { StorageChange } from './host/storage/areas.js';
export type { Agenda, PendingRequest, PendingTimer } from './host/time/agenda.js';
export type { TopWindow } from './host/top-window.js';
export type { NumberedWarning } from './host/warning-log.js';
export { type Evaluation, type RunLimits, type RunState, WindowGroup } from './host/window-group.js';

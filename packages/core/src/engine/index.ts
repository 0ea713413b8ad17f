// What another engine needs in order to stand behind `Browser`, `Context` and `Page`.

export { userAgentDataOf } from '@lb/net';
export type { Input, PendingRequest, PendingTimer } from '@lb/web';
export { WarningLog } from '@lb/web/warning-log';
export { cancelled, faultOf } from '../model/errors.js';
export type { PageSettings } from '../model/options.js';
export { USER_AGENT } from '../model/options.js';
export type { EngineWarning } from '../model/warnings.js';
export type * from './commands.js';
export { examine, type Findings, pendingWarnings } from './doubts.js';
export type * from './engine.js';
export { marksOf } from './marks.js';
export { Operator, type OwnCommand } from './operator.js';
export { paperOf } from './paper.js';
export { type Evidence, Patience, type Work, weigh } from './patience.js';
export { markupOfPdf } from './pdf.js';
export type { Aim, Surface } from './surface.js';

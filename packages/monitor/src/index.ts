export { answerMonitoring, type Reading, type Service } from './endpoints.js';
export { toJsonLine } from './json-line.js';
export { jsonLog, type Log } from './log.js';

export { answerMonitoring, type Reading, type Service } from './endpoints.js';
export { jsonLog, type Log } from './log.js';

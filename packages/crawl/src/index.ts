export { type CrawlOptions, crawl, type Progress } from './crawl.js';
export type { Line } from './job.js';
export type { Visit } from './reading/reader.js';
export { type CrawlWorker, startWorker, type WorkerOptions } from './redis/worker.js';

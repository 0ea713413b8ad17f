import { serveThread } from './worker/serve.js';

serveThread();

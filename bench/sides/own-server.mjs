// A program that runs the CDP server in its own process, where lb sets none of V8's flags. Usage: node own-server.mjs PORT
import { serve } from '@lb/cdp';

await serve({ port: Number(process.argv[2]), allowedDomains: ['127.0.0.1'] });

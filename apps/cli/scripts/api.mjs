// What a program can import from the root package. Its package.json lists the same names.
export const API = {
  core: '@lb/core',
  puppeteer: '@lb/core/puppeteer',
  agent: '@lb/agent',
  cdp: '@lb/cdp',
  chromium: '@lb/chromium',
  crawl: '@lb/crawl',
  tools: '@lb/tools',
  'ai-sdk': '@lb/tools/ai-sdk',
};

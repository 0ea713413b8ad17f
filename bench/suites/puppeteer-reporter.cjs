// Writes the list of Puppeteer's tests, or a line for each result.
const fs = require('node:fs');
const { stripVTControlCharacters } = require('node:util');

const { LB_SUITES_LIST: list, LB_SUITES_LOG: log } = process.env;

const idOf = (test) => [test.file.replace(/.*\/build\//, '').replace(/js$/, 'ts'), ...test.titlePath()].join(' › ');

function note(test, status, { stack, message } = {}) {
  const error = stripVTControlCharacters(`${message?.slice(0, 1500) ?? ''} ${/spec\.ts:\d+/.exec(stack)?.[0] ?? ''}`);
  fs.appendFileSync(log, `${JSON.stringify({ id: idOf(test), status, duration: test.duration, error })}\n`);
}

module.exports = class Reporter {
  constructor(runner) {
    if (list) {
      const tests = [];
      runner.suite.eachTest((test) =>
        tests.push({ id: idOf(test), file: test.file, title: test.fullTitle(), source: test.body }),
      );
      fs.writeFileSync(list, JSON.stringify(tests));
      return;
    }
    runner.on('pass', (test) => note(test, 'passed'));
    runner.on('pending', (test) => note(test, 'skipped'));
    runner.on('fail', (failed, error) => {
      const test = failed.type === 'hook' ? failed.ctx.currentTest : failed;
      if (test) note(test, 'failed', error);
    });
  }
};

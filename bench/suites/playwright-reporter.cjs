// Writes the list of Playwright's tests, or a line for each result.
const fs = require('node:fs');
const { stripVTControlCharacters } = require('node:util');

const { LB_SUITES_LIST: list, LB_SUITES_LOG: log } = process.env;

const idOf = (test) =>
  test
    .titlePath()
    .slice(2)
    .filter(Boolean)
    .join(' › ')
    .replace(/^(page|library)\//, '');

/** A test's text ends at the first line that closes something at its own depth. */
function sourceOf({ location: { file, line } }) {
  const lines = fs
    .readFileSync(file, 'utf8')
    .split('\n')
    .slice(line - 1);
  const closing = `${/^ */.exec(lines[0])[0]}});`;
  return lines.slice(0, lines.indexOf(closing) + 1).join('\n');
}

module.exports = class Reporter {
  onBegin(_, suite) {
    if (list)
      fs.writeFileSync(
        list,
        JSON.stringify(suite.allTests().map((test) => ({ id: idOf(test), source: sourceOf(test) }))),
      );
  }

  onTestEnd(test, { status, errors, duration }) {
    const outcome =
      status === 'skipped' || test.expectedStatus !== 'passed' ? 'skipped' : status === 'passed' ? status : 'failed';
    const error = errors
      .map(
        ({ message = '', location }) =>
          `${message.replace(/<launching>.*/g, '').slice(0, 1500)} (line ${location?.line})`,
      )
      .join('\n');
    fs.appendFileSync(
      log,
      `${JSON.stringify({ id: idOf(test), status: outcome, duration, error: stripVTControlCharacters(error) })}\n`,
    );
  }

  onError({ message }) {
    console.error(message);
  }
};

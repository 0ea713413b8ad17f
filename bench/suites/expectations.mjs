import fs from 'node:fs';
import path from 'node:path';

const CHROMIUM_FAILS = 'Left out: Chromium fails it too';
const UNKNOWN = 'No cause is known';

/**
 * A suite's expected failures: the names of tests under each cause. A name that ends in `*` covers all that begin so.
 * Tests whose cause begins with "Left out" are neither run nor counted.
 */
export class Expectations {
  constructor(suite) {
    this.file = path.join(import.meta.dirname, 'expected', `${suite}.json`);
    this.causes = JSON.parse(fs.readFileSync(this.file, 'utf8'));
  }

  causeOf(id) {
    const covers = (name) => name === id || (name.endsWith('*') && id.startsWith(name.slice(0, -1)));
    return Object.keys(this.causes).find((cause) => this.causes[cause].some(covers));
  }

  isLeftOut(id) {
    return this.causeOf(id)?.startsWith('Left out') ?? false;
  }

  countsAgainst(id) {
    return this.causeOf(id) !== undefined && !this.isLeftOut(id);
  }

  noteChromiumFails(id) {
    this.add(CHROMIUM_FAILS, id);
  }

  update(failing, passing) {
    for (const { id } of failing) this.add(UNKNOWN, id);
    const kept = Object.entries(this.causes)
      .map(([cause, names]) => [cause, names.filter((name) => !passing.some(({ id }) => id === name)).sort()])
      .filter(([, names]) => names.length > 0);
    fs.writeFileSync(this.file, `${JSON.stringify(Object.fromEntries(kept), null, 2)}\n`);
  }

  add(cause, id) {
    for (const each of Object.keys(this.causes)) this.causes[each] = this.causes[each].filter((name) => name !== id);
    this.causes[cause] = [...(this.causes[cause] ?? []), id];
  }
}

import fs from 'node:fs';
import path from 'node:path';
import { HARNESS, type Result } from './run.js';

/** A test without one must pass whole. */
interface Expectation {
  /** Counted so that subtests cannot vanish unnoticed, as when a file stops earlier than it did. */
  passes: number;
  /** The names of the subtests that fail for each cause; `*` when every one does, for a single cause. */
  failures: Record<string, string[] | '*'>;
}

/** Marks a failure whose cause nobody has written down yet. */
const UNEXPLAINED = 'unexplained: ';
const MAX_MESSAGE_LENGTH = 200;

const reasonFrom = (message: string) => UNEXPLAINED + message.replace(/\s+/g, ' ').slice(0, MAX_MESSAGE_LENGTH);

function reasonsOf({ failures }: Expectation, { failed }: Result): Map<string, string> {
  const listed = Object.entries(failures).flatMap(([reason, names]) =>
    (names === '*' ? [...failed.keys()].filter((name) => name !== HARNESS) : names).map(
      (name) => [name, reason] as const,
    ),
  );
  return new Map(listed);
}

/** A folder with a JSON file for each top folder of WPT, and in it a line for each test that does not pass whole. */
export class Expectations {
  private readonly files = new Map<string, Record<string, Expectation>>();

  constructor(private readonly folder: string) {}

  /** The folders of WPT that these are the results of. */
  folders(): string[] {
    return this.linesOf('folders.txt');
  }

  /** The tests whose result depends on the machine's speed. */
  skipped(): Set<string> {
    return new Set(this.linesOf('skipped.txt'));
  }

  /** How a result differs from what is expected. */
  surprises(test: string, result: Result): string[] {
    const expectation = this.fileOf(test)[test];
    const reasons = expectation ? reasonsOf(expectation, result) : new Map<string, string>();
    const passed = new Set(result.passed);
    const found = [
      ...[...result.failed].filter(([name]) => !reasons.has(name)).map(([name, message]) => `FAIL ${name}: ${message}`),
      ...[...reasons.keys()]
        .filter((name) => !result.failed.has(name))
        .map((name) => `${passed.has(name) || name === HARNESS ? 'UNEXPECTED PASS' : 'MISSING'} ${name}`),
      ...[...reasons].filter(([, reason]) => reason.startsWith(UNEXPLAINED)).map(([name]) => `NO CAUSE for ${name}`),
    ];
    if (found.length > 0 || !expectation || expectation.passes === result.passed.length) return found;
    return [`COUNT ${result.passed.length} subtests pass, and ${expectation.passes} were expected to`];
  }

  /** Causes that are already there are kept. */
  update(test: string, result: Result): void {
    const file = this.fileOf(test);
    const known = file[test] ? reasonsOf(file[test], result) : new Map<string, string>();
    const byReason = new Map<string, string[]>();
    for (const [name, message] of result.failed) {
      const reason = known.get(name) ?? reasonFrom(message);
      byReason
        .set(reason, byReason.get(reason) ?? [])
        .get(reason)
        ?.push(name);
    }
    const isWhole = result.passed.length === 0 && byReason.size === 1 && !result.failed.has(HARNESS);
    const failures = Object.fromEntries(
      [...byReason].map(([reason, names]) => [reason, isWhole ? ('*' as const) : names]),
    );
    if (byReason.size > 0) file[test] = { passes: result.passed.length, failures };
    else delete file[test];
  }

  save(): void {
    fs.mkdirSync(this.folder, { recursive: true });
    for (const [name, file] of this.files) {
      const lines = Object.keys(file)
        .sort()
        .map((test) => `\n${JSON.stringify(test)}: ${JSON.stringify(file[test])}`);
      fs.writeFileSync(name, `{${lines.join(',')}\n}\n`);
    }
  }

  private linesOf(name: string): string[] {
    const file = path.join(this.folder, name);
    const lines = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n') : [];
    return lines.map((line) => line.trim()).filter((line) => line && !line.startsWith('#'));
  }

  private fileOf(test: string): Record<string, Expectation> {
    const name = path.join(this.folder, `${test.split('/')[0]}.json`);
    const file = this.files.get(name) ?? (fs.existsSync(name) ? JSON.parse(fs.readFileSync(name, 'utf8')) : {});
    this.files.set(name, file);
    return file;
  }
}

import { type Database, type Format, guarded, openDatabase, type Statement } from '@lb/store';
import type { Kind } from './job.js';

/**
 * `state` is waiting, taken or done. `turn` counts the URLs of a host, so that hosts alternate. `lost` counts the
 * processes that died while on it. `end` is the output's length after its line. `links` is kept under a limit on depth.
 */
const FORMAT: Format = {
  name: 'crawl',
  mark: 'lbcr',
  upgrades: [
    `CREATE TABLE settings (value TEXT NOT NULL);
     CREATE TABLE hosts (host TEXT PRIMARY KEY, turns INTEGER NOT NULL) WITHOUT ROWID;
     CREATE TABLE urls (
       id INTEGER PRIMARY KEY, kind TEXT NOT NULL, url TEXT NOT NULL, depth INTEGER NOT NULL, turn INTEGER NOT NULL,
       state TEXT NOT NULL DEFAULT 'waiting', due INTEGER NOT NULL DEFAULT 0, tries INTEGER NOT NULL DEFAULT 0,
       lost INTEGER NOT NULL DEFAULT 0, cause TEXT, end INTEGER, links TEXT, UNIQUE (kind, url));
     CREATE INDEX queue ON urls (lost > 0, due, turn) WHERE state = 'waiting';`,
  ],
};

export interface Entry {
  readonly id: number;
  readonly kind: Kind;
  readonly url: string;
  readonly tries: number;
  readonly lost: number;
}

/** Every URL that a crawl has met, and how far it has got with each. One process holds it at a time. */
export class Frontier {
  private readonly database: Database;
  private readonly statements = new Map<string, Statement>();
  /** How many URLs are not done. */
  left = 0;

  constructor(
    private readonly path: string,
    private readonly maxDepth = Number.POSITIVE_INFINITY,
  ) {
    this.database = guarded(path, () => openDatabase(path, FORMAT));
    this.database.pragma('locking_mode = EXCLUSIVE');
  }

  /** All of the work happens, or none. */
  change<T>(work: () => T): T {
    return guarded(this.path, () => this.database.transaction(work).immediate());
  }

  /** Gives the settings that the crawl began with, which are these if it begins now. */
  settle(settings: string): string {
    this.sql('INSERT INTO settings SELECT ? WHERE NOT EXISTS (SELECT 1 FROM settings)').run(settings);
    return this.sql('SELECT value FROM settings').pluck().get() as string;
  }

  /** Takes back what the last run left unfinished or the output has lost, and gives the output's right length. */
  recover(outputSize: number): number {
    this.sql("UPDATE urls SET state = 'waiting', lost = lost + 1 WHERE state = 'taken'").run();
    this.sql("UPDATE urls SET state = 'waiting', tries = 0, lost = 0, cause = NULL, end = NULL WHERE end > ?").run(
      outputSize,
    );
    this.left = this.sql("SELECT count(*) FROM urls WHERE state = 'waiting'").pluck().get() as number;
    return (this.sql('SELECT max(end) FROM urls').pluck().get() as number | null) ?? 0;
  }

  /** The URLs that are done, counted by cause and by whether they have a line. */
  tally(): { cause: string | null; hasLine: number; count: number }[] {
    const query =
      "SELECT cause, end NOT NULL AS hasLine, count(*) AS count FROM urls WHERE state = 'done' GROUP BY 1, 2";
    return this.sql(query).all() as ReturnType<Frontier['tally']>;
  }

  /** Pages finish out of order, so a shorter way to a page may turn up later, and then brings its links nearer too. */
  add(kind: Kind, urls: readonly string[], startDepth: number): void {
    const pending = urls.map((url): [string, number] => [url, startDepth]);
    for (const [url, depth] of pending) {
      if (depth > this.maxDepth) continue;
      const known = this.find(kind, url);
      if (!known) {
        const turn = this.sql(
          'INSERT INTO hosts VALUES (?, 1) ON CONFLICT DO UPDATE SET turns = turns + 1 RETURNING turns',
        )
          .pluck()
          .get(new URL(url).host);
        this.sql('INSERT INTO urls (kind, url, depth, turn) VALUES (?, ?, ?, ?)').run(kind, url, depth, turn);
        this.left++;
      } else if (depth < known.depth) {
        this.sql('UPDATE urls SET depth = ? WHERE id = ?').run(depth, known.id);
        for (const link of JSON.parse(known.links ?? '[]')) pending.push([link, depth + 1]);
      }
    }
  }

  /** Records that a page led to another URL. Gives the entry that its line belongs to, unless that one was known. */
  follow(entry: Entry, url: string): Entry | undefined {
    const isNew = !this.find('page', url);
    this.add('page', [url], this.depthOf(entry));
    this.finish(entry, {});
    return isNew ? this.find('page', url) : undefined;
  }

  /** The next URL that is due, of those that a process has died on or of the others. A retry goes first. */
  take(isSuspect: boolean, now: number): Entry | undefined {
    const next = (due: string) =>
      `SELECT id FROM urls WHERE state = 'waiting' AND (lost > 0) = @isSuspect AND ${due} ORDER BY due, turn LIMIT 1`;
    const query = `UPDATE urls SET state = 'taken' WHERE id = coalesce((${next('due BETWEEN 1 AND @now')}), (${next('due = 0')})) RETURNING *`;
    return this.sql(query).get({ isSuspect: Number(isSuspect), now }) as Entry | undefined;
  }

  putBack({ id, tries, lost }: Entry, due = 0): void {
    this.sql("UPDATE urls SET state = 'waiting', tries = ?, lost = ?, due = ? WHERE id = ?").run(tries, lost, due, id);
  }

  finish(entry: Entry, { cause, end, links = [] }: { cause?: string; end?: number; links?: readonly string[] }): void {
    const kept = Number.isFinite(this.maxDepth) ? JSON.stringify(links) : null;
    this.sql("UPDATE urls SET state = 'done', cause = ?, end = ?, links = ? WHERE id = ?").run(
      cause ?? null,
      end ?? null,
      kept,
      entry.id,
    );
    this.left--;
    this.add('page', links, this.depthOf(entry) + 1);
  }

  close(): void {
    this.database.close();
  }

  private find(kind: Kind, url: string) {
    return this.sql('SELECT * FROM urls WHERE kind = ? AND url = ?').get(kind, url) as
      | (Entry & { depth: number; links: string | null })
      | undefined;
  }

  private depthOf({ id }: Entry): number {
    return this.sql('SELECT depth FROM urls WHERE id = ?').pluck().get(id) as number;
  }

  private sql(source: string): Statement {
    const statement = this.statements.get(source) ?? this.database.prepare(source);
    this.statements.set(source, statement);
    return statement;
  }
}

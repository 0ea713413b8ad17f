import fs from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { StoreError } from './errors.js';

export type Database = Sqlite.Database;
export type Statement = Sqlite.Statement;

/** A kind of SQLite file. */
export interface Format {
  readonly name: string;
  /** Four letters, for the field of SQLite's header that says whose file it is. */
  readonly mark: string;
  /** Step n takes a file from version n to n + 1. */
  readonly upgrades: readonly string[];
}

const MAGIC = 'SQLite format 3\0';
const HEADER_BYTES = 100;

/**
 * Names, keys and values are JSON text, since a page's strings may hold
 * what UTF-8 cannot. Rows are read in the order in which they were first written.
 */
const UPGRADES = [
  `CREATE TABLE cookies (profile TEXT NOT NULL, key TEXT NOT NULL, cookie TEXT NOT NULL, PRIMARY KEY (profile, key));
   CREATE TABLE items (
     profile TEXT NOT NULL, area TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (profile, area, key));
   CREATE TABLE records (
     kind TEXT NOT NULL, id TEXT NOT NULL, version INTEGER NOT NULL, saved INTEGER NOT NULL, about TEXT NOT NULL,
     data BLOB NOT NULL, PRIMARY KEY (kind, id));`,
];

const STORE: Format = { name: 'store', mark: 'lbst', upgrades: UPGRADES };

const idOf = ({ mark }: Format) => Buffer.from(mark).readInt32BE();

let sqlite: typeof Sqlite | undefined;

export function loadSqlite(): typeof Sqlite {
  if (sqlite) return sqlite;
  try {
    const Database: typeof Sqlite = createRequire(import.meta.url)('better-sqlite3');
    // Its addon is loaded only now, and is missing where install scripts did not run.
    new Database(':memory:').close();
    sqlite = Database;
    return sqlite;
  } catch (error) {
    const [reason] = (error as Error).message.split('\n');
    throw new StoreError(
      'STORE_UNAVAILABLE',
      `a store needs the package better-sqlite3, which did not load (${reason.replace(/\.? Tried:$/, '')}); run npm rebuild better-sqlite3, or in lb's checkout npm run setup`,
    );
  }
}

function checkIdentity(path: string, format: Format, applicationId: number, version: number): void {
  const { name, upgrades } = format;
  if (applicationId !== idOf(format)) throw new StoreError('STORE_CORRUPT', `${path} is not an lb ${name}`);
  if (version > upgrades.length) {
    const message = `the ${name} ${path} has version ${version}, and this lb reads up to ${upgrades.length}; upgrade lb`;
    throw new StoreError('STORE_TOO_NEW', message);
  }
}

/** Refuses a file without writing to it. The header comes first, since even a reader leaves files beside a database. */
function inspect(Database: typeof Sqlite, path: string, format: Format): void {
  const header = Buffer.alloc(HEADER_BYTES);
  const descriptor = fs.openSync(path, 'r');
  try {
    if (fs.readSync(descriptor, header) === 0) return;
  } finally {
    fs.closeSync(descriptor);
  }
  // A journal means that the making of the file was cut short, and SQLite will undo it.
  const wasCutShort = fs.existsSync(`${path}-journal`) && header.readInt32BE(68) === idOf(format);
  if (wasCutShort && header.readInt32BE(60) <= format.upgrades.length) return;
  const isSqlite = header.toString('latin1', 0, MAGIC.length) === MAGIC;
  checkIdentity(path, format, isSqlite ? header.readInt32BE(68) : 0, header.readInt32BE(60));
  const reader = new Database(resolve(path), { readonly: true });
  try {
    checkIdentity(path, format, idOf(format), reader.pragma('user_version', { simple: true }) as number);
    const verdict = reader.pragma('quick_check(1)', { simple: true });
    if (verdict !== 'ok') throw new StoreError('STORE_CORRUPT', `the store ${path} is corrupt: ${verdict}`);
  } finally {
    reader.close();
  }
}

function upgrade(database: Sqlite.Database, format: Format): void {
  const version = () => database.pragma('user_version', { simple: true }) as number;
  if (version() === format.upgrades.length) return;
  const steps = database.transaction(() => {
    for (const step of format.upgrades.slice(version())) database.exec(step);
    database.pragma(`application_id = ${idOf(format)}`);
    database.pragma(`user_version = ${format.upgrades.length}`);
  });
  steps.immediate();
}

/** Opens a file that only its owner can read. A corrupt, foreign or newer one is refused and left as it is. */
export function openDatabase(path: string | undefined, format = STORE): Sqlite.Database {
  const Database = loadSqlite();
  if (path !== undefined) {
    fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    if (fs.existsSync(path)) inspect(Database, path, format);
    else fs.closeSync(fs.openSync(path, 'a', 0o600));
    // SQLite gives its side files the mode of this one.
    for (const file of [path, `${path}-wal`, `${path}-shm`]) if (fs.existsSync(file)) fs.chmodSync(file, 0o600);
  }
  const database = new Database(path === undefined ? ':memory:' : resolve(path));
  try {
    upgrade(database, format);
    database.pragma('journal_mode = WAL');
    // A commit then outlives the process at once, and the machine after the next checkpoint.
    database.pragma('synchronous = NORMAL');
    // A cookie that has been deleted should not linger in a free page.
    database.pragma('secure_delete = FAST');
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

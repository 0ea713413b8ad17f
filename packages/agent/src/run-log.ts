import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { LbError } from '@lb/core';
import { toJsonLine } from '@lb/monitor';
import { lbHome } from '@lb/tools';
import { isMessage, type Message } from './messages.js';

const VERSION = 1;
const FILES = ['messages', 'trace', 'llm_context'] as const;

/** A line of `messages.jsonl`. A rewrite replaces all that came before it. */
type Entry =
  | { type: 'run'; version: number; started: string }
  | { type: 'message'; message: Message }
  | { type: 'rewrite'; messages: Message[] };

export interface RunSummary {
  id: string;
  folder: string;
  started: string;
  steps: number;
  /** The user's first message, or why the run cannot be read. */
  task: string;
}

const runsFolder = (): string => path.join(lbHome(), 'runs');

function isWhole(entry: Entry, index: number): boolean {
  if (entry.type === 'run') return typeof entry.started === 'string';
  const messages = entry.type === 'message' ? [entry.message] : entry.type === 'rewrite' && entry.messages;
  return index > 0 && Array.isArray(messages) && messages.every(isMessage);
}

/** A last line without its end was cut short by a kill, and counts as never written. */
function readEntries(folder: string): Entry[] {
  const file = path.join(folder, 'messages.jsonl');
  if (!fs.existsSync(file)) throw new LbError('NO_RUN', `there is no run in ${folder}`);
  const lines = fs.readFileSync(file, 'utf8').split('\n').slice(0, -1);
  return lines.map((line, index) => {
    let entry: Entry | undefined;
    try {
      entry = JSON.parse(line);
    } catch (error) {
      throw new LbError('BAD_RUN', `line ${index + 1} of ${file} is corrupt: ${(error as Error).message}`);
    }
    if (entry?.type === 'run' && entry.version > VERSION)
      throw new LbError(
        'BAD_RUN',
        `${file} has version ${entry.version}, and this lb reads up to ${VERSION}; upgrade lb`,
      );
    if (!entry || !isWhole(entry, index))
      throw new LbError('BAD_RUN', `line ${index + 1} of ${file} is not part of a run`);
    return entry;
  });
}

function dropTornLine(file: string): void {
  const descriptor = fs.openSync(file, 'a+', 0o600);
  try {
    const chunk = Buffer.alloc(65_536);
    let end = fs.fstatSync(descriptor).size;
    while (end > 0) {
      const start = Math.max(0, end - chunk.length);
      const newline = chunk.subarray(0, fs.readSync(descriptor, chunk, 0, end - start, start)).lastIndexOf(0x0a);
      end = start + newline + 1;
      if (newline >= 0) break;
    }
    fs.ftruncateSync(descriptor, end);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** The three files of a run. Lines are only ever appended, each before what it describes has any further effect. */
export class RunLog {
  /** The conversation as it stood when the folder was opened. */
  readonly history: Message[] = [];

  /** Starts a run in a new folder. */
  static start(parent = runsFolder()): RunLog {
    const time = new Date().toISOString().replace(/[-:]|\..*/g, '');
    return new RunLog(path.join(parent, `${time}-${randomBytes(2).toString('hex')}`));
  }

  /** Carries on the run in a folder, or starts one there. */
  constructor(readonly folder: string) {
    const entries = fs.existsSync(this.file('messages')) ? readEntries(folder) : [];
    for (const entry of entries) {
      if (entry.type === 'message') this.history.push(entry.message);
      if (entry.type === 'rewrite') this.history.splice(0, this.history.length, ...entry.messages);
    }
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const name of FILES) {
      dropTornLine(this.file(name));
      if (fs.statSync(this.file(name)).size === 0)
        this.append(name, { type: 'run', version: VERSION, started: new Date().toISOString() });
    }
  }

  append(name: 'messages', entry: Entry): void;
  append(name: (typeof FILES)[number], entry: object): void;
  append(name: (typeof FILES)[number], entry: object): void {
    const file = this.file(name);
    try {
      fs.appendFileSync(file, `${toJsonLine(entry)}\n`);
    } catch (error) {
      // A full disk takes part of a line, to which the next one would be joined.
      if (fs.existsSync(file)) dropTornLine(file);
      throw new LbError('FILE', `cannot write ${file}: ${(error as Error).message}`);
    }
  }

  private file(name: string): string {
    return path.join(this.folder, `${name}.jsonl`);
  }
}

/** The runs in a folder, the latest first. */
export function listRuns(parent = runsFolder()): RunSummary[] {
  const summarize = (id: string): RunSummary => {
    const folder = path.join(parent, id);
    try {
      const [head, ...entries] = readEntries(folder);
      const messages = entries.flatMap((entry) => (entry.type === 'message' ? entry.message : []));
      const steps = messages.filter(({ role }) => role === 'assistant').length;
      return { id, folder, started: head?.type === 'run' ? head.started : '', steps, task: messages[0]?.text ?? '' };
    } catch (error) {
      return { id, folder, started: '', steps: 0, task: (error as Error).message };
    }
  };
  const ids = fs.existsSync(parent)
    ? fs.readdirSync(parent).filter((id) => fs.existsSync(path.join(parent, id, 'messages.jsonl')))
    : [];
  return ids.map(summarize).sort((a, b) => b.started.localeCompare(a.started));
}

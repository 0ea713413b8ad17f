import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

/** A path in a folder that lasts for one test. */
export function scratchFile(name) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'lb-test-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  return path.join(folder, name);
}

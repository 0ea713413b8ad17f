import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Store } from '@lb/store';
import { afterAll, expect, test } from 'vitest';

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'lb-store-'));
afterAll(() => fs.rmSync(folder, { recursive: true }));
const cookie = { name: 'id', value: '1', domain: 'shop.test', hostOnly: true, path: '/', expires: null };

function filled(name) {
  const file = path.join(folder, name);
  const store = new Store(file);
  store.writeProfile('a', [cookie, { ...cookie, name: 'old', expires: 1 }], [['o', 'k\0\ud800', 'v'.repeat(20_000)]]);
  store.putRecord('snapshot', { id: 's1', version: 3, about: { url: 'u' }, data: Uint8Array.of(1, 2) });
  store.close();
  return file;
}

test('profiles and records come back whole, from a file that only its owner can read', () => {
  const file = filled('whole');
  const store = new Store(file);
  expect(store.readProfile('a')).toEqual({
    cookies: [cookie],
    areas: new Map([['o', new Map([['k\0\ud800', 'v'.repeat(20_000)]])]]),
  });
  expect(store.readProfile('b')).toEqual({ cookies: [], areas: new Map() });
  expect(store.listRecords('snapshot')).toMatchObject([{ id: 's1', version: 3, about: { url: 'u' } }]);
  expect([...store.getRecord('snapshot', 's1').data]).toEqual([1, 2]);
  expect([store.deleteRecord('snapshot', 's1'), store.getRecord('snapshot', 's1')]).toEqual([true, undefined]);
  expect(['', '-wal', '-shm'].map((end) => fs.statSync(file + end).mode & 0o777)).toEqual([0o600, 0o600, 0o600]);
  store.close();
});

test.each([
  ['text', () => Buffer.from('my notes'), 'STORE_CORRUPT'],
  ['truncated', (bytes) => bytes.subarray(0, 9000), 'STORE_CORRUPT'],
  ['overwritten', (bytes) => bytes.fill(0xff, 4096, 12_288), 'STORE_CORRUPT'],
  ['foreign', (bytes) => bytes.fill(0, 68, 72), 'STORE_CORRUPT'],
  ['newer', (bytes) => bytes.fill(99, 63, 64), 'STORE_TOO_NEW'],
])('a %s file is refused and left untouched', (name, spoil, code) => {
  const file = filled(name);
  const bytes = spoil(fs.readFileSync(file));
  fs.writeFileSync(file, bytes);
  expect(() => new Store(file)).toThrow(expect.objectContaining({ code, message: expect.stringContaining(file) }));
  expect(fs.readFileSync(file).equals(bytes)).toBe(true);
});

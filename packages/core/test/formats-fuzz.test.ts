import fs from 'node:fs';
import { launch, replay, Snapshot } from '@lb/core';
import { mockTransport } from '@lb/net';
import { afterAll, expect, test } from 'vitest';
import { damage, dice, reshape, scale, timeout } from '../../../test/fuzz.js';
import { scratchFile } from './scratch.js';

const site = 'https://shop.test/';
const sample = (name) => fs.readFileSync(new URL(`samples/${name}`, import.meta.url));
const cookie = { name: 'a', value: 'café', domain: 'shop.test', path: '/', expires: 4e9, sameSite: 'Lax' };
const STATE = {
  cookies: [cookie],
  origins: [{ origin: site.slice(0, -1), localStorage: [{ name: 'k', value: 'é' }] }],
};
const browser = await launch({ workers: 1, transport: mockTransport({ [site]: 'Shop' }) });
afterAll(() => browser.close());

const damagedJson = (value) => (random) =>
  random.below(3)
    ? Buffer.from(JSON.stringify(reshape(value, random)))
    : damage(Buffer.from(JSON.stringify(value)), random);

/** Each file is either read, or refused with one of these codes and left as it was. */
async function fuzz(count, make, codes, read) {
  const [random, folder] = [dice(), scratchFile('file')];
  let refused = 0;
  for (let index = 0; index < count * scale; index++) {
    const [file, bytes] = [`${folder}-${index}`, make(random)];
    fs.writeFileSync(file, bytes);
    await read(file).catch((error) => {
      refused++;
      expect(`${error.code}`, `${index}: ${error.stack}`).toMatch(codes);
      expect(fs.readFileSync(file).equals(bytes), `${index}: ${error.message}`).toBe(true);
    });
  }
  expect(refused).toBeGreaterThan(0);
}

async function visitWith(options) {
  const context = browser.newContext(options);
  try {
    await (await context.newPage()).goto(site);
    return await context.storageState();
  } finally {
    await context.close();
  }
}

test('a damaged recording', { timeout }, async () => {
  const make = (random) => damage(sample('recording-v1.lbr'), random);
  await fuzz(100, make, /^BAD_RECORDING$/, (file) => replay(file, { workers: 1 }));
});

test('a damaged store of snapshots', { timeout }, async () => {
  const make = (random) => damage(sample('snapshot-v1.sqlite'), random);
  await fuzz(100, make, /^(STORE_\w+|BAD_SNAPSHOT|NO_MATCH)$/, async (file) => {
    for (const { id } of await Snapshot.list(file)) (await Snapshot.load(file, id)).accessibilityTree().serialize();
  });
});

test('a damaged profile', { timeout }, async () => {
  const path = scratchFile('profile.sqlite');
  const first = await launch({ workers: 1, persistence: { path }, storageState: STATE });
  await first.newPage();
  await first.close();
  const whole = fs.readFileSync(path);
  // Most of the file is empty, so the damage is aimed at a row or at the schema.
  const make = ({ below, pick }) => {
    const copy = Buffer.from(whole);
    copy[whole.indexOf(pick(['{"name"', '{"name"', 'CREATE TABLE cookies'])) + below(150)] ^= 1 << below(7);
    return copy;
  };
  await fuzz(80, make, /^STORE_\w+$/, (file) => visitWith({ persistence: { path: file } }));
});

test('a damaged storage state', { timeout }, async () => {
  await fuzz(150, damagedJson(STATE), /^BAD_OPTION$/, (storageState) => visitWith({ storageState }));
});

test('a damaged HAR file', { timeout }, async () => {
  const response = { status: 200, headers: [{ name: 'Content-Type', value: 'text/html' }], content: { text: 'Shop' } };
  const har = {
    log: { entries: [{ startedDateTime: '2024-01-01', request: { method: 'GET', url: site }, response }] },
  };
  await fuzz(20, damagedJson(har), /^(BAD_RECORDING|NO_RESPONSE|CONNECTION_FAILED|UNSUPPORTED_TYPE)$/, async (file) => {
    const replaying = await launch({ workers: 1, allowedDomains: ['shop.test'], network: { replay: file } });
    await (await replaying.newPage()).goto(site).finally(() => replaying.close());
  });
});

test('a storage state is read in UTF-16, and never misread', async () => {
  const file = scratchFile('state.json');
  const read = (state, encoding, mark = '') => {
    fs.writeFileSync(file, mark + JSON.stringify(state), encoding);
    return visitWith({ storageState: file });
  };
  expect(await read(STATE, 'utf16le', '\ufeff')).toMatchObject(STATE);
  await expect(read(STATE, 'latin1')).rejects.toThrow('line 1 is not valid UTF-8');
  expect((await read({ cookies: [{ ...cookie, expires: null }] })).cookies).toMatchObject([{ expires: -1 }]);
  await expect(read({ cookies: [{ ...cookie, expires: 'n/a' }] })).rejects.toThrow('needs an expiry that is a number');
});

import fs from 'node:fs';
import path from 'node:path';
import { listRuns, loadSkills, RunLog } from '@lb/agent';
import { expect, test } from 'vitest';
import { damage, dice, reshape, scale, timeout } from '../../../test/fuzz.js';
import { scratchFolder } from '../../core/test/scratch.js';

const MESSAGES = [
  { role: 'user', text: 'Buy a lamp' },
  { role: 'assistant', text: '', calls: [{ id: '1', name: 'click', input: { target: 'e1' } }] },
  { role: 'tool', id: '1', name: 'click', text: 'a\u2028b\u0085c\x9b2J' },
];

test("a page's text stays on its line of a run", () => {
  const log = new RunLog(scratchFolder());
  for (const message of MESSAGES) log.append('messages', { type: 'message', message });
  expect(fs.readFileSync(path.join(log.folder, 'messages.jsonl'), 'utf8')).toMatch(/^([ -~]+\n){4}$/);
  expect(new RunLog(log.folder).history).toEqual(MESSAGES);
});

test('a damaged run opens with whole messages, or is refused and left as it was', { timeout }, () => {
  const [random, parent] = [dice(), scratchFolder()];
  const { folder } = RunLog.start(parent);
  const file = path.join(folder, 'messages.jsonl');
  const entries = [
    { type: 'run', version: 1, started: '2024' },
    { type: 'rewrite', messages: MESSAGES },
    ...MESSAGES.map((message) => ({ type: 'message', message })),
  ];
  const write = (lines) => Buffer.from(lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  for (let count = 0; count < 300 * scale; count++) {
    const bytes = count % 2 ? write(reshape(entries, random)) : damage(write(entries), random);
    fs.writeFileSync(file, bytes);
    expect(listRuns(parent)).toMatchObject([{ started: expect.any(String), task: expect.any(String) }]);
    let history = [];
    try {
      ({ history } = new RunLog(folder));
    } catch (error) {
      expect([error.code, fs.readFileSync(file).equals(bytes)]).toEqual(['BAD_RUN', true]);
    }
    for (const message of history)
      expect(message).toMatchObject({ role: expect.any(String), text: expect.any(String) });
  }
});

const SKILL = '---\nname: order\ndescription: A café\n---\nPay.';

test.each([
  ['old line ends', SKILL.replaceAll('\n', '\r')],
  ['spaces at the ends of lines', SKILL.replaceAll('\n', ' \n')],
  ['a blank first line', `\n${SKILL}`],
  ['UTF-16', Buffer.from(`\ufeff${SKILL}`, 'utf16le')],
])('a skill is read with %s', async (_, bytes) => {
  const folder = scratchFolder();
  fs.writeFileSync(path.join(folder, 'SKILL.md'), bytes);
  expect(await loadSkills([folder])).toEqual([{ name: 'order', description: 'A café', instructions: 'Pay.' }]);
});

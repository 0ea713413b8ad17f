import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { damage, dice, scale, timeout } from '../../../test/fuzz.js';
import { connect } from './client.js';
import { startLb, startSite } from './site.js';

const site = await startSite();
const NUMBERS = [0, 1, 1, 2, 3, 4, 5, 8, 13, -1, 100, 2 ** 31, 2 ** 53 - 1, -(2 ** 40)];
const STRINGS = ['', 'a', '1', '*', 'body', 'document', '__proto__', '\0\ud800', '<p>', '(', 'function () {}', site];
const ANYTHING = [null, true, 0.5, 'a', [], [null], {}, { length: 1e9 }];
/** These would end the run, or point the browser at other places than the test's own. */
const LEFT_OUT = /^(Browser\.(close|crash.*)|Page\.crash|.*\.setDownloadBehavior|proxyServer)$/;

test('any message gets exactly one reply, and the server lives', { timeout }, async () => {
  const crashes = [];
  const server = await startLb({ log: (level, ...entry) => level === 'error' && crashes.push(entry) });
  onTestFinished(() => server.close());
  const { domains } = await (await fetch(`${server.url}/json/protocol`)).json();
  let commands = domains
    .flatMap(({ domain, commands }) => commands.map((each) => ({ ...each, domain, method: `${domain}.${each.name}` })))
    .filter(({ method }) => !LEFT_OUT.test(method));

  for (let round = 0; round < 8 * scale; round++) {
    const random = dice(round);
    const { below, pick } = random;
    const { socket, send, openPage } = await connect(server, `${site}/frames`);
    const page = await openPage();
    /** The ids and handles that the server has given out, by the name of their field. */
    const known = new Map();
    const replies = [];
    socket.on('message', (text) => {
      const message = JSON.parse(text, (key, value) => {
        if (/Id$|^(stream|identifier)$/.test(key)) known.set(key, [...(known.get(key) ?? []).slice(-9), value]);
        return value;
      });
      if (!message.method) replies.push(message.id);
    });
    function valueFor(shape, domain, depth) {
      if (depth > 5 || below(40) === 0) return pick(ANYTHING);
      if (known.has(shape.name) && below(5)) return pick(known.get(shape.name));
      if (shape.$ref) {
        const [id, home = domain] = shape.$ref.split('.').reverse();
        const type = domains.find((each) => each.domain === home).types.find((each) => each.id === id);
        return valueFor(type, home, depth);
      }
      if (shape.enum && below(10)) return pick(shape.enum);
      if (shape.items) return Array.from({ length: below(3) }, () => valueFor(shape.items, domain, depth + 1));
      if (!shape.properties)
        return pick(
          { string: STRINGS, integer: NUMBERS, number: NUMBERS, boolean: [true, false] }[shape.type] ?? ANYTHING,
        );
      const members = shape.properties.filter(({ name, optional }) => !LEFT_OUT.test(name) && (!optional || below(2)));
      return Object.fromEntries(members.map((member) => [member.name, valueFor(member, domain, depth + 1)]));
    }

    for (const domain of ['Page', 'Runtime', 'Network']) await page(`${domain}.enable`);
    await page('DOM.getDocument', { depth: -1 });
    await page('Runtime.evaluate', { expression: 'document' });
    const waiting = new Set();
    const missing = new Set();
    for (let count = 0; count < (round === 0 ? commands.length : 300); count++) {
      const { domain, method, parameters = [] } = round === 0 ? commands[count] : pick(commands);
      const params = valueFor({ properties: parameters }, domain, 0);
      const call = `${method} ${JSON.stringify(params)}`;
      // The page under test stays open until the round ends.
      if (/^(Page\.close|Target\.(closeTarget|detachFromTarget))$/.test(method) && count < 280) continue;
      waiting.add(call);
      const to = round > 0 && below(10) === 0 ? send : page;
      const reply = to(method, params).then(({ error }) => {
        if (error?.code === -32601 && to === page) missing.add(method);
        if (/is not a function|Cannot read properties/.test(error?.message)) crashes.push([call, error.message]);
        waiting.delete(call);
      });
      // A command may rightly wait, as a navigation does that has been intercepted.
      await Promise.race([reply, sleep(30)]);
    }
    commands = commands.filter(({ method }) => !missing.has(method));
    const { targetInfos } = (await send('Target.getTargets')).result;
    for (const { targetId, type } of targetInfos) if (type === 'page') await send('Target.closeTarget', { targetId });
    await expect.poll(() => [...waiting], { timeout: 15_000 }).toEqual([]);
    expect(new Set(replies).size).toBe(replies.length);

    const before = replies.length;
    for (let count = 0; count < 50; count++)
      socket.send(damage(Buffer.from('{"id":-1000,"method":"Browser.getVersion","params":{}}'), random));
    await expect.poll(() => replies.length, { timeout: 15_000 }).toBe(before + 50);
    socket.terminate();
  }
  const page = await (await connect(server, site)).openPage();
  expect((await page('Runtime.evaluate', { expression: '6 * 7' })).result.result.value).toBe(42);
  expect(crashes).toEqual([]);
});

test("the names of an object's built-in members mean nothing", async () => {
  const server = await startLb();
  onTestFinished(() => server.close());
  const page = await (await connect(server, 'about:blank')).openPage();
  await page('Runtime.evaluate', { expression: 'document.body.innerHTML = "<constructor>Lamp</constructor>"' });
  const { nodes } = (await page('Accessibility.getFullAXTree')).result;
  expect(nodes.map(({ name }) => name?.value)).toContain('Lamp');
  const { error } = await page('Input.dispatchMouseEvent', { type: 'constructor', x: 0, y: 0 });
  expect(error.message).toBe("Unexpected event type 'constructor'");
});

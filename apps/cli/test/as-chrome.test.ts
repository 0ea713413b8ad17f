import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { chromium } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { afterAll, afterEach, expect, test } from 'vitest';
import { bin, run } from './run.js';

const executablePath = (await run(['path'])).out.trim();
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'lb-as-chrome-'));
afterAll(() => fs.rmSync(scratch, { recursive: true }));

const server = createServer(({ url, headers }, response) => {
  const cookies = url === '/login' ? ['lasting=1; Max-Age=999', 'session=1'] : [];
  response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': cookies });
  response.end(`<p>${url} ${headers['accept-language']} ${headers.cookie}</p>`);
}).unref();
await once(server.listen(0, '127.0.0.1'), 'listening');
const { port } = server.address();
const site = `http://127.0.0.1:${port}`;

afterEach(async () => {
  const left = () => execFileSync('ps', ['-eww', '-o', 'args']).toString().split('\n');
  await expect.poll(() => left().filter((line) => line.includes(executablePath))).toEqual([]);
});

test('Playwright launches lb, and a profile outlasts it', async () => {
  const profile = path.join(scratch, 'playwright');
  const first = await chromium.launchPersistentContext(profile, { executablePath });
  await first.pages()[0].goto(`${site}/login`);
  await first.pages()[0].evaluate('localStorage.cart = "lamp"');
  await first.close();
  const second = await chromium.launchPersistentContext(profile, { executablePath });
  const [page] = second.pages();
  await page.goto(site);
  expect(await page.textContent('p')).toMatch(/ lasting=1$/);
  expect(await page.evaluate('localStorage.cart')).toBe('lamp');
  await second.close();
});

test('Puppeteer launches lb with a language, a window, a host rule and a proxy', async () => {
  const browser = await puppeteer.launch({
    executablePath,
    defaultViewport: null,
    args: [
      ...['--lang=de-DE', '--window-size=900,700', '--host-resolver-rules=MAP *.shop.test 127.0.0.1'],
      ...[`--proxy-server=127.0.0.1:${port}`, '--proxy-bypass-list=*.shop.test'],
    ],
  });
  const [page] = await browser.pages();
  const read = async (url) => (await page.goto(url)).text();
  expect(await read(`http://www.shop.test:${port}/direct`)).toBe('<p>/direct de-DE,de;q=0.9 undefined</p>');
  expect(await read('http://other.test/far')).toMatch('<p>http://other.test/far ');
  expect(await read(`${site}/near`)).toMatch('<p>/near ');
  expect(await page.evaluate('[innerWidth, innerHeight, navigator.language]')).toEqual([900, 700, 'de-DE']);
  await browser.close();
});

test('a project of @playwright/test gets its trace and its screenshot of a failure', () => {
  const { stdout } = spawnSync(
    'node',
    [path.join(import.meta.dirname, '../node_modules/@playwright/test/cli.js'), 'test'],
    {
      cwd: path.join(import.meta.dirname, 'fixtures/project'),
      env: { PATH: process.env.PATH, LB_PATH: executablePath, OUTPUT: path.join(scratch, 'output') },
    },
  );
  const [added, missed] = JSON.parse(stdout).suites[0].specs.map(({ tests }) => tests[0].results[0]);
  expect([added.status, missed.status]).toEqual(['passed', 'failed']);
  const start = (name) => fs.readFileSync(missed.attachments.find((each) => each.name === name).path, 'latin1');
  expect([start('screenshot').slice(1, 4), start('trace').slice(0, 2)]).toEqual(['PNG', 'PK']);
});

test('lb tells its port, names what it cannot honour, keeps its profile to itself, and ends with its pipe', async () => {
  const profile = path.join(scratch, 'raw');
  const args = ['--headless', '--remote-debugging-port=0', `--user-data-dir=${profile}`, '--disable-gpu'];
  const child = spawn(bin, [...args, '--remote-debugging-pipe', '--load-extension=x'], {
    stdio: Array(5).fill('pipe'),
  });
  const told = text(child.stderr);
  child.stdio[3].write('{"id":1,"method":"Browser.getVersion"}\0');
  expect(String((await once(child.stdio[4], 'data'))[0])).toMatch(/^{"id":1,.*Chrome.*}\0$/);
  const second = await run(args);
  expect([second.code, second.err]).toEqual([1, expect.stringContaining('Failed to create a ProcessSingleton')]);
  child.stdio[3].end();
  expect(await once(child, 'exit')).toEqual([0, null]);
  const address = fs.readFileSync(path.join(profile, 'DevToolsActivePort'), 'utf8').replace('\n', '');
  expect(await told).toBe(
    `lb: cannot honour --load-extension: lb runs no extensions\nDevTools listening on ws://127.0.0.1:${address}\n`,
  );
});

test('under its path lb gives its version as Chrome does', () => {
  expect(execFileSync(executablePath, ['--version']).toString()).toMatch(/^Chromium \d+(\.\d+){3} \(lb /);
});

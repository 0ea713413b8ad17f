// Crawls a faulty local site of 10,000 pages twice, with processes killed on the way, and checks the output.
// Usage: node bench/crawl.mjs [PAGES]
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { faultySite, shortfall, startLb, startRedis, untilLines } from '../packages/crawl/test/rig.mjs';

const size = Number(process.argv[2] ?? 10_000);
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'lb-crawl-'));

async function measure(name, work) {
  const [site, out, started] = [await faultySite(size, 100), path.join(folder, `${name}.jsonl`), performance.now()];
  const { code } = await work(['crawl', `${site.origin}/p/0`, '--out', out, '--timeout', '3'], out);
  site.close();
  const { missing, extra } = shortfall(out, size);
  const [seconds, bytes] = [(performance.now() - started) / 1000, fs.statSync(`${out}.sqlite`).size / size];
  console.log(
    `${name}: ${seconds.toFixed(0)} s, ${missing} missing, ${extra} extra, ${bytes.toFixed(0)} bytes of frontier a URL`,
  );
  if (code !== 0 || missing !== 0 || extra !== 0) process.exitCode = 1;
}

await measure('embedded', async (args, out) => {
  const first = startLb(args);
  await untilLines(out, size / 3);
  await first.kill();
  return startLb(args).ended;
});

await measure('redis', async (args, out) => {
  let redis = await startRedis();
  const workers = [1, 2, 3].map(() => startLb(['worker', '--redis', redis.url, '--workers', '1']));
  const { ended } = startLb([...args, '--redis', redis.url, '--concurrency', '0']);
  await untilLines(out, size / 3);
  await workers[0].kill();
  await untilLines(out, (2 * size) / 3);
  await redis.kill();
  redis = await startRedis(redis.port);
  await ended;
  await Promise.all([...workers, redis].map(({ kill }) => kill()));
  return ended;
});
fs.rmSync(folder, { recursive: true });

import { once } from 'node:events';
import http from 'node:http';

export async function serve(handler) {
  const server = http.createServer(handler);
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

/** Runs `measure` after a warm-up, and gives the median of each figure that it returns. */
export async function medians(warmUps, runs, measure) {
  const samples = [];
  for (let run = 0; run < warmUps + runs; run++) samples.push(await measure(run));
  const median = (name) =>
    samples
      .slice(warmUps)
      .map((sample) => sample[name])
      .sort((a, b) => a - b)[runs >> 1];
  return Object.fromEntries(Object.keys(samples[0]).map((name) => [name, Math.round(median(name) * 10) / 10]));
}

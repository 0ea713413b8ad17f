import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { inPage, open } from './site.js';

test('FileReader reads in each form, and an abort cancels the load', async () => {
  const run = async () => {
    const read = (method, after) =>
      new Promise((done) => {
        const [reader, seen] = [new FileReader(), []];
        for (const type of ['loadstart', 'progress', 'load', 'abort']) reader[`on${type}`] = () => seen.push(type);
        reader.onloadend = () => setTimeout(() => done([seen.join(), reader.result]));
        reader[method](new Blob(['é'], { type: 'text/plain' }));
        after?.(reader);
      });
    return [
      await read('readAsText'),
      (await read('readAsDataURL'))[1],
      await read('readAsText', (reader) => reader.abort()),
    ];
  };
  expect(await inPage(run)).toEqual([['loadstart,progress,load', 'é'], 'data:text/plain;base64,w6k=', ['abort', null]]);
});

test('a compressed stream can be sent as a beacon, and expanded again', async () => {
  const bodies = [];
  const { page } = await open({
    '/log': async (request, response) => {
      bodies.push(gunzipSync(Buffer.concat(await request.toArray())).toString());
      response.end();
    },
  });
  const run = async () => {
    const through = (blob, stream) => new Response(blob.stream().pipeThrough(stream));
    const packed = await through(new Blob(['hello']), new CompressionStream('gzip')).blob();
    const expand = (blob) =>
      through(blob, new DecompressionStream('gzip'))
        .text()
        .catch((error) => error.name);
    return [navigator.sendBeacon('/log', packed), await expand(packed), await expand(new Blob(['not gzip']))];
  };
  expect([await page.evaluate(run), bodies]).toEqual([[true, 'hello', 'TypeError'], ['hello']]);
});

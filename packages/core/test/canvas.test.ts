import { launch } from '@lb/core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { plainPng, readPng } from './png.js';
import { serve } from './server.js';

const browser = await launch({ workers: 1, allowedDomains: ['127.0.0.1'], viewport: { width: 40, height: 40 } });
afterAll(() => browser.close());

const png = (headers) => (_request, response) => response.writeHead(200, headers).end(plainPng(8, 8, [0, 0, 255]));

async function open(files = {}) {
  const { origin } = await serve({
    '/': `<!doctype html><body style="margin: 0"><canvas width=40 height=40></canvas><script>
      const canvas = document.querySelector('canvas'), pen = canvas.getContext('2d');
      const at = (x, y, from = pen) => from.getImageData(x, y, 1, 1).data.join();
      const load = async (src, crossOrigin = null) => {
        const image = Object.assign(new Image(), { crossOrigin, src });
        await image.decode();
        return image;
      };
    </script>`,
    ...files,
  });
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(origin);
  return page;
}

test('what is drawn can be read, pictured and forked, and a new size clears it', async () => {
  const page = await open();
  expect(
    await page.evaluate(() => {
      const gradient = pen.createLinearGradient(0, 0, 40, 0);
      pen.fillStyle = gradient;
      gradient.addColorStop(0, 'lime');
      pen.fillRect(0, 0, 40, 10);
      pen.save();
      pen.translate(20, 30);
      pen.arc(0, 0, 8, 0, 7);
      pen.fillStyle = 'rgb(255 0 0 / 50%)';
      pen.fill();
      pen.restore();
      pen.clearRect(0, 0, 5, 5);
      return [at(2, 2), at(9, 2), at(20, 30), at(12, 22), pen.fillStyle === gradient, pen.isPointInPath(20, 30)];
    }),
  ).toEqual(['0,0,0,0', '0,255,0,255', '255,0,0,128', '0,0,0,0', true, true]);
  const fork = await page.fork();
  onTestFinished(() => fork.close());
  expect(await page.evaluate('canvas.width = 40; [at(9, 2), pen.fillStyle]')).toEqual(['0,0,0,0', '#000000']);
  const picture = readPng(await fork.screenshot());
  expect([picture.at(2, 2), picture.at(9, 2), picture.at(20, 30)].map(String)).toEqual([
    '255,255,255',
    '0,255,0',
    '255,127,127',
  ]);
});

test('a file that a user chose is resized and encoded, after its URL has been revoked', async () => {
  const page = await open({ '/blue.png': png({}) });
  const [url, types] = await page.evaluate(async () => {
    const address = URL.createObjectURL(await (await fetch('blue.png')).blob());
    const image = await load(address);
    URL.revokeObjectURL(address);
    pen.drawImage(image, 0, 0, 40, 40);
    const blobs = ['image/jpeg', 'image/webp', 'image/gif'].map(
      (type) => new Promise((done) => canvas.toBlob(done, type)),
    );
    const decoded = async (blob) => `${blob.type} ${(await createImageBitmap(blob, { resizeWidth: 4 })).height}`;
    return [canvas.toDataURL(), await Promise.all((await Promise.all(blobs)).map(decoded))];
  });
  expect(readPng(Buffer.from(url.split(',')[1], 'base64')).at(39, 39)).toEqual([0, 0, 255]);
  expect(types).toEqual(['image/jpeg 4', 'image/webp 4', 'image/png 4']);
});

test('an image of another origin is shown but not read, however it gets there, unless CORS allows it', async () => {
  const other = await serve({ '/shut.png': png({}), '/open.png': png({ 'access-control-allow-origin': '*' }) });
  const page = await open({
    '/moved.png': (_request, response) => response.writeHead(302, { location: `${other.origin}/shut.png` }).end(),
  });
  const reads = await page.evaluate(async (origin) => {
    const read = (draw) => {
      const own = new OffscreenCanvas(4, 4).getContext('2d');
      draw(own);
      try {
        return at(0, 0, own);
      } catch ({ name }) {
        return name;
      }
    };
    const shut = await load(`${origin}/shut.png`);
    const inPage = document.body.appendChild(Object.assign(new Image(), { src: 'moved.png?again' }));
    await inPage.decode();
    pen.drawImage(shut, 0, 0);
    const images = [shut, await load('moved.png'), inPage, canvas, await createImageBitmap(shut)];
    images.push(await load(`${origin}/open.png`, 'anonymous'));
    return [
      read((own) => Object.assign(own, { fillStyle: own.createPattern(shut, '') })),
      ...images.map((image) => read((own) => own.drawImage(image, 0, 0))),
    ];
  }, other.origin);
  expect(reads).toEqual([...Array(6).fill('SecurityError'), '0,0,255,255']);
  expect(readPng(await page.screenshot()).at(4, 4)).toEqual([0, 0, 255]);
});

test('a worker draws on a canvas that it is handed', async () => {
  const page = await open({
    '/draw.js': (_request, response) =>
      response.setHeader('content-type', 'text/javascript').end(`onmessage = ({ data }) => {
        data.getContext('2d').fillRect(0, 0, 9, 9);
        postMessage(data.getContext('2d').getImageData(0, 0, 1, 1));
      }`),
  });
  const pixel = await page.evaluate(() => {
    const offscreen = document.body.insertBefore(document.createElement('canvas'), canvas).transferControlToOffscreen();
    const worker = new Worker('draw.js');
    worker.postMessage(offscreen, [offscreen]);
    return new Promise((resolve) => worker.addEventListener('message', ({ data }) => resolve(data.data.join())));
  });
  expect([pixel, readPng(await page.screenshot()).at(4, 4)]).toEqual(['0,0,0,255', [0, 0, 0]]);
});

test('text is measured and drawn', async () => {
  const page = await open();
  const results = await page.evaluate(() => {
    Object.assign(pen, { font: 'bold 2em monospace', textBaseline: 'top' });
    pen.fillText('█', 0, 0);
    const { width, actualBoundingBoxAscent } = pen.measureText('.  .');
    return [pen.font, Math.round(width), actualBoundingBoxAscent < -10, at(5, 10), at(25, 10)];
  });
  expect(results).toEqual(['bold 32px monospace', 77, true, '0,0,0,255', '0,0,0,0']);
});

test('a canvas may draw itself again and again, and one that is too large to read says so', async () => {
  const page = await open();
  const trail = await page.evaluate(() => {
    pen.fillRect(0, 0, 1, 1);
    for (let i = 0; i < 300; i++) pen.drawImage(canvas, 1, 0);
    return at(39, 0);
  });
  expect(trail).toBe('0,0,0,255');
  await expect(page.evaluate('canvas.width = canvas.height = 9000; at(0, 0)')).rejects.toThrow('50 million pixels');
});

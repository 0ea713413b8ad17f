import fs from 'node:fs';

/** Reads the URLs in the file that the first argument names, and prints a line for each as `lb --batch` does. */
export async function runBatch(readers) {
  const urls = fs.readFileSync(process.argv[2], 'utf8').trim().split('\n').values();
  await Promise.all(
    readers.map(async (read) => {
      for (const url of urls) console.log(JSON.stringify({ url, output: await read(url) }));
    }),
  );
}

/** As many pages at once as lb has by default. */
export const eightOf = (make) => Promise.all(Array.from({ length: 8 }, make));

import { crc32 } from 'node:zlib';

/**
 * What compiled code is kept under. A name and a length are not enough: Playwright's injected script, for one, differs from
 * document to document by a digit. Two texts may still share a key, so compare the text before the code is used.
 */
export const keyOfCode = (name: string, source: string): string => `${source.length} ${crc32(source)} ${name}`;

import { readdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import type { InputFile } from '@lb/web';
import { faultOf, LbError } from '../model/errors.js';

/** A path, or a file made in memory. */
export type Upload = string | { name: string; type?: string; content: string | Uint8Array };

const MAX_UPLOAD_BYTES = 64 * 2 ** 20;

async function typeOf(name: string): Promise<string> {
  const { default: mime } = await import('mime/lite');
  return mime.getType(name) ?? '';
}

/** A folder gives all the files in it. */
export async function readUploads(uploads: readonly Upload[]): Promise<InputFile[]> {
  const read = async (upload: Upload) => {
    const isFolder = typeof upload === 'string' && (await stat(upload).catch(() => undefined))?.isDirectory();
    return isFolder ? readFolder(path.resolve(upload)) : readUpload(upload);
  };
  return (await Promise.all(uploads.map(read))).flat();
}

/** Links are left out, since they may lead anywhere. */
async function readFolder(folder: string): Promise<InputFile[]> {
  const files: InputFile[] = [];
  let size = 0;
  const visit = async (inside: string): Promise<void> => {
    for (const entry of await readdir(inside, { withFileTypes: true })) {
      const file = path.join(inside, entry.name);
      if (entry.isDirectory()) await visit(file);
      if (!entry.isFile()) continue;
      const read = await readUpload(file);
      files.push({ ...read, path: path.relative(path.dirname(folder), file).split(path.sep).join('/') });
      size += read.bytes.length;
      if (size > MAX_UPLOAD_BYTES)
        throw new LbError('FILE', `cannot upload ${folder}: it is over ${MAX_UPLOAD_BYTES / 2 ** 20} MB`);
    }
  };
  await visit(folder);
  return files;
}

async function readUpload(upload: Upload): Promise<InputFile> {
  if (typeof upload !== 'string') {
    const { name, type = await typeOf(name), content } = upload;
    return { name, type, bytes: new Uint8Array(Buffer.from(content)) };
  }
  try {
    const about = await stat(upload);
    if (!about.isFile()) throw new Error('it is not a file');
    if (about.size > MAX_UPLOAD_BYTES) throw new Error(`it is over ${MAX_UPLOAD_BYTES / 2 ** 20} MB`);
    const bytes = new Uint8Array(await readFile(upload));
    return { name: path.basename(upload), type: await typeOf(upload), bytes, lastModified: Math.floor(about.mtimeMs) };
  } catch (error) {
    throw new LbError('FILE', `cannot upload ${upload}: ${faultOf(error).message}`);
  }
}

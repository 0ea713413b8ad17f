import { randomBytes } from 'node:crypto';

/** An id in Chrome's form. */
export const randomId = (): string => randomBytes(16).toString('hex').toUpperCase();

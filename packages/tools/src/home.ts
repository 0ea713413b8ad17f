import os from 'node:os';
import path from 'node:path';

/** Where lb keeps runs, skills, caches and the sockets of its sessions. */
export const lbHome = (): string => path.resolve(process.env.LB_HOME || path.join(os.homedir(), '.lb'));

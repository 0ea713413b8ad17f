import { readFileSync } from 'node:fs';
import type { GuestSource } from '@lb/js';
import { GUEST_FILE } from '../../bridge/names.js';
import { operateAtSetUp } from './set-up.js';

export const guestSource: GuestSource = {
  name: GUEST_FILE,
  read: () => readFileSync(new URL('./guest.js', import.meta.url), 'latin1'),
  operate: (index, args) => operateAtSetUp(index, args),
};

import { fail, number, op } from '../bridge/op.js';

const MAX_RANDOM_BYTES = 65_536;

export const randomOps = {
  randomBytes: op([number], ({ tab }, count): Uint8Array => {
    if (count > MAX_RANDOM_BYTES) fail('QuotaExceededError', `At most ${MAX_RANDOM_BYTES} bytes can be asked for.`);
    return tab.random.bytes(count);
  }),
  randomUuid: op([], ({ tab }) => tab.random.uuid()),
};

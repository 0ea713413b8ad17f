import { createRequire } from 'node:module';
import { LbError } from '@lb/core';
import type { Log } from '@lb/monitor';
import type * as BullMq from 'bullmq';
import type { Redis } from 'ioredis';
import type { Gate } from '../reading/gate.js';

const requireLazily = createRequire(import.meta.url);

export const QUEUE = { name: 'pages', prefix: 'lb' };
/** A run's plan, and the list to which workers add its outcomes. Both lapse soon after the run has ended. */
export const planKey = (id: string): string => `lb:crawl:${id}:plan`;
export const outcomesKey = (id: string): string => `lb:crawl:${id}:outcomes`;
export const RUN_LIFE_S = 60;

export interface Ticket {
  readonly run: string;
  readonly kind: string;
  readonly url: string;
}

export const bullMq = (): typeof BullMq => requireLazily('bullmq');

/** Fails if the server cannot be reached now. Later, commands wait for it to come back. */
export async function connect(url: string, log: Log | undefined): Promise<Redis> {
  const address = URL.parse(url);
  if (!address || !/^rediss?:$/.test(address.protocol))
    throw new LbError('BAD_OPTION', 'the address of Redis must start with redis:// or rediss://');
  const Client: typeof Redis = requireLazily('ioredis');
  const redis = new Client(url, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: (tries) => Math.min(100 * tries, 2000),
  });
  let [reason, isUp] = ['', false];
  redis.on('error', ({ message }) => {
    if (isUp) log?.('warn', 'redis_lost', { reason: message });
    [reason, isUp] = [message, false];
  });
  redis.on('ready', () => {
    if (reason) log?.('info', 'redis_back');
    [reason, isUp] = ['', true];
  });
  try {
    await redis.connect();
    return redis;
  } catch (error) {
    redis.disconnect();
    throw new LbError('REDIS', `cannot reach Redis at ${address.host}: ${reason || (error as Error).message}`);
  }
}

/** A host's gate is shut for as long as its key lives, so Redis's clock is the only one that counts. */
export function sharedGate(redis: Redis): Gate {
  const shut = (host: string, ms: number, isHold: boolean) =>
    redis.eval(
      `local left = redis.call('pttl', KEYS[1])
       if left > 0 and ARGV[2] == 'false' then return left end
       if tonumber(ARGV[1]) > math.max(left, 0) then redis.call('set', KEYS[1], 1, 'px', ARGV[1]) end
       return 0`,
      1,
      `lb:host:${host}`,
      Math.ceil(ms),
      String(isHold),
    ) as Promise<number>;
  return { pass: (host, ms) => shut(host, ms, false), hold: async (host, ms) => void (await shut(host, ms, true)) };
}

import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { faultOf } from './errors.js';
import { loadPlugin, type Plugin } from './plugin.js';
import type { FromWorker, ToWorker, WorkerData } from './protocol.js';
import { applyStorageChange } from './storage.js';
import { type ContextReplica, createReplica } from './worker/embedder.js';
import { PageHost } from './worker/page-host.js';

const port = parentPort as MessagePort;
const contexts = new Map<number, ContextReplica>();
const pages = new Map<number, PageHost>();

async function answer({ page, command, args }: ToWorker & { kind: 'call' }): Promise<void> {
  const host = pages.get(page) as PageHost;
  const reply = (outcome: object) => {
    port.postMessage({ kind: 'result', page, state: host.state(), ...outcome } satisfies FromWorker);
  };
  try {
    reply({ value: await Reflect.apply(host[command], host, args) });
  } catch (error) {
    reply({ fault: faultOf(error) });
  }
}

function handle(message: ToWorker, plugins: readonly Plugin[]): void {
  switch (message.kind) {
    case 'context':
      contexts.set(message.context, createReplica(message.context, message.cookies, message.storage));
      break;
    case 'closeContext':
      contexts.delete(message.context);
      break;
    case 'cookie':
      contexts.get(message.context)?.cookies.receive(message.cookie, message.isEcho);
      break;
    case 'storage':
      applyStorageChange(contexts.get(message.context)?.storage ?? new Map(), message.change);
      break;
    case 'open': {
      const context = contexts.get(message.context) as ContextReplica;
      pages.set(message.page, new PageHost(message.page, context, message.settings, plugins));
      break;
    }
    case 'close':
      pages.get(message.page)?.close();
      pages.delete(message.page);
      break;
    case 'call':
      void answer(message);
      break;
    case 'network':
      pages.get(message.page)?.receive(message.event);
  }
}

// The port keeps messages until it has a listener.
void Promise.all((workerData as WorkerData).plugins.map(loadPlugin)).then((plugins) => {
  port.on('message', (message: ToWorker) => handle(message, plugins));
});

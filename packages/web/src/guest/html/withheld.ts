// Sites take these as the sign of a feature, so a scope that may not use one does not have it.
import { host } from '../host.js';
import type { GlobalScope } from './global-scope.js';

const CLIENT_HINTS = 'NavigatorUAData Navigator.userAgentData WorkerNavigator.userAgentData';
const SECURE_WORKER_APIS = `Lock LockManager Navigator.locks WorkerNavigator.locks cookieStore CookieStore CookieChangeEvent
  StorageManager.getDirectory FileSystemHandle FileSystemFileHandle FileSystemDirectoryHandle FileSystemSyncAccessHandle
  FileSystemWritableFileStream`;
const SERVICE_WORKERS = `Navigator.serviceWorker ServiceWorker ServiceWorkerContainer ServiceWorkerRegistration
  NavigationPreloadManager PushManager`;

export function withholdFeatures({ id, world }: GlobalScope): void {
  const withhold = (names: string) => {
    for (const name of names.split(/\s+/)) world.withhold(name);
  };
  const [isSecure, hasWorkerApis] = [host.isSecureContext(id), host.hasWorkerApis()];
  if (!isSecure || !host.hasUserAgentData()) withhold(CLIENT_HINTS);
  if (!isSecure || !hasWorkerApis) withhold(SECURE_WORKER_APIS);
  if (!isSecure || !host.hasServiceWorkers()) withhold(SERVICE_WORKERS);
  if (!hasWorkerApis) withhold('SharedWorker');
  if (world.globalDefinition.name === 'ServiceWorkerGlobalScope') withhold('oncookiechange CookieStore.onchange');
  if (world.globalDefinition.name !== 'DedicatedWorkerGlobalScope')
    world.withhold('FileSystemFileHandle.createSyncAccessHandle');
}

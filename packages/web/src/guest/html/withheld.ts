// Sites take these as the sign of a feature, so a scope that may not use one does not have it.
import { host } from '../host.js';
import type { GlobalScope } from './global-scope.js';

const CLIENT_HINTS = 'NavigatorUAData Navigator.userAgentData WorkerNavigator.userAgentData';

export function withholdFeatures({ id, world }: GlobalScope): void {
  const withhold = (names: string) => {
    for (const name of names.split(/\s+/)) world.withhold(name);
  };
  const isSecure = host.isSecureContext(id);
  if (!isSecure || !host.hasUserAgentData()) withhold(CLIENT_HINTS);
}

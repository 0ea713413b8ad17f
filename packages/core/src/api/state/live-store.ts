import type { LiveContext } from '../../threads/main/live-engine.js';
import { Persistence, Stores } from './persistence.js';

/** For a browser that was told to end just before this one began. */
const WAIT_MS = 2000;

/** Keeps a live context in a store, as Chrome keeps a profile: session cookies end with the run. Gives the way to close it. */
export async function keepInStore({ profile }: LiveContext, path: string): Promise<() => Promise<void>> {
  const stores = new Stores();
  try {
    const persistence = new Persistence(stores, { path }, profile, WAIT_MS);
    await persistence.load();
    for (const cookie of profile.cookies()) if (cookie.expires === null) profile.putCookie({ ...cookie, expires: 0 });
    return () => persistence.close().finally(() => stores.close());
  } catch (error) {
    stores.close();
    throw error;
  }
}

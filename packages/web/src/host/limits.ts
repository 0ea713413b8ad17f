/** Frames and popups in one page. */
export const MAX_FRAMES = 200;
export const MAX_FRAME_DEPTH = 10;
export const MAX_WORKERS = 64;
/** Navigations that a page may start by itself after one action of the user. */
export const MAX_NAVIGATIONS = 20;
export const MAX_HISTORY_ENTRIES = 50;
/** Timers and tasks waiting at once. */
export const MAX_PENDING_TASKS = 200_000;
export const MAX_REQUESTS_IN_FLIGHT = 5_000;
/** Mutation records that no observer has taken yet. */
export const MAX_MUTATION_RECORDS = 2_000_000;
/** UTF-16 units in one origin's `localStorage` or `sessionStorage`, as in Chromium. */
export const STORAGE_QUOTA = 5 * 1024 * 1024;
/** Warnings of one code. */
export const MAX_WARNINGS = 100;
/** The `storage` events and broadcasts that a tab which is not running hears between two actions. */
export const MAX_EVENTS_FROM_TABS = 1000;

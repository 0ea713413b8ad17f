export { StoreError } from './errors.js';
export { type RecordHead, Store, type StoredCookie, type StoredEdit } from './store.js';

export { type Database, type Format, openDatabase, type Statement } from './database.js';
export { guarded, StoreError } from './errors.js';
export { type RecordHead, Store, type StoredCookie, type StoredEdit } from './store.js';

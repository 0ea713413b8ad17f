// Reads and writes an origin's storage from inside a blank page, which works on every engine. These functions are sent
// as text, so each may use nothing outside itself but the `Helpers` that it is given.
// Databases have the form that Playwright gives them. Maps, sets and blobs, which it cannot hold, are additions.

interface Item {
  name: string;
  value: string;
}

interface Tagged {
  v?: string;
  bi?: string;
  d?: string | null;
  r?: { p: string; f: string };
  e?: { n: string; m: string; s?: string };
  ab?: { b: string };
  blob?: { b: string; t: string; n?: string };
  ta?: { b: string; k: string };
  ref?: number;
  id?: number;
  a?: Encoded[];
  map?: Encoded[];
  set?: Encoded[];
  o?: { k: string; v: Encoded }[];
}
type Encoded = Tagged | string | number | boolean;

interface Keyed {
  name: string;
  keyPath?: string;
  keyPathArray?: string[];
}

interface ObjectStore extends Keyed {
  autoIncrement: boolean;
  indexes: (Keyed & IDBIndexParameters)[];
  records: { key?: unknown; keyEncoded?: Encoded; value?: unknown; valueEncoded?: Encoded }[];
}

interface Contents {
  localStorage?: Item[];
  sessionStorage?: Item[];
  indexedDB?: { name: string; version: number; stores: ObjectStore[] }[];
}

function helpers() {
  const done = <T>(request: IDBRequest<T>) =>
    new Promise<T>((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  const views: Record<string, new (buffer: ArrayBuffer) => ArrayBufferView> = {
    i8: Int8Array,
    ui8: Uint8Array,
    ui8c: Uint8ClampedArray,
    i16: Int16Array,
    ui16: Uint16Array,
    i32: Int32Array,
    ui32: Uint32Array,
    f32: Float32Array,
    f64: Float64Array,
    bi64: BigInt64Array,
    bui64: BigUint64Array,
  };
  const itemsOf = (area: Storage) =>
    Object.keys(area).map((name): Item => ({ name, value: area.getItem(name) as string }));
  return { done, views, itemsOf };
}
type Helpers = ReturnType<typeof helpers>;

async function readOrigin({ done, views, itemsOf }: Helpers, withDatabases: boolean): Promise<Contents> {
  const base64 = (buffer: ArrayBufferLike, offset?: number, length?: number) =>
    btoa(Array.from(new Uint8Array(buffer, offset, length), (byte) => String.fromCharCode(byte)).join(''));
  async function encode(value: unknown, seen: Map<object, number>): Promise<Encoded> {
    if (value === undefined || value === null) return { v: String(value) };
    if (typeof value === 'number' && (!Number.isFinite(value) || Object.is(value, -0)))
      return { v: value === 0 ? '-0' : String(value) };
    if (typeof value === 'bigint') return { bi: String(value) };
    if (typeof value !== 'object') return value as Encoded;
    if (value instanceof Date) return { d: value.toJSON() };
    if (value instanceof RegExp) return { r: { p: value.source, f: value.flags } };
    if (value instanceof Error) return { e: { n: value.name, m: value.message, s: value.stack } };
    if (value instanceof ArrayBuffer) return { ab: { b: base64(value) } };
    if (value instanceof Blob)
      return { blob: { b: base64(await value.arrayBuffer()), t: value.type, n: (value as File).name } };
    const k = Object.keys(views).find((kind) => value instanceof views[kind]);
    if (k && ArrayBuffer.isView(value))
      return { ta: { b: base64(value.buffer, value.byteOffset, value.byteLength), k } };
    if (seen.has(value)) return { ref: seen.get(value) };
    const id = seen.set(value, seen.size + 1).size;
    const kind = Array.isArray(value) ? 'a' : value instanceof Map ? 'map' : value instanceof Set ? 'set' : 'o';
    const items = [];
    if (kind === 'o') for (const [k, v] of Object.entries(value)) items.push({ k, v: await encode(v, seen) });
    else for (const item of value as Iterable<unknown>) items.push(await encode(item, seen));
    return { [kind]: items, id };
  }
  const pathOf = ({ keyPath }: IDBObjectStore | IDBIndex) =>
    Array.isArray(keyPath) ? { keyPathArray: [...keyPath] } : { keyPath: keyPath ?? undefined };
  async function readStore(store: IDBObjectStore): Promise<ObjectStore> {
    const indexes = Array.from(store.indexNames, (name) => store.index(name)).map((index) => ({
      name: index.name,
      ...pathOf(index),
      multiEntry: index.multiEntry,
      unique: index.unique,
    }));
    const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    const records = [];
    for (const [at, value] of values.entries()) {
      const keyEncoded = store.keyPath === null ? await encode(keys[at], new Map()) : undefined;
      records.push({ keyEncoded, valueEncoded: await encode(value, new Map()) });
    }
    return { name: store.name, autoIncrement: store.autoIncrement, ...pathOf(store), records, indexes };
  }
  const state: Contents = { localStorage: itemsOf(localStorage) };
  if (!withDatabases) return state;
  state.indexedDB = [];
  for (const { name, version } of (await indexedDB.databases()) as Required<IDBDatabaseInfo>[]) {
    const database = await done(indexedDB.open(name));
    const stores = [];
    for (const each of database.objectStoreNames)
      stores.push(await readStore(database.transaction(each).objectStore(each)));
    database.close();
    state.indexedDB.push({ name, version, stores });
  }
  return state;
}

async function writeOrigin({ done, views }: Helpers, contents: Contents): Promise<void> {
  const bytes = (text: string) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0)).buffer;
  function decode(value: Encoded, seen: Map<unknown, unknown>): unknown {
    if (typeof value !== 'object' || value === null) return value;
    const { v, d, bi, r, e, ab, blob, ta, ref, a, map, set, o, id } = value;
    if (v) return v === 'undefined' ? undefined : v === 'null' ? null : Number(v);
    if (d !== undefined) return new Date(d ?? Number.NaN);
    if (bi) return BigInt(bi);
    if (r) return new RegExp(r.p, r.f);
    if (e) return Object.assign(new Error(e.m), { name: e.n, stack: e.s });
    if (ab) return bytes(ab.b);
    if (blob)
      return blob.n ? new File([bytes(blob.b)], blob.n, { type: blob.t }) : new Blob([bytes(blob.b)], { type: blob.t });
    if (ta) return new views[ta.k](bytes(ta.b));
    if (ref) return seen.get(ref);
    const made = a ? [] : map ? new Map() : set ? new Set() : {};
    seen.set(id, made);
    for (const item of a ?? []) (made as unknown[]).push(decode(item, seen));
    for (const item of map ?? []) (made as Map<unknown, unknown>).set(...(decode(item, seen) as [unknown, unknown]));
    for (const item of set ?? []) (made as Set<unknown>).add(decode(item, seen));
    for (const { k, v } of o ?? []) Object.defineProperty(made, k, { value: decode(v, seen), enumerable: true });
    return made;
  }
  const read = (encoded: Encoded | undefined, plain: unknown) =>
    encoded === undefined ? plain : decode(encoded, new Map());
  for (const { name, value } of contents.localStorage ?? []) localStorage.setItem(name, value);
  for (const { name, value } of contents.sessionStorage ?? []) sessionStorage.setItem(name, value);
  for (const { name, version, stores } of contents.indexedDB ?? []) {
    await done(indexedDB.deleteDatabase(name));
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
      for (const { name, autoIncrement, keyPath, keyPathArray, indexes, records } of stores) {
        const store = request.result.createObjectStore(name, { autoIncrement, keyPath: keyPathArray ?? keyPath });
        for (const index of indexes)
          store.createIndex(index.name, index.keyPathArray ?? (index.keyPath as string), index);
        for (const { key, keyEncoded, value, valueEncoded } of records)
          store.put(read(valueEncoded, value), read(keyEncoded, key) as IDBValidKey | undefined);
      }
    };
    (await done(request)).close();
  }
}

const readSession = ({ itemsOf }: Helpers) => (origin === 'null' ? [] : itemsOf(sessionStorage));

/** The text of a function of the second argument alone. */
const sourceOf = (work: (helpers: Helpers, argument: never) => unknown) => `(${work}).bind(null, (${helpers})())`;

export const READ_ORIGIN = sourceOf(readOrigin);
export const WRITE_ORIGIN = sourceOf(writeOrigin);
export const READ_SESSION = sourceOf(readSession);

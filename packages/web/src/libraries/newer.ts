// Built-ins that an older V8 lacks, from core-js. That installs them where it finds them missing, so lb's stand-ins
// are taken away while it runs, and whatever else it has replaced is put back.

/** The bundler turns each call into one of a function that runs the module. */
declare function require(name: string): unknown;

export type NewerLibrary = readonly (() => unknown)[];

/** Where core-js keeps its state. A page's own copy must not share it. */
const SHARED = '__core-js_shared__';

function install(): void {
  require('core-js/es/array/from-async');
  require('core-js/es/async-disposable-stack');
  require('core-js/es/disposable-stack');
  require('core-js/es/data-view/get-float16');
  require('core-js/es/data-view/set-float16');
  require('core-js/es/error/is-error');
  require('core-js/es/iterator/concat');
  require('core-js/es/iterator/dispose');
  require('core-js/es/iterator/drop');
  require('core-js/es/iterator/every');
  require('core-js/es/iterator/filter');
  require('core-js/es/iterator/find');
  require('core-js/es/iterator/flat-map');
  require('core-js/es/iterator/for-each');
  require('core-js/es/iterator/from');
  require('core-js/es/iterator/includes');
  require('core-js/es/iterator/join');
  require('core-js/es/iterator/map');
  require('core-js/es/iterator/reduce');
  require('core-js/es/iterator/some');
  require('core-js/es/iterator/take');
  require('core-js/es/iterator/to-array');
  require('core-js/es/iterator/zip');
  require('core-js/es/iterator/zip-keyed');
  require('core-js/es/map/get-or-insert');
  require('core-js/es/map/get-or-insert-computed');
  require('core-js/es/map/group-by');
  require('core-js/es/math/f16round');
  require('core-js/es/math/sum-precise');
  require('core-js/es/object/group-by');
  require('core-js/es/promise/try');
  require('core-js/es/regexp/escape');
  require('core-js/es/set/difference');
  require('core-js/es/set/intersection');
  require('core-js/es/set/is-disjoint-from');
  require('core-js/es/set/is-subset-of');
  require('core-js/es/set/is-superset-of');
  require('core-js/es/set/symmetric-difference');
  require('core-js/es/set/union');
  require('core-js/es/suppressed-error');
  require('core-js/es/typed-array/from-base64');
  require('core-js/es/typed-array/from-hex');
  require('core-js/es/typed-array/set-from-base64');
  require('core-js/es/typed-array/set-from-hex');
  require('core-js/es/typed-array/to-base64');
  require('core-js/es/typed-array/to-hex');
  require('core-js/es/weak-map/get-or-insert');
  require('core-js/es/weak-map/get-or-insert-computed');
}

const { defineProperty, deleteProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;

export default (lacking: readonly [holder: object, key: string | symbol][]): NewerLibrary => {
  const touched = [
    Array,
    Error,
    Function,
    Map,
    Object,
    Promise,
    Set,
    String,
    WeakMap,
    Object.getPrototypeOf(Int8Array),
  ];
  const places = [
    ...lacking,
    ...touched.flatMap((type) => [type, type.prototype]).flatMap(placesIn),
    ...[SHARED, 'Error', 'Map', 'Promise', 'Set', 'WeakMap'].map((key) => [globalThis, key] as const),
  ];
  const before = places.map(([holder, key]) => getOwnPropertyDescriptor(holder, key));
  for (const [holder, key] of [...lacking, [globalThis, SHARED] as const]) deleteProperty(holder, key);
  try {
    install();
    return lacking.map(([holder, key]) => getOwnPropertyDescriptor(holder, key)?.value);
  } finally {
    for (const [index, [holder, key]] of places.entries()) {
      const descriptor = before[index];
      if (descriptor) defineProperty(holder, key, descriptor);
      else deleteProperty(holder, key);
    }
  }
};

const placesIn = (holder: object) => ownKeys(holder).map((key) => [holder, key] as const);

// Where quickjs-ng 0.12.1 keeps things in a 32-bit build. The dependency is pinned; the tests cover each of these.

/** A value is eight bytes: a payload, then a tag. */
export const Tag = {
  First: -9,
  String: -7,
  Rope: -6,
  Object: -1,
  Int: 0,
  Bool: 1,
  Null: 2,
  Undefined: 3,
  Exception: 6,
  Float: 8,
} as const;

/** A double is stored with this subtracted from its high word, which moves every other tag into the NaNs. */
export const FLOAT_BIAS = 0x7ff8000a;

export const StringAt = { lengthAndWidth: 4, kind: 8, characters: 28, sliceParent: 28, sliceStart: 32 } as const;
export const STRING_SLICE = 1 << 28;
export const RopeAt = { left: 16, right: 24 } as const;
export const ContextAt = { randomState: 280 } as const;
export const RuntimeAt = {
  usableSize: 16,
  allocatedBytes: 24,
  classes: 76,
  collectionThreshold: 116,
  rejectionTracker: 180,
} as const;

export const ClassAt = { mark: 12, size: 24 } as const;

/**
 * Classes whose references the collector follows wrongly, freeing what is in use: a sloppy function's `arguments`, and
 * the frames of suspended generators and async functions. Not following them only keeps cycles through them alive.
 */
export const UNSAFE_TO_MARK = {
  mappedArguments: 9,
  generator: 49,
  asyncResolve: 55,
  asyncReject: 56,
  asyncGenerator: 59,
};

/** Memory holds static data, then a C stack of this size, then the heap. */
export const C_STACK_BYTES = 5 * 1024 * 1024;

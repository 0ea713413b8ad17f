// https://tc39.es/ecma262/#sec-atomics-object. No memory is shared, so every operation is atomic as it stands.
type Integers = Int32Array;

const kindOf = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Int8Array.prototype), Symbol.toStringTag)
  ?.get as () => string | undefined;

/** Checks the array and the index, and gives the index and a function that converts an operand. */
function access(array: Integers, given: number, kinds = /^(Big)?(Int|Uint)\d+Array$/) {
  const kind = kindOf.call(array) ?? '';
  if (!kinds.test(kind)) throw new TypeError('The argument is not an integer typed array.');
  const index = Math.trunc(given) || 0;
  if (index < 0 || index >= array.length) throw new RangeError('Invalid atomic access index');
  const toBigInt = (value: number) => (typeof value === 'bigint' ? value : BigInt.asIntN(64, value as never));
  const convert = (value: number) => (kind.startsWith('Big') ? toBigInt(value) : Math.trunc(value) || 0) as number;
  return { index, convert };
}

function modify(array: Integers, given: number, operand: number, combine: (old: number, operand: number) => number) {
  const { index, convert } = access(array, given);
  const converted = convert(operand);
  const old = array[index];
  array[index] = combine(old, converted);
  return old;
}

function refuseToWait(): never {
  throw new TypeError('The argument is not a shared typed array.');
}

const members = {
  add: (array: Integers, index: number, value: number) => modify(array, index, value, (a, b) => a + b),
  and: (array: Integers, index: number, value: number) => modify(array, index, value, (a, b) => a & b),
  exchange: (array: Integers, index: number, value: number) => modify(array, index, value, (_, b) => b),
  or: (array: Integers, index: number, value: number) => modify(array, index, value, (a, b) => a | b),
  sub: (array: Integers, index: number, value: number) => modify(array, index, value, (a, b) => a - b),
  xor: (array: Integers, index: number, value: number) => modify(array, index, value, (a, b) => a ^ b),
  load: (array: Integers, index: number) => array[access(array, index).index],
  store(array: Integers, given: number, value: number) {
    const { index, convert } = access(array, given);
    const converted = convert(value);
    array[index] = converted;
    return converted;
  },
  compareExchange(array: Integers, given: number, expected: number, replacement: number) {
    const { index, convert } = access(array, given);
    const [wanted, next] = [convert(expected), convert(replacement)];
    const old = array[index];
    // Storing it wraps it to the array's width.
    array[index] = wanted;
    array[index] = array[index] === old ? next : old;
    return old;
  },
  isLockFree: (size: number) => [1, 2, 4, 8].includes(Math.trunc(size)),
  notify(array: Integers, index: number, _count: number) {
    access(array, index, /^(Int32|BigInt64)Array$/);
    return 0;
  },
  pause: () => undefined,
  wait: (_array: Integers, _index: number, _value: number, _timeout: number) => refuseToWait(),
};

export default (): object => {
  const namespace = {};
  for (const [name, value] of Object.entries(members))
    Object.defineProperty(namespace, name, { value, writable: true, configurable: true });
  return Object.defineProperty(namespace, Symbol.toStringTag, { value: 'Atomics', configurable: true });
};

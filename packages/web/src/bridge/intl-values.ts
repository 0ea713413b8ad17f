// The arguments of `Intl`'s methods as JSON, which has no form of its own for some of them.
export function encodeIntlValues(values: readonly unknown[]): string {
  const encode = (value: unknown) =>
    typeof value === 'number' || typeof value === 'bigint'
      ? { [typeof value]: Object.is(value, -0) ? '-0' : `${value}` }
      : { value };
  return JSON.stringify(values.map(encode));
}

export function decodeIntlValues(json: string): unknown[] {
  return (JSON.parse(json) as { number?: string; bigint?: string; value?: unknown }[]).map((each) =>
    each.number ? Number(each.number) : each.bigint ? BigInt(each.bigint) : each.value,
  );
}

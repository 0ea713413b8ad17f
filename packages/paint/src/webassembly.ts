interface WebAssemblyApi {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { readonly exports: object };
}

/** TypeScript declares `WebAssembly` only together with the DOM. */
declare const WebAssembly: WebAssemblyApi;

/** As `WebAssembly.instantiate`, but at once. */
export function instantiate(bytes: Uint8Array, imports: object) {
  const module = new WebAssembly.Module(bytes);
  return { module, instance: new WebAssembly.Instance(module, imports) };
}

export const withoutWaiting = (): object =>
  Object.create(WebAssembly, { instantiate: { value: instantiate }, instantiateStreaming: {} });

// The part of QuickJS's public header, quickjs.h, that lb uses, as a 32-bit build has it.

/** Eight bytes: a payload, then a tag. */
export type JSValue = bigint;
/** An address in the wasm's memory, or for a function an index in its table. */
export type Pointer = number;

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

/** Whether a tag is that of a string, number, boolean, null or undefined. */
export const isPrimitive = (tag: number): boolean =>
  tag >= Tag.Int ? tag <= Tag.Undefined || tag >= Tag.Float : tag < Tag.First || tag === Tag.String || tag === Tag.Rope;

/** `JS_FLOAT64_TAG_ADDEND`, which is taken from the high word of a double and moves every other tag into the NaNs. */
export const FLOAT_BIAS = 0x7ff8000a;

const immediate = (tag: number, payload = 0): JSValue => (BigInt(tag) << 32n) | BigInt(payload);
export const [FALSE, TRUE] = [immediate(Tag.Bool), immediate(Tag.Bool, 1)];
export const [NULL, UNDEFINED, EXCEPTION] = [Tag.Null, Tag.Undefined, Tag.Exception].map((tag) => immediate(tag));

export const Eval = { Global: 0, Module: 1, CompileOnly: 32 } as const;
/** `Accessor` is any of `JS_PROP_GETSET`, `JS_PROP_HAS_GET` and `JS_PROP_HAS_SET`. */
export const Property = {
  Configurable: 1,
  Writable: 2,
  Enumerable: 4,
  Accessor: 16 | 2048 | 4096,
  NoExotic: 1 << 17,
} as const;
/** `JS_WRITE_OBJ_BYTECODE` and `JS_READ_OBJ_BYTECODE`. */
export const BYTECODE = 1;
/** `JS_WRITE_OBJ_STRIP_SOURCE`. */
export const WITHOUT_SOURCE = 16;
/** `JS_CFUNC_generic_magic`. */
export const WITH_MAGIC = 1;

export interface Api {
  _initialize(): void;
  JS_NewRuntime2(mallocFunctions: Pointer, opaque: Pointer): Pointer;
  JS_SetMaxStackSize(runtime: Pointer, bytes: number): void;
  JS_GetGCThreshold(runtime: Pointer): number;
  JS_SetGCThreshold(runtime: Pointer, bytes: number): void;
  JS_SetInterruptHandler(runtime: Pointer, handler: Pointer, opaque: Pointer): void;
  JS_SetHostPromiseRejectionTracker(runtime: Pointer, tracker: Pointer, opaque: Pointer): void;
  JS_SetModuleLoaderFunc(runtime: Pointer, normalize: Pointer, load: Pointer, opaque: Pointer): void;
  JS_RunGC(runtime: Pointer): void;
  JS_ExecutePendingJob(runtime: Pointer, context: Pointer): number;
  JS_NewContext(runtime: Pointer): Pointer;
  JS_FreeContext(context: Pointer): void;
  JS_SetContextOpaque(context: Pointer, opaque: Pointer): void;
  JS_GetContextOpaque(context: Pointer): Pointer;

  js_mallocz(context: Pointer, size: number): Pointer;
  js_mallocz_rt(runtime: Pointer, size: number): Pointer;
  js_free(context: Pointer, block: Pointer): void;
  js_strndup(context: Pointer, text: Pointer, length: number): Pointer;
  JS_DupValue(context: Pointer, value: JSValue): JSValue;
  JS_FreeValue(context: Pointer, value: JSValue): void;

  JS_NewNumber(context: Pointer, value: number): JSValue;
  JS_NewStringLen(context: Pointer, utf8: Pointer, bytes: number): JSValue;
  JS_NewStringUTF16(context: Pointer, units: Pointer, length: number): JSValue;
  JS_ToCStringLen2(context: Pointer, length: Pointer, value: JSValue, cesu8: number): Pointer;
  JS_ToCStringLenUTF16(context: Pointer, length: Pointer, value: JSValue): Pointer;
  JS_FreeCString(context: Pointer, text: Pointer): void;
  JS_FreeCStringUTF16(context: Pointer, text: Pointer): void;
  JS_NewArrayBufferCopy(context: Pointer, bytes: Pointer, length: number): JSValue;
  JS_IsArrayBuffer(value: JSValue): number;
  JS_GetArrayBuffer(context: Pointer, length: Pointer, value: JSValue): Pointer;

  JS_NewObject(context: Pointer): JSValue;
  JS_NewClassID(runtime: Pointer, id: Pointer): number;
  JS_NewClass(runtime: Pointer, id: number, definition: Pointer): number;
  JS_NewObjectProtoClass(context: Pointer, prototype: JSValue, classId: number): JSValue;
  JS_SetOpaque(object: JSValue, opaque: number): number;
  JS_GetOpaque(value: JSValue, classId: number): number;
  JS_NewAtomUInt32(context: Pointer, index: number): number;
  JS_AtomToValue(context: Pointer, atom: number): JSValue;
  JS_DefineProperty(
    context: Pointer,
    object: JSValue,
    atom: number,
    value: JSValue,
    get: JSValue,
    set: JSValue,
    flags: number,
  ): number;
  JS_PreventExtensions(context: Pointer, object: JSValue): number;
  JS_SetIsHTMLDDA(context: Pointer, object: JSValue): void;
  JS_GetGlobalObject(context: Pointer): JSValue;
  JS_GetPropertyStr(context: Pointer, object: JSValue, name: Pointer): JSValue;
  JS_SetPropertyStr(context: Pointer, object: JSValue, name: Pointer, value: JSValue): number;
  JS_ValueToAtom(context: Pointer, value: JSValue): number;
  JS_FreeAtom(context: Pointer, atom: number): void;
  JS_GetOwnProperty(context: Pointer, descriptor: Pointer, object: JSValue, atom: number): number;
  JS_IsProxy(value: JSValue): number;
  JS_NewCFunction2(
    context: Pointer,
    call: Pointer,
    name: Pointer,
    length: number,
    kind: number,
    magic: number,
  ): JSValue;
  JS_NewCFunctionData2(
    context: Pointer,
    call: Pointer,
    name: Pointer,
    length: number,
    magic: number,
    dataLength: number,
    data: Pointer,
  ): JSValue;
  JS_Call(context: Pointer, callee: JSValue, self: JSValue, argc: number, argv: Pointer): JSValue;
  JS_Throw(context: Pointer, error: JSValue): JSValue;
  JS_GetException(context: Pointer): JSValue;

  JS_Eval(context: Pointer, source: Pointer, length: number, name: Pointer, flags: number): JSValue;
  JS_EvalFunction(context: Pointer, compiled: JSValue): JSValue;
  JS_WriteObject(context: Pointer, length: Pointer, value: JSValue, flags: number): Pointer;
  JS_ReadObject(context: Pointer, bytes: Pointer, length: number, flags: number): JSValue;
}

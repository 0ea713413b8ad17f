import { GuestError, type Value } from '@lb/js';
import type { QuickJSContext, QuickJSHandle } from 'quickjs-emscripten-core';

/** The library carries a string as UTF-8 that ends at NUL. One that cannot go that way goes as JSON. */
const isPlain = (text: string) => !text.includes('\0') && text.isWellFormed();

/** Carries values between the host and the guest's context. */
export class Values {
  private readonly parse: QuickJSHandle;
  private readonly stringify: QuickJSHandle;

  constructor(private readonly context: QuickJSContext) {
    this.parse = context.unwrapResult(context.evalCode('JSON.parse'));
    this.stringify = context.unwrapResult(context.evalCode('JSON.stringify'));
  }

  read(handle: QuickJSHandle): Value {
    const { context } = this;
    switch (context.typeof(handle)) {
      case 'undefined':
        return undefined;
      case 'number':
        return context.getNumber(handle);
      case 'boolean':
        return context.sameValue(handle, context.true);
      case 'string':
        return JSON.parse(this.call(this.stringify, handle).consume((json) => context.getString(json)));
      case 'object':
        if (context.sameValue(handle, context.null)) return null;
        return context.getArrayBuffer(handle).consume(({ value }) => value.slice());
      default:
        throw new GuestError('TypeError', 'this value cannot be sent to the host');
    }
  }

  /** Gives a handle that the caller disposes of. */
  write(value: Value): QuickJSHandle {
    const { context } = this;
    switch (typeof value) {
      case 'undefined':
        return context.undefined;
      case 'number':
        return context.newNumber(value);
      case 'boolean':
        return value ? context.true : context.false;
      case 'string':
        if (isPlain(value)) return context.newString(value);
        return context.newString(JSON.stringify(value)).consume((json) => this.call(this.parse, json));
      default:
        return value === null ? context.null : context.newArrayBuffer(new Uint8Array(value).buffer);
    }
  }

  private call(callee: QuickJSHandle, argument: QuickJSHandle): QuickJSHandle {
    return this.context.unwrapResult(this.context.callFunction(callee, this.context.undefined, argument));
  }
}

import { bufferKind } from '../bindings/convert.js';
import { Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import { GlobalScope } from '../html/global-scope.js';
import { viewOf } from '../webidl/buffers.js';
import { domException } from '../webidl/dom-exception.js';
import { SubtleCryptoImpl } from './subtle.js';

export class CryptoImpl extends Impl {
  readonly subtle = new SubtleCryptoImpl();

  getRandomValues(array: ArrayBufferView): ArrayBufferView {
    if (!/int/i.test(bufferKind(array) as string))
      throw domException('TypeMismatchError', 'The array does not hold integers.');
    const bytes = viewOf(array);
    bytes.set(new Uint8Array(host.randomBytes(bytes.length)));
    return array;
  }

  randomUUID(): string {
    return host.randomUuid();
  }
}

/** @idl Window WorkerGlobalScope */
export class ScopeCrypto extends GlobalScope {
  get crypto(): CryptoImpl {
    return this.sameObject('crypto', () => new CryptoImpl());
  }
}

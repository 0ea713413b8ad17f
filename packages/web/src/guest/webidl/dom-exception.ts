import { Impl } from '../bindings/impl.js';
import type { World } from '../bindings/world.js';

/** A name's index is its legacy code. */
const NAMES_BY_CODE = `_ IndexSize _ HierarchyRequest WrongDocument InvalidCharacter _ NoModificationAllowed NotFound
  NotSupported InUseAttribute InvalidState Syntax InvalidModification Namespace InvalidAccess _ TypeMismatch Security
  Network Abort URLMismatch QuotaExceeded Timeout InvalidNodeType DataClone`
  .split(/\s+/)
  .map((name) => `${name}Error`);

export class DOMExceptionImpl extends Impl {
  private readonly origin = new Error();

  constructor(
    readonly message: string,
    readonly name: string,
  ) {
    super();
  }

  get code(): number {
    return Math.max(0, NAMES_BY_CODE.indexOf(this.name));
  }

  override wrapIn(world: World): object {
    const wrapper = world.createWrapper(this);
    world.define(
      wrapper,
      'stack',
      this.origin.stack?.replace(/^.*/, () => `${this.name}: ${this.message}`),
    );
    return wrapper;
  }

  serialize(): [string, string] {
    return [this.message, this.name];
  }

  static deserialize([message, name]: [string, string]): DOMExceptionImpl {
    return new DOMExceptionImpl(message, name);
  }
}

export function domException(name: string, message: string): DOMExceptionImpl {
  return new DOMExceptionImpl(message, name);
}
